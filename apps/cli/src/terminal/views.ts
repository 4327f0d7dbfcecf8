// Tasks and runs as the terminal shows them.
import type { Run, Step, StepResult, TaskDraft, Usage } from '@reprise/schema';
import { depthOf } from '@reprise/schema/results';
import { counted, duration, paint, paintStatus, printable } from './output.ts';

const LONGEST_OUTPUT = 2000;

/** A line for each step, with those that it holds set in below it. */
export function listSteps(steps: Step[], first = 1, indent = ''): string[] {
  return steps.flatMap((step, i) => [
    `${indent}${String(first + i).padStart(4)}. ${printable(step.description ?? step.action)}${step.optional ? ' (optional)' : ''}`,
    ...(step.note ? [`${indent}      ${paint('dim', printable(step.note))}`] : []),
    ...('steps' in step ? listSteps(step.steps, 1, `${indent}   `) : []),
    ...(step.action === 'if' && step.else ? [`${indent}      Else`, ...listSteps(step.else, 1, `${indent}   `)] : []),
  ]);
}

export function describeTask({
  name,
  description,
  successCriteria,
  params = {},
  steps,
  finally: cleanUp,
  artifacts,
}: TaskDraft): string {
  const parameters = Object.entries(params).map(([key, { default: value, secret, from, file, description }]) => {
    const kind = secret
      ? `(secret${from ? `, stored as ${from}` : ''})`
      : value === undefined
        ? `(required${file ? ', a file' : ''})`
        : `= ${JSON.stringify(value)}`;
    return `  ${key} ${printable(kind)}${description ? `  ${paint('dim', printable(description))}` : ''}`;
  });
  return [
    paint('bold', printable(name)),
    ...(description ? [printable(description)] : []),
    ...(successCriteria ? [`Succeeds when: ${printable(successCriteria)}`] : []),
    ...(parameters.length ? ['', 'Parameters', ...parameters] : []),
    '',
    'Steps',
    ...listSteps(steps),
    ...(cleanUp ? ['', 'Finally', ...listSteps(cleanUp)] : []),
    ...(artifacts ? ['', `Gives back: ${printable(artifacts.join(', '))}`] : []),
  ].join('\n');
}

type StepRow = Pick<StepResult, 'order' | 'description' | 'status'> & Partial<StepResult>;

const columns = (order: string, status: string, time: string, locator: string, step: string) =>
  `${order.padStart(4)}  ${status}  ${time.padStart(7)}  ${locator.padEnd(10)}  ${step}`;

export const stepHeader = (): string => paint('dim', columns('#', 'STATUS   ', 'TIME', 'LOCATOR', 'STEP'));

/** The path of an inner step is too long for the first column, so it stands before its words. */
export const stepRow = ({
  order,
  path = `${order}`,
  status,
  durationMs = null,
  locator,
  description,
}: StepRow): string =>
  columns(
    path === `${order}` ? path : '',
    paintStatus(status, status.padEnd(9)),
    duration(durationMs),
    locator ?? '',
    (path === `${order}` ? '' : `${'  '.repeat(depthOf({ order, path }))}${paint('dim', path)} `) +
      printable(description),
  );

const indented = (lines: string[]): string[] => lines.map((line) => paint('dim', `        ${printable(line)}`));

/** The lines below a step's row: the end of its log, what the locators saw instead, and where its target was. */
export function stepDetails({ log, box, candidates = [] }: StepResult): string[] {
  const seen = candidates.map(({ locator, role, name, near }) =>
    [`${locator} saw`, role, name && `"${name}"`, near && `near "${near}"`].filter(Boolean).join(' '),
  );
  const position = box ? [`the target is at ${box.x},${box.y} and measures ${box.width}x${box.height}`] : [];
  return indented([...log.slice(-20), ...seen, ...position]);
}

/** A table may have thousands of rows. `--json` has them all. */
function shortened(value: Run['outputs'][string]): string {
  const json = JSON.stringify(value);
  return Array.isArray(value) && json.length > LONGEST_OUTPUT
    ? `${json.slice(0, LONGEST_OUTPUT)}… (${value.length} items)`
    : json;
}

export function runSummary({
  id,
  status,
  durationMs,
  steps,
  error,
  outputs,
  artifacts = [],
  proof,
  warnings,
  usage,
  options,
}: Run): string {
  const passed = steps.filter((step) => step.status === 'passed').length;
  const facts = [
    options.dryRun ? 'a dry run, so nothing was sent' : `${passed} of ${counted(steps.length, 'step')}`,
    duration(durationMs),
    status === 'passed' && !options.dryRun && `proof: ${proof}`,
    usage && describeUsage(usage),
    `run ${id}`,
  ];
  return [
    ...Object.entries(outputs).map(([name, value]) => `${name} = ${printable(shortened(value))}`),
    ...artifacts.map(({ name, size }) => printable(`file: ${name} (${size} bytes)`)),
    ...warnings.map((warning) => printable(`warning: ${warning}`)),
    ...(error ? error.message.split('\n').map((line, i) => printable(i ? line : `${error.code}: ${line}`)) : []),
    `${paintStatus(status)}: ${facts.filter(Boolean).join(', ')}`,
  ].join('\n');
}

export function describeRun(run: Run): string {
  const rows = run.steps.flatMap((step) => [stepRow(step), ...(step.status === 'failed' ? stepDetails(step) : [])]);
  return [paint('bold', printable(run.taskName)), stepHeader(), ...rows, runSummary(run)].join('\n');
}

export const describeUsage = ({ inputTokens, outputTokens, costUsd }: Usage): string =>
  `Claude: ${inputTokens} tokens in, ${outputTokens} out${costUsd === null ? '' : `, $${costUsd.toFixed(4)}`}`;

const DIFF_COLOURS: Record<string, 'green' | 'red' | 'dim'> = { '+': 'green', '-': 'red', '@': 'dim' };

export const describeDiff = (diff: string): string =>
  diff
    .split('\n')
    .map((line) => paint(DIFF_COLOURS[line.charAt(0)], printable(line)))
    .join('\n');
