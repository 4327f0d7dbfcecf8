import { once } from 'node:events';
import { expect, test } from 'vitest';
import { DesktopLease } from '../src/worker/desktop-lease.ts';

async function connectedLease() {
  const lease = new DesktopLease();
  const happened: string[] = [];
  let loseDesktop = () => {};
  void lease.keepConnected(async () => {
    happened.push('connected');
    return { lost: new Promise((resolve) => (loseDesktop = resolve)), close: async () => happened.push('closed') };
  });
  await once(lease, 'change');
  const untilAborted = async ({ signal }) => {
    await once(signal, 'abort');
    await new Promise(setImmediate);
    happened.push(signal.reason.code);
  };
  return { lease, happened, untilAborted, loseDesktop: () => loseDesktop() };
}

test('one holder has the desktop at a time, and one that fails frees it', async () => {
  const { lease, happened } = await connectedLease();
  const first = lease.hold(async () => {
    await new Promise(setImmediate);
    happened.push(`first, free: ${lease.free}`);
    throw new Error('It went wrong');
  });
  const second = lease.hold(async () => happened.push('second'));
  await expect(first).rejects.toThrow('It went wrong');
  await second;
  expect([happened, lease.free]).toEqual([['connected', 'first, free: false', 'second'], true]);
});

test('a lost desktop aborts its holder, and is closed and connected again only after that has ended', async () => {
  const { lease, happened, untilAborted, loseDesktop } = await connectedLease();
  void lease.hold(untilAborted);
  loseDesktop();
  await expect.poll(() => happened).toEqual(['connected', 'desktop_unavailable', 'closed', 'connected']);
});

test('closing interrupts the holder, and refuses whoever waits behind it', async () => {
  const { lease, happened, untilAborted } = await connectedLease();
  void lease.hold(untilAborted);
  const waiting = lease.hold(async () => happened.push('too late')).catch(({ code }) => code);
  await lease.close('The daemon was stopped');
  expect([await waiting, happened]).toEqual(['desktop_unavailable', ['connected', 'interrupted', 'closed']]);
});
