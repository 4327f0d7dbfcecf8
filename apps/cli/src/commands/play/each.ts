import { createHash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { hasEnded } from '@reprise/client';
import { makeHome, readHomeFile, writeHomeFile } from '@reprise/daemon/config/home';
import { paramFault } from '@reprise/engine/replay/typing-faults';
import type { Run, RunErrorCode } from '@reprise/schema';
import { counted, duration, note, paintStatus, printable } from '../../terminal/output.ts';
import type { PlayContext, PlayedTask as Task } from './context.ts';
import { filesAmong, withUploads } from './files.ts';
import { askForParams, givenParams, requestOf } from './options.ts';
import { type Row, readSheet, type Sheet } from './rows.ts';

/** These errors end the pass, because the next row would fail in the same way or a person wants it to stop. */
const STOPPING_ERRORS: (RunErrorCode | undefined)[] = ['cancelled', 'stopped_by_person', 'desktop_locked', 'not_taken'];

/**
 * What is saved of one pass over a file. It does not list the rows that are done, because a crash could leave such a
 * list behind the truth. Each row's idempotency key is made from `id`, so the daemon knows which rows have had a run.
 */
interface Batch {
  id: string;
  finished: boolean;
  /** How often a row was tried again, by the row's key. Each try needs an idempotency key of its own. */
  retries: Record<string, number>;
}

const hashOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);

function openBatch({ connection, task, options }: PlayContext, file: string) {
  const dir = join(connection.home, 'batches');
  const name = hashOf([task.id, options.idempotencyKey ?? resolve(file)]);
  const earlier: Batch | null = JSON.parse(readHomeFile(dir, name) ?? 'null');
  const resume = options.resume || options.idempotencyKey;
  if (earlier && !earlier.finished && !resume && !options.restart) {
    throw new Error(
      `An earlier pass over ${file} did not finish. --resume goes on with it; --restart does every row again`,
    );
  }
  if (options.resume && !earlier && !options.idempotencyKey)
    throw new Error(`There is no earlier pass over ${file} to resume`);
  const batch = (resume && earlier) || { id: options.idempotencyKey ?? randomUUID(), finished: false, retries: {} };
  const save = () => {
    makeHome(dir);
    writeHomeFile(dir, name, JSON.stringify(batch));
  };
  return { batch, save };
}

async function loadSheet(file: string, task: Task, given: string[]): Promise<Sheet> {
  const declared = Object.entries(task.params ?? {});
  if (!declared.length) throw new Error(`"${task.name}" has no parameters for the rows of ${file} to fill`);
  try {
    const sheet = await readSheet(
      readFileSync(file),
      declared.map(([name]) => name),
    );
    if (!sheet.rows.length) throw new Error('it has a header and no rows');
    const withoutColumn = declared.filter(
      ([name, { secret }]) => !secret && ![...sheet.columns, ...given].includes(name),
    );
    const [others, missing] = [
      sheet.otherHeaders.map((it) => `"${it}"`).join(', '),
      withoutColumn.map(([name]) => name).join(', '),
    ];
    // A misspelt header must not make every row use a default.
    if (others && missing)
      throw new Error(`it has no column for ${missing}, and ${others} names no parameter. Rename it, or pass --param`);
    if (others) note(`Leaving out the columns that name no parameter: ${others}`);
    if (missing) note(`There is no column for ${missing}, so all rows get the same value`);
    return sheet;
  } catch (error) {
    throw new Error(`${file}: ${(error as Error).message}`);
  }
}

const nonSecretValues = ({ params = {} }: Task, { values }: Row) =>
  Object.entries(values).filter(([name]) => !params[name]?.secret);

/** A row's key is made from its values and not its line, so rows may be added, removed or sorted before a resume. */
function withKeys(task: Task, rows: Row[]): (Row & { key: string })[] {
  const seen = new Map<string, number>();
  return rows.map((row) => {
    const hash = hashOf(nonSecretValues(task, row).sort());
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    return { ...row, key: `${hash}-${seen.get(hash)}` };
  });
}

function printRowResult(task: Task, row: Row, { status, durationMs, error }: Run, earlier: boolean): void {
  const values = nonSecretValues(task, row).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  const time = earlier ? 'earlier' : duration(durationMs);
  console.log(
    `line ${`${row.line}`.padEnd(5)} ${paintStatus(status, status.padEnd(11))} ${time.padStart(7)}  ${printable(values.join(' '))}`,
  );
  if (error) console.log(`           ${printable(`${error.code}: ${error.message}`)}`);
}

/** Resolves with whether every row was reached. */
export async function playEach(context: PlayContext): Promise<boolean> {
  const { connection, task, options, runner, played } = context;
  const file = options.each ?? '';
  const given = givenParams(task, options, connection.env);
  const { rows, columns } = await loadSheet(file, task, Object.keys(given));
  const { batch, save } = openBatch(context, file);
  const shared = await withUploads(connection.client, task, {
    ...given,
    ...(await askForParams(task, [...Object.keys(given), ...columns])),
  });
  const defaults = Object.fromEntries(Object.entries(task.params ?? {}).map(([name, it]) => [name, it.default ?? '']));
  for (const { line, values } of rows) {
    const lack = await filesAmong(task, values, dirname(file)).then(
      () => undefined,
      (error: Error) => error.message,
    );
    const fault = lack ?? paramFault(task, { ...defaults, ...shared, ...values });
    if (fault) throw new Error(`${file}: line ${line}: ${fault}`);
  }
  batch.finished = false;
  save();

  /** The row's run: the earlier one if the row has had one, unless that did nothing or is to be tried again. */
  async function start(row: Row & { key: string }): Promise<Run> {
    const retries = batch.retries[row.key] ?? 0;
    const request = {
      ...requestOf(options),
      params: { ...shared, ...(await withUploads(connection.client, task, row.values, dirname(file))) },
    };
    const run = await runner.start(task.id, request, `${hashOf(batch.id)}-${row.key}-${retries}`);
    const didNothing =
      !run.startedAt || (run.error?.code === 'desktop_locked' && !run.steps.some((it) => it.status === 'passed'));
    if (!hasEnded(run) || run.status === 'passed' || !(didNothing || options.retryFailed)) return run;
    batch.retries[row.key] = retries + 1;
    save();
    return start(row);
  }

  for (const row of withKeys(task, rows)) {
    if (runner.stopped) break;
    const started = await start(row);
    const earlier = hasEnded(started);
    const run = earlier ? started : await runner.follow(started);
    played.push({ run, name: `${task.name} (line ${row.line})` });
    if (!options.json) printRowResult(task, row, run, earlier);
    if (!earlier && run.status !== 'passed' && (options.bail || STOPPING_ERRORS.includes(run.error?.code))) break;
  }

  batch.finished = played.length === rows.length && !STOPPING_ERRORS.includes(played.at(-1)?.run.error?.code);
  save();
  const passed = played.filter(({ run }) => run.status === 'passed').length;
  const advice = batch.finished ? ' --retry-failed tries the others again.' : ' --resume goes on from here.';
  note(`${passed} of ${counted(rows.length, 'row')} passed.${passed < rows.length ? advice : ''}`);
  return played.length === rows.length;
}
