import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadEnvironment, saveSetting, withoutSettings } from '../src/config/environment.ts';
import { readSettings } from '../src/config/settings.ts';

const home = mkdtempSync(join(tmpdir(), 'reprise-settings-'));
const file = join(home, 'env');
afterAll(() => rmSync(home, { recursive: true }));

test('the env file is read as people write it, and the process wins', () => {
  const lines = ['# desk 4', 'export REPRISE_DESKTOP="north #2"', '', 'reprise_pools = a, b,  # two', 'REPRISE_PORT=1'];
  writeFileSync(file, `\ufeff${lines.join('\r\n')}`);
  const settings = readSettings(loadEnvironment({ REPRISE_HOME: home, REPRISE_PORT: '2', REPRISE_TOKEN: '' }));
  expect(settings).toMatchObject({ REPRISE_DESKTOP: 'north #2', REPRISE_POOLS: ['a', 'b'], REPRISE_PORT: 2 });
  expect(settings.REPRISE_TOKEN).toBeUndefined();
});

test('a broken line is named, and not quoted', () => {
  writeFileSync(file, 'A=1\nsk-secret\n');
  expect(() => loadEnvironment({ REPRISE_HOME: home })).toThrow(/^Line 2 of \S+ is not of the form NAME=value$/);
});

test('saving a setting keeps the others, privately', () => {
  writeFileSync(file, '# mine\nA=1\nB=2\n');
  saveSetting(home, 'A', '3');
  expect(readFileSync(file, 'utf8')).toBe('# mine\nB=2\nA=3\n');
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test.each([
  { REPRISE_PORT: 'http' },
  { REPRISE_REDIS_URL: 'localhost:6379' },
  { REPRISE_ALLOWED_ORIGINS: '*' },
  { REPRISE_ALLOWED_HOSTS: 'https://desk.test/' },
  { REPRISE_READ_TOKEN: 'same', REPRISE_TOKEN: 'same' },
])('%j is refused by name', (env) => expect(() => readSettings(env)).toThrow(Object.keys(env)[0]));

test("apps inherit none of Reprise's settings", () => {
  expect(withoutSettings({ REPRISE_TOKEN: 't', ANTHROPIC_API_KEY: 'k', NOTIFY_SOCKET: 's', HOME: '/h' })).toEqual({
    HOME: '/h',
  });
});
