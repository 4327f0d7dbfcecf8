import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import type { Product } from '../support/product.ts';
import { until } from '../support/wait.ts';

export const SMALL = { width: 800, height: 600 };

let tasks = 0;

/** A task that needs no app. */
export const pause = (ms: number, more = {}) => ({
  name: `Pause ${++tasks}`,
  steps: [
    { action: 'wait', ms },
    { action: 'wait', ms: 0 },
  ],
  ...more,
});

export function expectProblem(
  answer: Awaited<ReturnType<Product['request']>>,
  status: number,
  code: string,
  mention = '',
) {
  expect(answer.json).toMatchObject({ status, code, detail: expect.stringContaining(mention) });
  expect([answer.status, answer.type.split(';')[0]]).toEqual([status, 'application/problem+json']);
}

/** Waits until the run's step with this number, from 1, is being done. */
export const untilStep = (product: Product, run: { id: string }, order = 1) =>
  until(`step ${order}`, async () => (await product.get(`/runs/${run.id}`)).steps[order - 1].status === 'running');

export const statusesOf = (product: Product, runs: { id: string }[]) =>
  Promise.all(runs.map(async (run) => (await product.ended(run)).status));

const READ_JUNIT = `
import json, sys, xml.etree.ElementTree as tree
print(json.dumps([
  dict(suite.attrib, cases=[[child.tag for child in case if child.tag != 'system-out'] for case in suite.iter('testcase')])
  for suite in tree.parse(sys.stdin.buffer).iter('testsuite')]))`;

/** The suites, as a real XML parser reads them. */
export const readJunit = (xml: string) =>
  JSON.parse(execFileSync('/usr/bin/python3', ['-c', READ_JUNIT], { input: xml, encoding: 'utf8' }));
