import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test, vi } from 'vitest';
import { EVENTS_APP } from '../../../../tests/support/apps.ts';
import { startTestDesktop } from '../../../../tests/support/desktop.ts';
import { recoverInput } from '../../src/desktop/open.ts';
import { detectSession } from '../../src/desktop/session.ts';
import { openDisplay } from '../../src/desktop/x11/display.ts';
import { XtestSender } from '../../src/desktop/x11/input/xtest.ts';
import { connect } from '../../src/desktop/x11/server/connection.ts';
import { Devices, isAgentDevice } from '../../src/desktop/x11/server/devices.ts';
import { contains } from '../../src/geometry.ts';
import { Progress } from '../../src/progress.ts';
import { apps, fixture, keyboardState, keys, soon, until, useStage, watched } from './stage.ts';

const stage = useStage();
const openEvents = () => {
  stage.desktop.write('events.txt', '');
  return stage.desktop.open('wish', [EVENTS_APP], /^Events$/, [300, 200, 400, 300]);
};

/** Runs a script of the fixtures in a process of its own, and returns the process. */
const runFixture = (name: string) =>
  stage.desktop.launch(process.execPath, [
    '--import',
    createRequire(import.meta.url).resolve('tsx'),
    fixture(`${name}.ts`),
  ]);

test('the model follows windows, dialogs and menus', async () => {
  const { desktop, display, person } = stage;
  const { windows } = display;
  const editor = await apps.gtk(stage);
  // wmctrl cannot read a title in compound text.
  const term = await desktop.open('xterm', ['-T', 'Größe Привет 日本'], /^N\/A$/, [500, 300, 400, 300]);
  await windows.sync();
  expect(windows.all().map((it) => it.id)).toEqual([term.id, editor.id]);
  expect(windows.active()).toMatchObject({ title: 'Größe Привет 日本', class: 'XTerm', pid: term.pid, box: term.box });
  expect(windows.at({ x: 600, y: 400 })?.id).toBe(term.id);

  await windows.raise(editor.id);
  await until('the raise', () => windows.at({ x: 600, y: 400 })?.id === editor.id);
  expect(await desktop.activeWindow()).toBe(term.id);
  await windows.move(term.id, { x: 900, y: 50 });
  await until('the move', () => windows.get(term.id)?.frame.x === 900 && windows.get(term.id)?.frame.y === 50);
  await desktop.run('xdotool', 'windowminimize', editor.id);
  await until('the minimizing', () => windows.get(editor.id)?.visible === false);

  const input = await display.openInput();
  await input.focus(editor.id);
  expect(await input.focused()).toMatchObject({ id: editor.id, visible: true });
  await person.click({ role: 'menu', name: 'File' });
  expect(await until('a menu', () => windows.all().find((it) => it.kind === 'popup'))).toMatchObject({
    pid: editor.pid,
  });
  expect(await display.screen.lockedBy()).toEqual({ kind: 'absent' });
  await input.press(soon(), 'Escape', { window: editor.id });
  await input.press(soon(), 'ctrl+o', { window: editor.id });
  const dialog = await until('a dialog', () => windows.all().find((it) => it.kind === 'dialog'));
  expect(dialog).toMatchObject({ modal: true, transientFor: editor.id });
  await input.close();

  expect(await windows.ping(soon(), editor.id)).toBe('answered');
  expect(await windows.ping(soon(), term.id)).toBe('unsupported');
  for (const { id, pid } of [editor, term]) {
    await desktop.freeze(pid);
    expect(await windows.ping(new Progress(100), id)).toBe('silent');
  }
});

test('a server that another client holds is given up, and not waited on for ever', async () => {
  const [holder, connection] = await Promise.all([connect(stage.desktop.env), connect(stage.desktop.env)]);
  holder.x.GrabServer();
  await holder.sync();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  try {
    const asked = connection.sync();
    vi.advanceTimersByTime(30_000);
    await expect(asked).rejects.toMatchObject({
      code: 'desktop_unavailable',
      message: expect.stringContaining('has not answered'),
    });
  } finally {
    vi.useRealTimers();
    await holder.close();
  }
});

test('a watch for input outlasts any silence', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const seen = await watched(stage, async (soFar) => {
    vi.advanceTimersByTime(60_000);
    await stage.person.type('a');
    await until('the key', soFar);
  }).finally(() => vi.useRealTimers());
  expect(seen).toBe('a');
});

test('captures give the pixels, and damage tells where they changed', async () => {
  const { screen } = stage.display;
  const damaged = [];
  const stop = screen.onDamage((box) => damaged.push(box));
  const { box } = await openEvents();
  const middle = { x: box.x + 200, y: box.y + 150 };
  await until('the paint', async () => (await screen.capture({ ...middle, width: 1, height: 1 })).data[0] === 0x30);
  stop();
  expect(damaged.some((it) => contains(it, middle))).toBe(true);
  const whole = await screen.capture();
  const at = 4 * (middle.y * 1440 + middle.x);
  expect([...whole.data.subarray(at, at + 3)]).toEqual([0x30, 0x20, 0x10]);
  expect((await screen.capture({ x: 1400, y: -10, width: 100, height: 30 })).box).toEqual({
    x: 1400,
    y: 0,
    width: 40,
    height: 20,
  });
  await stage.desktop.run('xrandr', '--setmonitor', 'right', '720/190x900/240+720+0', 'none');
  expect(await screen.monitors()).toContainEqual({ x: 720, y: 0, width: 720, height: 900 });
  await stage.desktop.run('xrandr', '--delmonitor', 'right');
});

test('clicks stay single, and a window that takes the whole screen and keyboard is a lock', async () => {
  const { id, box } = await openEvents();
  const at = (x: number) => ({ x: box.x + x, y: box.y + 10 });
  const input = await stage.display.openInput();
  await input.click(soon(), at(10));
  await input.click(soon(), at(10));
  await input.click(soon(), at(90), { count: 3 });
  await input.click(soon(), at(90), { button: 'right', modifiers: ['ctrl'] });
  await input.scroll(at(50), 'down', 2);
  await stage.display.windows.ping(soon(), id);
  const expected = ['click 10,10', 'click 10,10', 'click 90,10', 'double', 'triple', 'ctrl+right', 'down', 'down', ''];
  expect(stage.desktop.read('events.txt')?.split('\n')).toEqual(expected);
  expect(await input.position()).toEqual(at(50));
  await expect(stage.display.openInput({ waitMs: 20 })).rejects.toMatchObject({ code: 'pointer_unavailable' });
  await input.press(soon(), 'l', { window: id });
  await input.close();
  expect(await until('the lock', async () => (await stage.display.screen.lockedBy()).value)).toMatch(
    /Curtain.*holds the keyboard/,
  );
});

test('a drag drops a file into a folder', async () => {
  const { desktop, person } = stage;
  desktop.write('files/letter.txt', 'hello');
  desktop.write('files/archive/old.txt', '');
  const { id } = await desktop.open('thunar', ['files'], /files/, [40, 40, 900, 500]);
  const input = await stage.display.openInput();
  await input.press(soon(), 'ctrl+2', { window: id });
  const [from, to] = [await person.see({ name: 'letter.txt' }), await person.see({ name: 'archive' })];
  await input.drag(soon(), { x: from.x + 40, y: from.y + 8 }, { x: to.x + 40, y: to.y + 8 });
  await input.close();
  expect(await until('the move', () => desktop.read('files/archive/letter.txt'))).toBe('hello');
});

test('what a killed process held is given back, and what a living one holds is not', async () => {
  await keys(stage, '66');
  const before = await keyboardState(stage);
  const connection = await connect(stage.desktop.env);
  const [sender, devices] = [await XtestSender.open(connection), await Devices.open(connection)];
  const held = async () => ({
    keys: (await sender.keysDown()).length,
    button: (await connection.ask((done) => connection.x.QueryPointer(connection.root, done))).keyMask & 0x100,
    pairs: (await devices.list()).filter(isAgentDevice).length / 4,
  });
  const child = runFixture('crash');
  await until('the held keys', async () => (await held()).keys === 2);
  await recoverInput(stage.desktop.env);
  expect(await held()).toEqual({ keys: 2, button: 0x100, pairs: 1 });
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(await keyboardState(stage)).not.toBe(before);
  await recoverInput(stage.desktop.env);
  expect(await held()).toEqual({ keys: 0, button: 0, pairs: 0 });
  expect(await keyboardState(stage)).toBe(before);
  await keys(stage, '66');
  await connection.close();
});

test('a session is found from a bare login, by its home', async () => {
  const { env, home } = stage.desktop;
  const { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS } = env;
  const whole = { env: { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS }, wayland: false };
  const overSsh = { HOME: home, SSH_CONNECTION: 'set', DISPLAY: 'localhost:10.0' };
  expect(await detectSession(overSsh, { virtual: true })).toMatchObject({
    ...whole,
    source: expect.stringMatching(/xfwm4/),
  });
  expect(await detectSession({ HOME: home, DISPLAY })).toMatchObject(whole);
  expect(await detectSession({ HOME: home })).toEqual({ env: { HOME: home }, wayland: false, source: 'none' });
  await expect(openDisplay({ HOME: home, DISPLAY })).rejects.toThrow(/XAUTHORITY/);
});

test('calls fail once the server has gone', async () => {
  const desktop = await startTestDesktop({ width: 320, height: 200 });
  const display = await openDisplay(desktop.env);
  const input = await display.openInput();
  await display.watchInput(() => {});
  await desktop.stop();
  await display.lost;
  for (const call of [display.screen.capture(), display.windows.sync(), display.openInput()]) {
    await expect(call).rejects.toMatchObject({ code: 'desktop_unavailable' });
  }
  await input.close();
  await display.close();
});

test('a virtual desktop does not outlive a killed owner', async () => {
  const owner = runFixture('owner');
  const { XDG_RUNTIME_DIR } = JSON.parse(await until('the desktop', () => stage.desktop.read('virtual.json')));
  const users = () =>
    stage.desktop.run('sh', '-c', 'grep -lzFx "XDG_RUNTIME_DIR=$0" /proc/[0-9]*/environ; true', XDG_RUNTIME_DIR);
  expect((await users()).split('\n').length).toBeGreaterThan(3);
  owner.kill('SIGKILL');
  await until('its processes and folder to go', async () => !(await users()) && !existsSync(XDG_RUNTIME_DIR));
});

test.each([
  ['popup', [[0, 0, 80, 40]]],
  ['tooltip', []],
])('an unmanaged window of no declared type is a %s if it takes clicks in %j', async (kind, rectangles) => {
  const connection = await connect(stage.desktop.env);
  const { x, root } = connection;
  const [id, shape] = [x.AllocID(), await connection.load('shape')];
  x.CreateWindow(id, root, 0, 0, 80, 40, 0, 0, 0, 0, { overrideRedirect: 1 });
  shape.Rectangles(shape.Op.Set, shape.Kind.Input, id, 0, 0, rectangles);
  x.MapWindow(id);
  expect(await until('the window', () => stage.display.windows.get(id))).toMatchObject({ kind });
  await connection.close();
});
