// Where Wayland invites acting on the wrong thing, or recording unseen.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { expectPassed } from '../replay/stage.ts';
import { type Product, startProduct } from '../support/product.ts';
import { until } from '../support/wait.ts';
import { CLAIMS_APP, SHELF_APP } from './support/apps.ts';
import { admittedCaller } from './support/caller.ts';
import { type GnomeDesktop, startGnome } from './support/desktop.ts';
import { createHands } from './support/hands.ts';
import { createPerson, EYES } from './support/person.ts';

let gnome: GnomeDesktop;
let product: Product;
let person: ReturnType<typeof createPerson>;
let hands: ReturnType<typeof createHands>;

beforeAll(async () => {
  gnome = await startGnome();
  product = await startProduct(gnome);
  person = createPerson(gnome);
  hands = createHands(gnome);
});
beforeEach(forgetPresses);
afterEach((context) => gnome.keepEvidence(context).finally(gnome.closeApps));
afterAll(async () => {
  await product?.stop();
  await gnome?.stop();
});

function forgetPresses() {
  rmSync(join(gnome.home, 'presses.txt'), { force: true });
}

const presses = () => gnome.read('presses.txt')?.trim().split('\n') ?? [];
const clickedNames = (task) => task.steps.filter((it) => it.action === 'click').map((it) => it.target.name);
const openShelf = (x = 100, y = 100) => gnome.open('python3', [SHELF_APP], /^Shelf$/, [x, y, 300, 340]);

/** Puts the twins side by side, and gives one of them the focus. */
const arrangeTwins = (active: number) =>
  until(
    'the twins to take their places',
    async () => {
      const twins = (await gnome.windows()).toSorted((a, b) => a.id - b.id);
      if (twins.length < 2) return false;
      if (twins[active].focused && twins.every(({ frame }, i) => frame.x === 100 + 500 * i && frame.y === 100))
        return true;
      const arrange = ({ Main, windows }, ids, active) => {
        const both = ids.map((id) => windows().find((it) => it.get_stable_sequence() === id));
        for (const [i, it] of both.entries()) it.move_frame(true, 100 + 500 * i, 100);
        Main.activateWindow(both[active]);
      };
      await gnome.inShell(
        arrange,
        twins.map(({ id }) => id),
        active,
      );
    },
    60_000,
  );

test("a click in a window is never named after its twin's button, and a run presses the right one in either", async () => {
  await gnome.open('python3', [CLAIMS_APP], /^Claims$/, [100, 100, 300, 200]);
  const approve = await person.see({ name: 'Approve' });
  const task = await product.learn(() => person.click(approve));
  await gnome.closeApps();

  gnome.launch('python3', [CLAIMS_APP, 'twin']);
  for (const [active, which] of ['first', 'second'].entries()) {
    await arrangeTwins(active);
    forgetPresses();
    expectPassed(await product.play(task));
    await expect.poll(presses).toEqual([`${which} Approve`]);
  }

  forgetPresses();
  const inInactiveTwin = await product.learn(() => person.click(approve));
  await expect.poll(presses).toEqual(['first Approve']);
  expect(clickedNames(inInactiveTwin)).toEqual([expect.not.stringContaining('Reject')]);
});

test('a click in a small menu that opened late is not put down to the button beneath it', async () => {
  await openShelf();
  const task = await product.learn(async () => {
    const actions = await person.see({ name: 'Actions' });
    await person.hover(actions);
    await hands.click(actions);
    await hands.move({ x: actions.x + 3, y: actions.y + 2 });
    await person.click({ name: 'Archive' });
  });
  await expect.poll(presses).toEqual(['Archive']);
  expect(clickedNames(task)).toEqual(['Actions', 'Archive']);

  await gnome.closeApps();
  forgetPresses();
  await openShelf(600, 300);
  expectPassed(await product.play(task));
  await expect.poll(presses).toEqual(['Archive']);
});

/** Returns the connection that holds the report over the trash. */
async function dragOverTrash() {
  await openShelf();
  const [report, trash] = [await person.see({ name: 'Report' }), await person.see({ name: 'Trash' })];
  const caller = await admittedCaller(gnome);
  await until('the input', async () => (await caller.call('takeInput')).result);
  const send = (...events) => caller.call('send', { events, timeoutMs: 5000 });
  await send({ type: 'move', ...report }, { type: 'button', button: 1, down: true });
  await send({ type: 'move', x: report.x + 30, y: report.y });
  let nudge = 0;
  await until('the trash to be offered the report', async () => {
    await send({ type: 'move', x: trash.x + (nudge++ % 2), y: trash.y });
    return (await gnome.run('python3', EYES)).includes('Over the trash');
  });
  return { caller, trash };
}

test.each([
  ['its connection is lost', (caller) => caller.socket.destroy()],
  ['the input is given back', (caller) => caller.call('releaseInput')],
])('a drag is cancelled when %s', async (_, interrupt) => {
  const { caller, trash } = await dragOverTrash();
  await interrupt(caller);
  await until('the drag to end', () => presses().includes('drag ended'));
  await until('the button to come up', () => gnome.inShell(() => (global.get_pointer()[2] & 256) === 0));
  await person.click(trash);
  await expect.poll(presses).toEqual(['drag ended', 'Trash']);
});

test('a drag that the lock screen interrupts is not dropped by the next click', async () => {
  const { caller, trash } = await dragOverTrash();
  await gnome.inShell(({ Main }) => Main.screenShield.lock(false));
  await until('the button to come up', () => gnome.inShell(() => (global.get_pointer()[2] & 256) === 0));
  // The button shows as up before its release has passed through the Shell. This answer comes after.
  await caller.call('releaseInput');
  await gnome.inShell(({ Main }) => Main.screenShield.deactivate(false));
  await until('the desktop', () => gnome.inShell(({ Main }) => !Main.sessionMode.isLocked && !Main.modalCount));
  await until('the drag to end', () => presses().includes('drag ended'));
  await until('a click on the trash', async () => {
    await person.click(trash);
    return presses().includes('Trash');
  });
  expect(presses().join()).not.toContain('dropped');
});

test("the recording's sign shows over a full-screen window, takes no click, and is not in screenshots", async () => {
  const { id } = await openShelf();
  const recorder = await admittedCaller(gnome);
  await recorder.call('record', { on: true });
  const floatingSign = () =>
    gnome.inShell(({ Main }) => {
      const sign = Main.uiGroup.get_children().find((it) => it.name === 'reprise-floating-sign');
      return sign?.mapped ? sign.first_child.text : null;
    });
  expect(await floatingSign()).toBeNull();

  await gnome.inShell(({ windows }) =>
    windows()
      .find((it) => it.get_title() === 'Shelf')
      .make_fullscreen(),
  );
  await expect.poll(floatingSign).toBe('Reprise is recording');
  const onSign = { x: 640, y: 2 };
  await expect.poll(async () => (await recorder.call('windowAt', onSign)).result).toEqual({ id, animating: false });
  const isRed = ([red, green, blue]: number[]) => red > 150 && green < 80 && blue < 80;
  const shown = () =>
    gnome.inShell(async ({ Shell }, { x, y }) => {
      const [{ red, green, blue }] = await new Shell.Screenshot().pick_color(x, y);
      return [red, green, blue];
    }, onSign);
  await expect.poll(shown).toSatisfy(isRed);
  const { result } = await recorder.call('screenshot', { ...onSign, width: 1, height: 1 });
  expect([...(await sharp(Buffer.from(result, 'base64')).raw().toBuffer())]).not.toSatisfy(isRed);

  await recorder.call('record', { on: false });
  expect(await floatingSign()).toBeNull();
});
