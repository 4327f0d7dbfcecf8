// Tasks that cross between X11, Wayland and Xwayland, and the person's own keyboard on GNOME.
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { descriptions, expectFailed, expectPassed } from '../replay/stage.ts';
import { startTestDesktop, type TestDesktop } from '../support/desktop.ts';
import { createPerson as createX11Person } from '../support/person.ts';
import { type Product, startProduct } from '../support/product.ts';
import { until } from '../support/wait.ts';
import { NOTES_APP } from './support/apps.ts';
import { type GnomeDesktop, startGnome } from './support/desktop.ts';
import { createHands } from './support/hands.ts';
import { createPerson } from './support/person.ts';

let gnome: GnomeDesktop;
let product: Product;
let person: ReturnType<typeof createPerson>;

beforeAll(async () => {
  gnome = await startGnome();
  person = createPerson(gnome);
  product = await startProduct(gnome);
});
afterEach((context) => gnome.keepEvidence(context).finally(gnome.closeApps));
afterAll(async () => {
  await product?.stop();
  await gnome?.stop();
});

/** Mousepad is `Mousepad` to X11, and `org.xfce.mousepad` to Wayland. */
async function saveNote(who, desktop, name: string) {
  await who.click({ x: 400, y: 300 });
  await who.type('Hello');
  await who.click({ role: 'menu', name: 'File' });
  await who.click({ role: 'menu item', name: 'Save As...' });
  await desktop.window(/^Save As/);
  await who.see({ name: 'Cancel' });
  await who.press('ctrl+a');
  await who.type(`${name}.txt`);
  await who.press('Return');
  await until('the note', () => desktop.read(`${name}.txt`));
}

/** Records on one desktop, and gives the task to the daemon of the other. */
async function teach(from, to: Product, name: string) {
  await from.desktop.place(/Mousepad$/, [100, 100, 700, 500]);
  const options = { name, params: { text: 'Hello', file: name } };
  const { steps, params } = await from.product.learn(() => saveNote(from.person, from.desktop, name), options);
  await from.desktop.closeApps();
  // The two sessions of one person would have the same home.
  const moved = JSON.parse(JSON.stringify(steps).replaceAll(from.desktop.home, to.env.HOME));
  return to.create({ name: `${name}, copied`, steps: moved, params });
}

describe('a task that crosses', () => {
  let x11: TestDesktop;
  let onX11: Product;

  beforeAll(async () => {
    x11 = await startTestDesktop();
    onX11 = await startProduct(x11);
  });
  afterEach(() => x11.closeApps());
  afterAll(async () => {
    await onX11?.stop();
    await x11?.stop();
  });

  test('from X11 plays in a Wayland app, and in one on Xwayland', async () => {
    x11.launch('mousepad');
    const task = await teach({ desktop: x11, product: onX11, person: createX11Person(x11) }, product, 'first');
    expectPassed(await product.play(task, { params: { text: 'Grüße', file: 'native' } }));
    expect(gnome.read('native.txt')).toBe('Grüße');
    expect(await gnome.window(/Mousepad$/)).toMatchObject({ onXwayland: false });
    await gnome.closeApps();

    gnome.launch('mousepad', [], { GDK_BACKEND: 'x11' });
    await gnome.place(/Mousepad$/, [420, 230, 700, 500]);
    expectPassed(await product.play(task, { params: { text: 'Привет 日本', file: 'legacy' } }));
    expect(gnome.read('legacy.txt')).toBe('Привет 日本');
    expect(await gnome.window(/legacy.*Mousepad$/)).toMatchObject({ onXwayland: true });
  });

  test.each([
    ['a Wayland app', 'wayland'],
    ['an app on Xwayland', 'x11'],
  ])('from %s plays on X11', async (_, backend) => {
    gnome.launch('mousepad', [], { GDK_BACKEND: backend });
    expect(await gnome.window(/Mousepad$/)).toMatchObject({ onXwayland: backend === 'x11' });
    const task = await teach({ desktop: gnome, product, person }, onX11, `from-${backend}`);
    expectPassed(await onX11.play(task, { params: { text: 'Grüße', file: backend } }));
    expect(x11.read(`${backend}.txt`)).toBe('Grüße');
  });
});

const openNotes = () => gnome.open('python3', [NOTES_APP], /^Notes$/, [100, 100, 400, 300]);
const noteBecomes = (text: string) => expect.poll(() => gnome.read('notes.txt')).toBe(text);

async function useSource(type: string, id: string) {
  await gnome.set('desktop.input-sources', 'sources', `[('${type}', '${id}')]`);
  await until(`the input source ${id}`, async () => (await gnome.inputSource()) === id);
  // The engine is another process, which starts only now.
  await until('its engine', async () => (await gnome.inputEngine()).startsWith(type === 'ibus' ? id : 'xkb:'));
}

test.each([
  // The kernel's numbers for the keys: those of Y and ;, then the dead acute and E.
  ['xkb', 'de', [21, 39, 13, 18], 'zöé'],
  // The Hangul key, then G K S and R M F. The last syllable is unfinished until the space.
  ['ibus', 'hangul', [122, 34, 37, 31, 19, 50, 33, 57], '한글 '],
])('text typed with the %s source %s is recorded, and any text is replayed under it', async (type, id, keys, text) => {
  await useSource(type, id);
  onTestFinished(() => useSource('xkb', 'us'));
  const hands = createHands(gnome, { keyMs: 40 });
  await openNotes();
  const demonstrate = async () => {
    await person.click({ name: 'Note' });
    for (const key of keys) await hands.chord(key);
    await noteBecomes(text);
  };
  const task = await product.learn(demonstrate, { params: { text } });
  await gnome.closeApps();
  await openNotes();
  expectPassed(await product.play(task, { params: { text: 'Yz@ 한 ß' } }));
  await noteBecomes('Yz@ 한 ß');
  expect(await gnome.inputSource()).toBe(id);
});

test('the hotkey of a mark makes a check, and does not reach the app', async () => {
  await openNotes();
  const task = await product.learn(async () => {
    await person.click({ name: 'Note' });
    await person.type('due');
    await person.press('ctrl+shift+F7');
    await until('the sign to confirm it', async () =>
      /^Reprise is recording · Expect the "Note"/.test(await gnome.sign()),
    );
  });
  expect(task.steps.at(-1), descriptions(task).join('\n')).toMatchObject({
    action: 'expect',
    target: { name: 'Note' },
  });
  await person.press('ctrl+shift+F8');
  await expect.poll(() => gnome.read('keys.txt')).toBe('F8');
});

test("the person's key stops a run, and a pointer of the run's own is refused", async () => {
  await openNotes();
  const steps = [
    { action: 'window', title: 'Notes' },
    { action: 'type', text: 'one' },
    { action: 'wait', ms: 20_000 },
    { action: 'type', text: 'two' },
  ];
  const task = await product.create({ name: 'Interrupted', steps });
  expectFailed(await product.play(task, { pointer: 'own' }), 'pointer_unavailable');
  const run = await product.submit(task);
  await noteBecomes('one');
  await person.press('End');
  expect((await product.ended(run)).error.code).toBe('stopped_by_person');
  expect(gnome.read('notes.txt')).toBe('one');
});

test('while the overview is open, no key of a run goes to its search', async () => {
  await openNotes();
  await gnome.inShell(({ Main }) => Main.overview.show());
  const steps = [
    { action: 'window', title: 'Notes' },
    { action: 'type', text: 'one' },
  ];
  expectPassed(await product.play(await product.create({ name: 'Overview', steps })));
  expect(gnome.read('notes.txt')).toBe('one');
  expect(await gnome.inShell(({ Main }) => Main.overview.searchEntry.text)).toBe('');
});

test('a part of the Shell that lies over the target is not clicked in its place', async () => {
  await openNotes();
  await gnome.inShell(({ Main, St }) => {
    globalThis.banner = new St.Button({ x: 90, y: 90, width: 420, height: 200, label: 'Untouched' });
    banner.connect('clicked', () => banner.set_label('Clicked'));
    Main.uiGroup.add_child(banner);
  });
  onTestFinished(() => gnome.inShell(() => banner.destroy()));
  const steps = [
    { action: 'window', title: 'Notes' },
    { action: 'click', target: { name: 'Note' } },
  ];
  expectFailed(await product.play(await product.create({ name: 'Covered', steps })), 'wrong_window');
  expect(await gnome.inShell(() => banner.label)).toBe('Untouched');
});
