import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { prepareResults } from '../src/commands/play/results.ts';
import { secretsFor } from '../src/task-files/secrets.ts';

const signIn = (name: string, param: string, from: string) => ({
  name,
  params: { [param]: { secret: true, from } },
  steps: [],
});
const jobsOf = (...tasks) => tasks.map((task) => ({ task, params: {} }));

test('one variable never stands for two stored secrets', () => {
  const [erp, crm, mail] = [
    signIn('ERP', 'password', 'erp'),
    signIn('CRM', 'password', 'crm'),
    signIn('Mail', 'pin', 'erp'),
  ];
  const env = { REPRISE_PARAM_PASSWORD: 'plum' };
  expect(() => secretsFor(jobsOf(erp, crm), [erp, crm], env)).toThrow(
    /both the secret erp of "ERP" and the secret crm/,
  );
  expect([...secretsFor(jobsOf(erp, mail), [erp, mail], env)]).toEqual([['erp', 'plum']]);
});

test('a secret that a called task lacks is named by its variable, unless the call gives it', () => {
  const erp = signIn('ERP', 'password', 'erp');
  const check = (params?: object) => {
    const caller = { name: 'Caller', steps: [{ action: 'call', task: 'ERP', params }] };
    return secretsFor(jobsOf(caller), [caller, erp], {});
  };
  expect(() => check()).toThrow('"ERP" needs the secret erp: set REPRISE_PARAM_PASSWORD');
  expect(check({ password: 'x' }).size).toBe(0);
});

test('the JUnit file that a killed command leaves has an error', () => {
  const folder = mkdtempSync(join(tmpdir(), 'reprise-unit-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  prepareResults({ junit: join(folder, 'junit.xml') });
  expect(readFileSync(join(folder, 'junit.xml'), 'utf8')).toContain('errors="1"');
});
