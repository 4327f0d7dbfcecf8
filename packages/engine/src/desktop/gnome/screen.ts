import type { Box } from '@reprise/schema';
import { intersect } from '../../geometry.ts';
import { ABSENT, present } from '../../observation.ts';
import { decode, roundOutward } from '../../vision/images.ts';
import type { Screen } from '../ports/display.ts';
import { ignoreUnavailable, type ShellConnection } from './connection.ts';
import type { WindowModel } from './window-model.ts';

export function createScreen(shell: ShellConnection, model: WindowModel): Screen {
  const listeners = new Set<(box: Box) => void>();
  const reportPaints = (on: boolean) => void shell.call('reportPaints', { on }).catch(ignoreUnavailable);
  shell.on('painted', ({ box }) => {
    for (const listener of listeners) listener(box);
  });

  return {
    box: () => model.state.screen,
    monitors: async () => model.state.monitors,

    async capture(wanted) {
      const { screen } = model.state;
      const box = wanted ? intersect(roundOutward(wanted), screen) : screen;
      if (!box) return { box: { x: 0, y: 0, width: 0, height: 0 }, data: Buffer.alloc(0) };
      return decode(Buffer.from(await shell.call('screenshot', box), 'base64'), box);
    },

    onDamage(listener) {
      const entry = (box: Box) => listener(box);
      if (listeners.add(entry).size === 1) reportPaints(true);
      return () => {
        if (listeners.delete(entry) && !listeners.size) reportPaints(false);
      };
    },

    lockedBy: async () => ((await shell.call('wakeUnlessLocked')).locked ? present('GNOME Shell') : ABSENT),
  };
}
