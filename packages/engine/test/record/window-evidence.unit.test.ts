import { RECORDING_TITLE } from '@reprise/schema';
import { expect, test } from 'vitest';
import { Progress } from '../../src/progress.ts';
import { WindowEvidence } from '../../src/record/window-evidence.ts';
import { FakeDesktop } from '../fake/desktop.ts';

test.each([
  ['Shop', 1],
  [RECORDING_TITLE, 0],
])('a browser with no tree whose title soon becomes "%s" gives %i warnings', async (title, count) => {
  const desktop = new FakeDesktop();
  const browser = desktop.show('Recordings', [], { class: 'Chromium' });
  browser.showsTree = false;
  const warnings = [];
  new WindowEvidence(desktop, [], (it) => warnings.push(it)).check(browser.info, false);
  desktop.clock.after(300, () => browser.repaint({ title }));
  await desktop.clock.drive(Progress.on(desktop.clock, 10_000).sleep(5000));
  expect(warnings).toHaveLength(count);
});
