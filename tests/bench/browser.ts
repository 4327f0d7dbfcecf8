import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { CHROMIUM_FLAGS } from '../support/desktop.ts';

/** Opens Chromium with a debugging port, and gives its page to Playwright too. */
export async function openBrowser(desktop, url: string, title: RegExp) {
  const profile = mkdtempSync(join(desktop.env.TMPDIR, 'profile-'));
  const flags = [...CHROMIUM_FLAGS, `--user-data-dir=${profile}`, '--remote-debugging-port=0'];
  await desktop.open('chromium', [...flags, url], title, [60, 40, 1000, 700]);
  const [port] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n');
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  return { browser, page: browser.contexts()[0].pages()[0] };
}
