import { createHash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { makeHome, readHomeFile, writeHomeFile } from '@reprise/daemon/config/home';
import { isEnded } from '@reprise/daemon/features/runs/steps';
import { paramFault } from '@reprise/engine/replay/plan';
import type { Run, RunErrorCode, Task } from '@reprise/schema';
import { counted, duration, note, paintStatus, plain } from '../../terminal/output.ts';
import type { Session } from './context.ts';
import { askForParams, givenParams, requestOf } from './options.ts';
import { type Row, readSheet, type Sheet } from './rows.ts';

/** After these, the next row would fare no better, or a person wants it to stop. */
const STOPPERS: (RunErrorCode | undefined)[] = ['cancelled', 'stopped_by_person', 'desktop_locked', 'not_taken'];

/**
 * One pass over a file. The daemon knows which rows are done, by their idempotency keys; this only remembers how the
 * keys begin, so it cannot fall behind what was really done.
 */
interface Batch {
  id: string;
  finished: boolean;
  /** By row, for those that were tried more than once. */
  retries: Record<string, number>;
}

const hashOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);

function openBatch({ client, task, options }: Session, file: string) {
  const dir = join(client.home, 'batches');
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

function loadSheet(file: string, task: Task, given: string[]): Sheet {
  const declared = Object.entries(task.params ?? {});
  if (!declared.length) throw new Error(`"${task.name}" has no parameters for the rows of ${file} to fill`);
  try {
    const sheet = readSheet(
      readFileSync(file),
      declared.map(([name]) => name),
    );
    if (!sheet.rows.length) throw new Error('it has a header and no rows');
    const lacking = declared.filter(([name, { secret }]) => !secret && ![...sheet.columns, ...given].includes(name));
    const [others, missing] = [
      sheet.others.map((it) => `"${it}"`).join(', '),
      lacking.map(([name]) => name).join(', '),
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

const openValues = ({ params = {} }: Task, { values }: Row) =>
  Object.entries(values).filter(([name]) => !params[name]?.secret);

/** A row is known by its values and not by its place, so rows may be added, removed or sorted before a resume. */
function identify(task: Task, rows: Row[]): (Row & { key: string })[] {
  const seen = new Map<string, number>();
  return rows.map((row) => {
    const hash = hashOf(openValues(task, row).sort());
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    return { ...row, key: `${hash}-${seen.get(hash)}` };
  });
}

function report(task: Task, row: Row, { status, durationMs, error }: Run, earlier: boolean): void {
  const values = openValues(task, row).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  const time = earlier ? 'earlier' : duration(durationMs);
  console.log(
    `line ${`${row.line}`.padEnd(5)} ${paintStatus(status, status.padEnd(11))} ${time.padStart(7)}  ${plain(values.join(' '))}`,
  );
  if (error) console.log(`           ${plain(`${error.code}: ${error.message}`)}`);
}

/** Resolves with whether every row was reached. */
export async function playEach(session: Session): Promise<boolean> {
  const { client, task, options, player, played } = session;
  const file = options.each ?? '';
  const given = givenParams(task, options, client.env);
  const { rows, columns } = loadSheet(file, task, Object.keys(given));
  const { batch, save } = openBatch(session, file);
  const shared = { ...given, ...(await askForParams(task, [...Object.keys(given), ...columns])) };
  const defaults = Object.fromEntries(Object.entries(task.params ?? {}).map(([name, it]) => [name, it.default ?? '']));
  for (const { line, values } of rows) {
    const fault = paramFault(task, { ...defaults, ...shared, ...values });
    if (fault) throw new Error(`${file}: line ${line}: ${fault}`);
  }
  batch.finished = false;
  save();

  async function start(row: Row & { key: string }): Promise<Run> {
    const retries = batch.retries[row.key] ?? 0;
    const request = { ...requestOf(options), params: { ...shared, ...row.values } };
    const run = await player.start(request, `${hashOf(batch.id)}-${row.key}-${retries}`);
    const untouched =
      !run.startedAt || (run.error?.code === 'desktop_locked' && !run.steps.some((it) => it.status === 'passed'));
    if (!isEnded(run.status) || run.status === 'passed' || !(untouched || options.retryFailed)) return run;
    batch.retries[row.key] = retries + 1;
    save();
    return start(row);
  }

  for (const row of identify(task, rows)) {
    if (player.stopped) break;
    const started = await start(row);
    const earlier = isEnded(started.status);
    const run = earlier ? started : await player.follow(started);
    played.push({ run, name: `${task.name} (line ${row.line})` });
    if (!options.json) report(task, row, run, earlier);
    if (!earlier && run.status !== 'passed' && (options.bail || STOPPERS.includes(run.error?.code))) break;
  }

  batch.finished = played.length === rows.length && !STOPPERS.includes(played.at(-1)?.run.error?.code);
  save();
  const passed = played.filter(({ run }) => run.status === 'passed').length;
  const advice = batch.finished ? ' --retry-failed tries the others again.' : ' --resume goes on from here.';
  note(`${passed} of ${counted(rows.length, 'row')} passed.${passed < rows.length ? advice : ''}`);
  return played.length === rows.length;
}
