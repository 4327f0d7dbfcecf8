import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { browserProfileFolder } from '../../src/desktop/apps/browser-profile.ts';
import { launch } from '../../src/desktop/apps/launch.ts';
import { scopeOptions } from '../../src/desktop/apps/scope.ts';

const home = mkdtempSync(join(tmpdir(), 'reprise-launch-'));
const env = { HOME: home, PATH: `${home}:${process.env.PATH}` };
afterAll(() => rmSync(home, { recursive: true }));

test.each([
  ['systemd 252 (252.39-1~deb12u2)', false],
  ['systemd 254 (254.5-1)', true],
  ['systemd 258 (258.1-1-arch)', true],
])('%s is told to leave $ alone: %s', (version, told) => {
  expect(scopeOptions(`${version}\n+PAM +AUDIT`).includes('--expand-environment=no')).toBe(told);
});

test("a snap's profile is in its own folder, and any other browser's in the data folder", () => {
  writeFileSync(join(home, 'chromium-browser'), '#!/bin/sh\nexec /snap/bin/chromium "$@"\n', { mode: 0o755 });
  writeFileSync(join(home, 'firefox'), '#!/bin/sh\nexec /opt/firefox/firefox "$@"\n', { mode: 0o755 });
  expect(['chromium-browser', 'firefox'].map((name) => browserProfileFolder(name, env))).toEqual([
    join(home, 'snap/chromium/common/reprise-browsers/chromium-browser'),
    join(home, '.local/share/reprise-browsers/firefox'),
  ]);
});

test.each([
  ['seq 10000', '9996\n9997\n9998\n9999\n10000'],
  ["printf '%03000d\\nno licence\\n' 0", 'no licence'],
  ["printf '\\033[31mno licence\\033[0m\\n\\n'", 'no licence'],
])("of an app's errors, the last whole lines are kept: %s", async (script, kept) => {
  const app = await launch({ app: 'sh', args: ['-c', `${script} >&2`] }, env);
  await once(app, 'exit');
  expect(app.errorOutput()).toBe(kept);
});
