import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TestDesktop } from './desktop.ts';

/** A Tk script for `wish`. Its window, "Events", writes each input event that it gets to a file. */
export const EVENTS_APP = fileURLToPath(new URL('events.tcl', import.meta.url));

/** A new profile that shows no first-run page. */
export function firefoxProfile(desktop: TestDesktop, siteUrl: string) {
  const profile = mkdtempSync(join(desktop.env.TMPDIR, 'firefox-'));
  const prefs = {
    'browser.aboutwelcome.enabled': false,
    'browser.shell.checkDefaultBrowser': false,
    'browser.sessionstore.resume_from_crash': false,
    'browser.startup.homepage_override.mstone': 'ignore',
    'datareporting.policy.dataSubmissionEnabled': false,
    'termsofuse.bypassNotification': true,
    'toolkit.startup.max_resumed_crashes': -1,
    // All but this machine is reached through the test's own site, and so not at all.
    'network.proxy.type': 1,
    'network.proxy.failover_direct': false,
    'network.proxy.allow_bypass': false,
    'network.dns.disabled': true,
    ...Object.fromEntries(
      ['http', 'ssl'].flatMap((it) => [
        [`network.proxy.${it}`, '127.0.0.1'],
        [`network.proxy.${it}_port`, Number(new URL(siteUrl).port)],
      ]),
    ),
  };
  writeFileSync(
    join(profile, 'user.js'),
    Object.entries(prefs)
      .map((pref) => `user_pref(${pref.map((it) => JSON.stringify(it))});`)
      .join('\n'),
  );
  return profile;
}

/** Keeps LibreOffice from its tips, lock files and recovery. */
export function prepareOffice(desktop: TestDesktop) {
  const setting = (path, name, value) =>
    `<item oor:path="/org.openoffice.${path}"><prop oor:name="${name}"><value>${value}</value></prop></item>`;
  desktop.write(
    '../config/libreoffice/4/user/registrymodifications.xcu',
    `<oor:items xmlns:oor="http://openoffice.org/2001/registry">${setting('Office.Common/Misc', 'ShowTipOfTheDay', false)}
    ${setting('Office.Common/Misc', 'UseLocking', false)}${setting('Office.Recovery/RecoveryInfo', 'Enabled', false)}
    ${setting('Setup/Product', 'ooSetupLastVersion', '99.0')}</oor:items>`,
  );
}
