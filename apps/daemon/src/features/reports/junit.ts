import { isInside, pathOf, type Run, type RunError, type StepResult } from '@reprise/schema';

/** Characters that XML 1.0 cannot hold in any form. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const escapeXml = (text: string): string =>
  text.replace(FORBIDDEN, '\ufffd').replace(/[&<>"\r]/g, (char) => `&#${char.charCodeAt(0)};`);

function element(name: string, attributes: Record<string, string | number>, ...children: string[]): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${escapeXml(String(value)).replace(/[\n\t]/g, (char) => `&#${char.charCodeAt(0)};`)}"`,
  );
  return `<${name}${pairs.join('')}>${children.join('')}</${name}>\n`;
}

const seconds = (ms: number | null): string => ((ms ?? 0) / 1000).toFixed(3);

const errorElement = (kind: 'failure' | 'error', { code, message }: RunError): string =>
  element(kind, { type: code, message }, escapeXml(message));

function verdictOf(step: StepResult): string {
  if (step.status === 'passed') return '';
  if (step.status !== 'failed') return element('skipped', { message: step.status });
  return errorElement('failure', step.error ?? { code: 'internal', message: 'The step failed' });
}

function suiteOf(run: Run, name: string): string {
  const testCase = (title: string, ms: number | null, ...children: string[]) =>
    element('testcase', { classname: name, name: title, time: seconds(ms) }, ...children);
  // A step that fails inside a loop is one failure, and not one more for each step around it.
  const failed = run.steps.filter(({ status }) => status === 'failed');
  const steps = run.steps.filter((step) => step.status !== 'failed' || !failed.some((inner) => isInside(inner, step)));
  const cases = steps.map((step) => {
    const log = step.log.length ? element('system-out', {}, escapeXml(step.log.join('\n'))) : '';
    return testCase(`${pathOf(step)}. ${step.description}`, step.durationMs, verdictOf(step), log);
  });
  const failures = steps.filter(({ status }) => status === 'failed').length;
  const skipped = steps.filter(({ status }) => status !== 'failed' && status !== 'passed').length;
  // A run that did not pass must never read as green, also when no step of it failed.
  const errors = run.status !== 'passed' && !failures ? 1 : 0;
  if (errors) {
    cases.push(
      testCase(
        'The run',
        0,
        errorElement('error', run.error ?? { code: 'internal', message: `The run is ${run.status}` }),
      ),
    );
  }
  const facts = Object.entries({ run: run.id, status: run.status, version: run.taskVersion, proof: run.proof });
  const properties = element(
    'properties',
    {},
    ...facts.map(([key, value]) => element('property', { name: key, value })),
  );
  const counts = { tests: cases.length, failures, errors, skipped, time: seconds(run.durationMs) };
  const origin = { timestamp: (run.startedAt ?? run.createdAt).slice(0, 19), hostname: run.desktop ?? '' };
  return element('testsuite', { name, ...counts, ...origin }, '\n', properties, ...cases);
}

/** What was asked for, and has no run. */
export interface NotStarted {
  name: string;
  reason: string;
}

const suiteOfNotStarted = ({ name, reason }: NotStarted): string =>
  element(
    'testsuite',
    { name, tests: 1, failures: 0, errors: 1, skipped: 0 },
    '\n',
    element('testcase', { classname: name, name: 'The run' }, element('error', { message: reason }, escapeXml(reason))),
  );

/** A suite for each run, named after its task unless it is given a name, with a case for each step. */
export function toJunit(played: { run: Run; name?: string }[], notStarted: NotStarted[] = []): string {
  const suites = [
    ...played.map(({ run, name }) => suiteOf(run, name ?? run.taskName)),
    ...notStarted.map(suiteOfNotStarted),
  ];
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', {}, '\n', ...suites)}`;
}
