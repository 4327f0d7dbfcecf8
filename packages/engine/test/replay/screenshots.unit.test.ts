import { expect, test, vi } from 'vitest';
import { sleep } from '../../src/clock.ts';
import { RunScreenshots } from '../../src/replay/screenshots.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { button } from '../fake/widgets.ts';

function setUp() {
  const desktop = new FakeDesktop();
  const { screen } = desktop.display;
  async function pictureOfRun(): Promise<Buffer | undefined> {
    let picture: Buffer | undefined;
    const screenshots = new RunScreenshots(screen, desktop.clock, (_, jpeg) => (picture = jpeg));
    screenshots.take(1);
    await screenshots.close();
    return picture;
  }
  return { desktop, pictureOfRun, capture: vi.spyOn(screen, 'capture') };
}

test('a run that follows another reads only what was painted between them', async () => {
  const { desktop, pictureOfRun, capture } = setUp();
  const empty = await pictureOfRun();
  expect(await pictureOfRun()).toBe(empty);
  expect(capture).toHaveBeenCalledTimes(1);

  desktop.show('Main', [button('Save')]);
  const patched = await pictureOfRun();
  await desktop.clock.drive(sleep(desktop.clock, 2000));
  const whole = await pictureOfRun();
  expect(capture).toHaveBeenCalledTimes(3);
  expect([patched.equals(whole), patched.equals(empty)]).toEqual([true, false]);
});

test('a picture that missed a paint is not handed on', async () => {
  const { desktop, pictureOfRun, capture } = setUp();
  const empty = await pictureOfRun();
  desktop.show('Main', [button('Save')]);
  capture.mockRejectedValueOnce(new Error('No answer'));
  expect(await pictureOfRun()).toBeUndefined();
  expect((await pictureOfRun()).equals(empty)).toBe(false);
});
