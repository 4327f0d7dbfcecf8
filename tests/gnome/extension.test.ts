// What makes the extension safe to have installed. Each guard is made to fire.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { bundled } from '@reprise/engine/bundled';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { expectFailed, expectPassed } from '../replay/stage.ts';
import { startProduct } from '../support/product.ts';
import { until } from '../support/wait.ts';
import { NOTES_APP } from './support/apps.ts';
import { admittedCaller, connectCaller, folderOf } from './support/caller.ts';
import { type GnomeDesktop, startGnome, UUID } from './support/desktop.ts';
import { createHands } from './support/hands.ts';

let gnome: GnomeDesktop;
let hands: ReturnType<typeof createHands>;

beforeAll(async () => {
  gnome = await startGnome();
  hands = createHands(gnome);
  await gnome.open('python3', [NOTES_APP], /^Notes$/, [100, 100, 400, 300]);
});
afterEach((context) => gnome.keepEvidence(context));
afterAll(() => gnome?.stop());

const CONTROL = { type: 'key', keysym: 0xffe3, down: true };
const isControlDown = () => gnome.inShell(() => (global.get_pointer()[2] & 4) !== 0);

/** Types as the person, and waits until the app has it. */
async function typeNote(text: string) {
  await hands.type(text);
  await until(`the app to get "${text}"`, () => gnome.read('notes.txt')?.endsWith(text));
}

async function daemon() {
  const product = await startProduct(gnome);
  onTestFinished(() => product.stop());
  return product;
}

test("its socket and token are the user's alone", () => {
  const modes = ['', 'socket', 'token'].map((name) => statSync(join(folderOf(gnome), name)).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600]);
});

test.each([
  ['a wrong token', (caller) => caller.hello({ token: 'guess' }), 'refused'],
  ['no token', (caller) => caller.call('record', { on: true }), 'refused'],
  ['another version', (caller) => caller.hello({ version: 0 }), 'outdated'],
])('a caller with %s is told nothing, and is cut off', async (_, begin, code) => {
  await admittedCaller(gnome);
  const caller = await connectCaller(gnome);
  await begin(caller);
  await caller.closed;
  expect(caller.messages).toEqual([{ id: 1, error: { code, message: expect.any(String) } }]);
  expect(await gnome.sign()).toBeNull();
});

test('it evaluates nothing, and outlives bad input', async () => {
  const caller = await admittedCaller(gnome);
  for (const method of ['eval', 'constructor', 'toString'])
    expect((await caller.call(method, {})).error.code).toBe('refused');
  expect((await caller.call('send', { events: [CONTROL], timeoutMs: 100 })).error.message).toMatch(/not taken/);
  await caller.call('takeInput');
  expect((await caller.call('useLayout', { keys: { 'AC01> }; include "de': 97 } })).error.code).toBe('refused');
  for (const box of [{}, { x: 0, y: 0, width: 0, height: 0 }, { x: 0, y: 0, width: 99999, height: 99999 }])
    expect((await caller.call('screenshot', box)).error.code).toBe('refused');
  caller.socket.write('not JSON\n');
  await caller.closed;
  expect((await (await admittedCaller(gnome)).call('pointer')).result).toEqual(await hands.position());
  const code = readFileSync(bundled('gnome-extension/extension.js'), 'utf8');
  expect(code).not.toMatch(/\beval\(|\bFunction\(|\bimport\(|Subprocess|spawn/);
});

test('keys are reported only to a recording, which the top bar shows for as long as it lasts', async () => {
  const [recorder, bystander] = [await admittedCaller(gnome), await admittedCaller(gnome)];
  await typeNote('a');
  expect([await recorder.heard(), await gnome.sign()]).toEqual([[], null]);

  await recorder.call('record', { on: true });
  expect(await gnome.sign()).toBe('Reprise is recording');
  await recorder.call('sayOnSign', { detail: 'Nothing\nto see' });
  expect(await gnome.sign()).toBe('Reprise is recording · Nothing to see');
  await typeNote('b');
  expect((await recorder.heard()).map(({ event }) => event.keysym)).toEqual([0x62]);
  expect(await bystander.heard()).toEqual([]);

  await recorder.call('record', { on: false });
  await typeNote('c');
  expect([await recorder.heard(), await gnome.sign()]).toEqual([[], null]);

  await recorder.call('record', { on: true });
  recorder.socket.destroy();
  await until('the sign to go', async () => (await gnome.sign()) === null);
});

test("a recording is not told what is typed into a password field of the Shell's", async () => {
  const recorder = await admittedCaller(gnome);
  await recorder.call('record', { on: true });
  await gnome.inShell(({ Main, St }) => {
    const field = new St.PasswordEntry({ x: 600, y: 100, width: 200 });
    Main.uiGroup.add_child(field);
    globalThis.prompt = { field, grab: Main.pushModal(field) };
    field.grab_key_focus();
  });
  onTestFinished(async () => {
    await gnome.inShell(({ Main }) => {
      Main.popModal(prompt.grab);
      // GNOME Shell 48 crashes some time after such a field is destroyed.
      prompt.field.hide();
    });
    await gnome.place(/^Notes$/);
  });
  await hands.type('secret');
  await expect.poll(() => gnome.inShell(() => prompt.field.text)).toBe('secret');
  expect(await recorder.heard()).toEqual([]);
});

test('a run learns that the person did something, but not what', async () => {
  const run = await admittedCaller(gnome);
  await run.call('watchPerson', { on: true });
  await hands.click({ x: 300, y: 300 });
  await typeNote('d');
  expect(await run.heard()).toEqual([{ notice: 'intervened' }, { notice: 'intervened' }]);
  expect(await gnome.sign()).toBeNull();
});

test("a caller that dies leaves no key held, and the person's layout in place", async () => {
  const [caller, rival] = [await admittedCaller(gnome), await admittedCaller(gnome)];
  expect([(await caller.call('takeInput')).result, (await rival.call('takeInput')).result]).toEqual([true, false]);
  await caller.call('useLayout', { keys: { AC01: 0xe9 } });
  // The kernel's number for the place of A.
  await hands.chord(30);
  await until('the other letter', () => gnome.read('notes.txt').endsWith('é'));
  await caller.call('send', { events: [CONTROL], timeoutMs: 5000 });
  expect(await isControlDown()).toBe(true);
  caller.socket.destroy();
  await until('Control to come up', async () => !(await isControlDown()));
  await hands.chord(30);
  await until("the person's own letter", () => gnome.read('notes.txt').endsWith('éa'));
  expect((await rival.call('takeInput')).result).toBe(true);
});

test('on the lock screen it tells nothing and does nothing, and a run stops', async () => {
  const product = await daemon();
  const caller = await admittedCaller(gnome);
  for (const method of ['record', 'watchPerson', 'reportPaints', 'takeInput']) await caller.call(method, { on: true });
  await caller.call('send', { events: [CONTROL], timeoutMs: 5000 });
  const notes = gnome.read('notes.txt');

  await gnome.inShell(({ Main }) => Main.screenShield.lock(false));
  onTestFinished(async () => {
    await gnome.inShell(({ Main }) => Main.screenShield.deactivate(false));
    await until('the desktop', () => gnome.inShell(({ Main }) => !Main.sessionMode.isLocked && !Main.modalCount));
    await gnome.place(/^Notes$/);
  });
  await until('Control to come up', async () => !(await isControlDown()));
  await caller.call('sync');
  expect(caller.messages.findLast((it) => it.state).state).toMatchObject({ windows: [], parts: [] });
  await caller.heard();
  await hands.type('secret');
  await hands.click({ x: 20, y: 400 });
  await caller.call('sync');
  expect(caller.messages.filter((it) => it.notice)).toEqual([]);

  for (const [method, request] of Object.entries({
    screenshot: { x: 0, y: 0, width: 10, height: 10 },
    send: { events: [{ type: 'key', keysym: 0x78, down: true }], timeoutMs: 100 },
    record: { on: true },
    useLayout: { keys: {} },
    pointer: {},
  }))
    expect((await caller.call(method, request)).error?.code, method).toBe('locked');
  const steps = [
    { action: 'window', title: 'Notes' },
    { action: 'type', text: 'stray' },
  ];
  expectFailed(await product.play(await product.create({ name: 'Locked', steps })), 'desktop_locked');
  expect(gnome.read('notes.txt')).toBe(notes);
});

test('a screen that is only blank is woken for a run', async () => {
  const product = await daemon();
  await gnome.inShell(({ Main }) => Main.screenShield.activate(false));
  await until('the blank screen', () => gnome.inShell(({ Main }) => Main.sessionMode.isLocked));
  const steps = [
    { action: 'window', title: 'Notes' },
    { action: 'type', text: 'awake' },
  ];
  expectPassed(await product.play(await product.create({ name: 'Blank', steps })));
  expect(gnome.read('notes.txt')).toMatch(/awake$/);
});

test('where it cannot see input, nothing is recorded or replayed', async () => {
  await gnome.inShell(({ Clutter }) => {
    globalThis.workingCurrentEvent = Clutter.get_current_event;
    Clutter.get_current_event = () => null;
  });
  onTestFinished(() =>
    gnome.inShell(({ Clutter }) => {
      Clutter.get_current_event = workingCurrentEvent;
    }),
  );
  const product = await daemon();
  const notes = gnome.read('notes.txt');
  const refusal = await product.request('POST', '/recordings');
  expect([refusal.status, refusal.text]).toEqual([503, expect.stringContaining('failed its own test')]);
  expect(await gnome.sign()).toBeNull();
  const steps = [
    { action: 'window', title: 'Notes' },
    { action: 'type', text: 'stray' },
  ];
  expectFailed(await product.play(await product.create({ name: 'Blind', steps })), 'desktop_unavailable');
  expect(gnome.read('notes.txt')).toBe(notes);
});

test('switched off, it ends its connections and leaves nothing behind', async () => {
  const caller = await admittedCaller(gnome);
  await caller.call('record', { on: true });
  await gnome.inShell(({ Main }, uuid) => Main.extensionManager.disableExtension(uuid), UUID);
  await caller.closed;
  expect([existsSync(folderOf(gnome)), await gnome.sign()]).toEqual([false, null]);
  expect(gnome.log()).not.toMatch(/JS ERROR[^\n]*\n[^\n]*reprise@/);
});
