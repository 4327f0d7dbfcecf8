import { expect, test } from 'vitest';
import { EVENTS_APP } from '../../../../tests/support/apps.ts';
import { openDisplay } from '../../src/desktop/x11/display.ts';
import { colourFrom } from '../../src/desktop/x11/marker/colour.ts';
import { glide } from '../../src/desktop/x11/marker/motion.ts';
import { pointIn } from '../../src/geometry.ts';
import { apps, sleep, soon, until, useStage } from './stage.ts';

const stage = useStage();

async function personsTerminal() {
  const args = ['-T', 'Mine', '-e', 'sh', '-c', 'stty -icanon; cat > mine.txt'];
  const window = await stage.desktop.open('xterm', args, /^Mine$/, [1000, 650, 400, 200]);
  await stage.person.moveTo({ x: 1200, y: 800 });
  return window;
}

const personsFocus = async () => Number(await stage.desktop.run('xdotool', 'getwindowfocus'));

test.each(['gtk', 'qt'])('in %s, a menu and its dialog leave the person their pointer and focus', async (toolkit) => {
  const { display, person, desktop } = stage;
  const app = await apps[toolkit](stage);
  const mine = await personsTerminal();
  const input = await display.openInput({ pointer: 'own' });
  await input.click(soon(), pointIn(app.box));
  await input.type(soon(), 'Mine?', { window: app.id });
  expect(await personsFocus()).toBe(mine.id);
  await input.click(soon(), pointIn(await person.see({ role: /^menu/, name: 'File' })));
  await input.click(soon(), pointIn(await person.see({ role: 'menu item', name: /^Save As/ })));
  const dialog = await until('the dialog', async () => (await input.focused())?.kind === 'dialog' && input.focused());
  await until('the focus to come back', async () => (await personsFocus()) === mine.id);
  await person.type('still here');
  await input.press(soon(), 'ctrl+a', { window: dialog.id });
  await input.type(soon(), `${desktop.home}/${toolkit}.txt`, { window: dialog.id });
  await sleep(500);
  await input.press(soon(), 'Return', { window: dialog.id });
  expect(await until('the file', () => desktop.read(`${toolkit}.txt`))).toMatch(/^Mine\?/);
  await until('the keys to go back', async () => (await input.focused())?.id === app.id);
  await input.close();
  await until('the window manager to know', async () => (await desktop.activeWindow()) === mine.id);
  expect(await personsFocus()).toBe(mine.id);
  expect(await person.position()).toEqual({ x: 1200, y: 800 });
  expect(desktop.read('mine.txt')).toBe('still here');
});

test("the frame is refused, and the person's own click and shortcut still find their window", async () => {
  const { display, person, desktop } = stage;
  const app = await apps.gtk(stage);
  const mine = await personsTerminal();
  const input = await display.openInput({ pointer: 'own' });
  const title = { x: app.box.x + 300, y: app.box.y - 10 };
  await expect(input.drag(soon(), title, { x: 600, y: 600 })).rejects.toMatchObject({ code: 'pointer_unavailable' });
  await input.click(soon(), title);
  await person.type('typed');
  await until('the text', () => desktop.read('mine.txt') === 'typed', 3000);
  await person.click(pointIn(app.box));
  await person.type('clicked');
  await app.holds('clicked');
  await person.click(pointIn(mine.box));
  await input.click(soon(), pointIn(app.box));
  await desktop.run('xdotool', 'keydown', 'alt', 'sleep', 0.2, 'keyup', 'alt');
  await until('the window manager to know', async () => (await desktop.activeWindow()) === mine.id);
  await input.close();
});

test('the marker shows only where it is asked for, and clicks pass through it', async () => {
  const { desktop, display, person } = stage;
  desktop.write('events.txt', '');
  const { box, id } = await desktop.open('wish', [EVENTS_APP], /^Events$/, [300, 200, 400, 300]);
  const agents = await openDisplay({ ...desktop.env, REPRISE_MARKER_COLOR: '#ff0000' });
  const input = await agents.openInput({ pointer: 'own', name: 'Ada <b>' });
  await input.move({ x: 10, y: 10 });
  await input.landMarker();
  await display.windows.ping(soon(), id);
  const clean = await display.screen.capture(box);
  const damaged = [];
  const stop = display.screen.onDamage((it) => damaged.push(it));
  const at = pointIn(box);
  await input.move(at);
  await sleep(100);
  expect((await display.screen.capture(box)).data.equals(clean.data)).toBe(true);
  await input.landMarker();
  const dart = { x: at.x + 7, y: at.y + 7, width: 1, height: 1 };
  expect([...(await display.screen.capture(dart, { markers: true })).data.subarray(0, 3)]).toEqual([0, 0, 255]);
  expect((await display.screen.capture(box)).data.equals(clean.data)).toBe(true);
  expect(display.windows.all().map((it) => it.id)).toEqual([id]);
  expect(damaged).toEqual([]);
  await person.click(dart);
  await until('the click', () => desktop.read('events.txt')?.startsWith('click'));
  await desktop.run('xdotool', 'windowmove', id, 320, 220);
  await until('the damage', () => damaged.length);
  stop();
  await agents.close();
});

test("the marker takes the wallpaper's hue, and glides in a bow that overshoots", () => {
  expect(colourFrom(Buffer.from([20, 20, 90, 0, 128, 128, 128, 0]))).toBe('#ed1d1d');
  expect(colourFrom(Buffer.from([128, 128, 128, 0]))).toBe(colourFrom(Buffer.alloc(0)));
  const path = Array.from({ length: 21 }, (_, i) => glide({ x: 0, y: 0 }, { x: 100, y: 0 }, i / 20));
  expect(path.at(-1)).toEqual({ x: 100, y: 0 });
  expect(path.some(({ y }) => Math.abs(y) > 5)).toBe(true);
  expect(path.some(({ x }) => x > 100)).toBe(true);
});

test("pairs come and go without ending the person's app or taking their focus", async () => {
  const app = await apps.gtk(stage);
  for (let i = 0; i < 6; i++) {
    const inputs = [
      await stage.display.openInput({ pointer: 'own' }),
      await stage.display.openInput({ pointer: 'own' }),
    ];
    for (const input of inputs) await input.type(soon(), 'x', { window: app.id });
    await Promise.all(inputs.map((it) => it.close()));
  }
  await stage.person.type('!');
  await app.holds(`${'x'.repeat(12)}!`);
});

test('an icon of your own is scaled, and held by its hotspot', async () => {
  const green =
    '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" fill="#0f0"/></svg>';
  const display = await openDisplay({
    ...stage.desktop.env,
    REPRISE_MARKER_ICON: stage.desktop.write('icon.svg', green),
    REPRISE_MARKER_ICON_SIZE: '20',
    REPRISE_MARKER_HOTSPOT: '10,10',
    REPRISE_MARKER_SCALE: '2',
    REPRISE_MARKER_LABEL: 'off',
  });
  const input = await display.openInput({ pointer: 'own' });
  await input.move({ x: 500, y: 500 });
  await input.landMarker();
  const { data } = await display.screen.capture({ x: 450, y: 510, width: 100, height: 1 }, { markers: true });
  const lit = Array.from({ length: 100 }, (_, i) => 450 + i).filter((_, i) => data[4 * i + 1] === 255);
  expect([lit[0], lit.at(-1)]).toEqual([480, 519]);
  await display.close();
});
