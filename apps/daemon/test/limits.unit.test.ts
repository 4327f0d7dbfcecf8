import { LIMITS, TaskInput } from '@reprise/schema';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { buildApi } from '../src/api.ts';
import { parseYaml } from '../src/http/yaml.ts';

const access = { token: 'full', readToken: 'read', host: '127.0.0.1', allowedHosts: [], allowedOrigins: [] };
const app = await buildApi({ desktopName: 'here' } as never, access);
afterAll(() => app.close());

const many = (count: number, item: string, between = ',') => Array(count).fill(item).join(between);
const indented = Array.from({ length: 40 }, (_, i) => `${' '.repeat(i)}a:`).join('\n');

test.each([
  ['a long JSON list', 'json', `{"steps":[${many(1e6, '0')}]}`, 400, 'members'],
  ['many JSON values', 'json', `[${many(1000, `[${many(1000, '0')}]`)}]`, 413, 'values'],
  ['a long YAML list', 'yaml', `steps:\n${many(1e5, '- 0', '\n')}`, 400, 'members'],
  ['YAML nested by dashes', 'yaml', many(100, '-', ' '), 400, 'nested'],
  ['YAML nested by indentation', 'yaml', indented, 400, 'nested'],
  ['YAML that multiplies itself', 'yaml', `a: &a [x]\nb: &b [${many(99, '*a')}]\nc: [${many(99, '*b')}]`, 400, 'alias'],
  ['a large YAML body', 'yaml', `name: ${'x'.repeat(LIMITS.yamlBytes)}`, 413, '4 MB'],
])('%s is refused before it is checked', async (_, type, payload, status, mention) => {
  const headers = { authorization: 'Bearer full', 'content-type': `application/${type}` };
  const answer = await app.inject({ method: 'POST', url: '/tasks', headers, payload });
  expect(answer.json()).toMatchObject({ status, detail: expect.stringContaining(mention) });
});

test.each([true, false])('the largest task passes as YAML (lists indented: %s)', (indentSeq) => {
  const target = { role: 'cell', name: '[{ - a: "b", ', ancestors: [{ role: 'row' }, { role: 'table', name: '-' }] };
  const steps = Array.from({ length: LIMITS.steps }, () => ({ action: 'click', target, note: '- a\n- [b:\n' }));
  const task = { name: 'Long', steps };
  expect(parseYaml(stringify(task, { indentSeq, aliasDuplicateObjects: false }), TaskInput).value).toEqual(task);
});

test('a client past the request rate is told to wait, and others are not', async () => {
  const about = (token: string) => app.inject({ url: '/about', headers: { authorization: `Bearer ${token}` } });
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  for (let i = 0; i < LIMITS.requestsPer10s; i++) await about('read');
  const refused = await about('read');
  expect([refused.statusCode, refused.json().code, refused.headers['retry-after']]).toEqual([
    429,
    'rate_limited',
    '10',
  ]);
  expect((await about('full')).statusCode).toBe(200);
});
