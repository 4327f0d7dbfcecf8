import type { WindowRef } from '@reprise/schema';
import { isManaged, windowName } from '../../desktop/windows.ts';
import { yesIf } from '../../observation.ts';
import { windowFits } from '../../target/window.ts';
import { quote } from '../../text/quote.ts';
import type { CheckSubject } from './check.ts';

export const windowSubject: CheckSubject<WindowRef> = {
  describe: (window) => `the window ${quote(window.title ?? window.class ?? '')}`,
  begin:
    (wanted, { run }) =>
    async () => {
      const open = run.windows.all().filter((it) => it.visible && isManaged(it));
      const match = open.find((it) => windowFits(wanted, it));
      // A dialog that the task expects is no intruder for the steps that follow.
      if (match) {
        run.inherited.add(match.id);
        run.foundOpen.delete(match.id);
      }
      const saw = `the open windows are ${open.map(windowName).join(', ') || 'none'}`;
      return { answer: yesIf(match !== undefined), saw, proof: 'window' };
    },
};
