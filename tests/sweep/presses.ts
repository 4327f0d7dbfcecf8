import { createInterface } from 'node:readline';
import { spawnTied } from '@reprise/engine/desktop/children';
import type { Point } from '@reprise/schema';
import type { TestDesktop } from '../support/desktop.ts';

/** Notes where the pointer is at each press of the first button, as the X server tells it. */
export function watchPresses(desktop: TestDesktop) {
  const xinput = spawnTied('stdbuf', ['-oL', 'xinput', 'test-xi2', '--root'], {
    env: desktop.env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  let event = '';
  let pressed = false;
  createInterface({ input: xinput.stdout }).on('line', (line) => {
    if (line.startsWith('EVENT')) event = line;
    if (event.includes('RawButtonPress') && /detail: 1$/.test(line)) pressed = true;
  });
  return {
    reset: () => (pressed = false),
    /** Where the pointer is, if there was a press since `reset`. */
    async last(): Promise<Point | undefined> {
      const [x, y] = (await desktop.run('xdotool', 'getmouselocation')).match(/\d+/g).map(Number);
      return pressed ? { x, y } : undefined;
    },
    close: () => xinput.kill(),
  };
}
