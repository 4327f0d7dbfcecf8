// The test plays GNOME Shell and logind on the desktop's own session bus.
import dbus from 'dbus-next';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { startTestDesktop, type TestDesktop } from '../../../../tests/support/desktop.ts';
import type { Display } from '../../src/desktop/ports/display.ts';
import { openDisplay } from '../../src/desktop/x11/display.ts';

const LOCKED = { kind: 'present', value: 'org.gnome.ScreenSaver' };

let desktop: TestDesktop;
let display: Display;
let bus: dbus.MessageBus;
let session: { active: boolean; locked: boolean; hint?: boolean };
let calls: Set<string>;
let moves: number;

beforeAll(async () => {
  desktop = await startTestDesktop({ width: 640, height: 480 });
  const address = desktop.env.DBUS_SESSION_BUS_ADDRESS;
  display = await openDisplay({ ...desktop.env, DBUS_SYSTEM_BUS_ADDRESS: address });
  bus = dbus.sessionBus({ busAddress: address.replace('path=', 'socket=') });
  bus.addMethodHandler((call) => {
    calls.add(call.member);
    if (call.member === 'GetActive') bus.send(dbus.Message.newMethodReturn(call, 'b', [session.active]));
    else if (call.body[1] !== 'LockedHint' || session.hint === undefined) return false;
    else bus.send(dbus.Message.newMethodReturn(call, 'v', [new dbus.Variant('b', session.hint)]));
    return true;
  });
  for (const name of ['org.gnome.ScreenSaver', 'org.freedesktop.login1']) await bus.requestName(name, 0);
  await display.watchInput((event) => {
    if (event.type !== 'motion') return;
    moves++;
    session.active = session.locked;
  });
});

beforeEach(() => {
  calls = new Set();
  moves = 0;
});

afterAll(async () => {
  bus?.disconnect();
  await display?.close();
  await desktop?.stop();
});

test('a screen saver that is not active is no lock', async () => {
  session = { active: false, locked: false, hint: false };
  expect([await display.screen.lockedBy(), moves]).toEqual([{ kind: 'absent' }, 0]);
});

test.each([true, undefined])('an active one is a lock, and gets no input, where LockedHint is %s', async (hint) => {
  session = { active: true, locked: true, hint };
  expect([await display.screen.lockedBy(), moves]).toEqual([LOCKED, 0]);
});

test('a screen that is only blank is woken, and the pointer is back where it was', async () => {
  const pointer = () => desktop.run('xdotool', 'getmouselocation');
  const before = await pointer();
  session = { active: true, locked: false, hint: false };
  expect(await display.screen.lockedBy()).toEqual({ kind: 'absent' });
  expect(await pointer()).toBe(before);
});

test('a screen that does not wake is a lock whatever logind says, and is not told to unlock', async () => {
  session = { active: true, locked: true, hint: false };
  expect(await display.screen.lockedBy()).toEqual(LOCKED);
  expect([...calls].sort()).toEqual(['Get', 'GetActive']);
});
