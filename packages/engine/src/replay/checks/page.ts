import { urlOf } from '../../desktop/apps/contents.ts';
import { yesIf } from '../../observation.ts';
import { lineMatcher, pathOfPage } from '../../text/patterns.ts';
import { resolveWindow } from '../ready-window.ts';
import type { CheckSubject } from './check.ts';

export const pageSubject: CheckSubject<string> = {
  describe: (page) => `the page ${page}`,
  claim: 'is reached',
  begin(_, { run, check, written }) {
    const matches = lineMatcher(written.page ?? '', run.values);
    return async (progress) => {
      await run.alarmWatch?.throwIfLasting(progress);
      const window = resolveWindow(run, check.window);
      const url = window && (await urlOf(progress, run.desktop, window));
      if (!url) return { answer: 'unknown', saw: 'no page can be read', proof: 'state' };
      return { answer: yesIf(matches(pathOfPage(url))), saw: `the browser shows ${url}`, proof: 'state' };
    };
  },
};
