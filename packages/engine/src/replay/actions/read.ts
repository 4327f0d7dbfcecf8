import { readFile, stat } from 'node:fs/promises';
import { LIMITS, READ_SUBJECTS, type ReadSubjectName, type StepOf, type Value } from '@reprise/schema';
import { Failure } from '../../failure.ts';
import type { Progress } from '../../progress.ts';
import { describeTarget } from '../../target/describe.ts';
import { textOf } from '../../text/liquid.ts';
import { pathOfFile } from '../checks/file.ts';
import { describeSubject, isOffScreen } from '../checks/table.ts';
import { findTarget } from '../find-target.ts';
import { readFound } from '../read-text.ts';
import { readyWindow } from '../ready-window.ts';
import { parseAs, rowsOf } from '../sources/format.ts';
import { isRepeatable, request } from '../sources/http.ts';
import { query } from '../sources/sql.ts';
import { readScreenTable } from '../tables/read.ts';
import type { Action, ActionResult, StepCall } from './action.ts';

type Read = StepOf<'read'>;
/** Without a value, nothing was read. */
type Reader<Subject> = (
  progress: Progress,
  subject: Subject,
  call: StepCall<Read>,
) => Promise<ActionResult & { value?: Value }>;

const parsed = ({ run, step }: StepCall<Read>, content: Buffer | string) =>
  parseAs(step.format, content, describeSubject(step), run.secrets);

async function bytesOfFile(path: string): Promise<Buffer> {
  const refuse = ({ code }: NodeJS.ErrnoException): never => {
    throw new Failure('read_failed', `${path} ${code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`}`);
  };
  const facts = await stat(path).catch(refuse);
  if (!facts.isFile()) throw new Failure('read_failed', `${path} is not a file`);
  if (facts.size > LIMITS.readBytes)
    throw new Failure('limit_exceeded', `${path} is larger than the ${LIMITS.readBytes / 2 ** 20} MB that can be read`);
  return readFile(path).catch(refuse);
}

const READERS: { [Name in ReadSubjectName]: Reader<NonNullable<Read[Name]>> } = {
  async target(progress, target, call) {
    const { run, step, written } = call;
    if (step.format === 'table') return { proof: 'state', value: await readScreenTable(progress, call, target) };
    const { found } = await findTarget(progress, run, {
      target,
      window: step.window,
      written: written.target,
      reading: true,
    });
    const text = await readFound(progress, run, found);
    if (text.kind !== 'present') {
      const reason = text.kind === 'unknown' ? text.reason : 'it has just gone';
      throw new Failure('expectation_failed', `Nothing can be read from ${describeTarget(target)}: ${reason}`);
    }
    return { proof: found.control ? 'state' : 'screen', found, value: await parsed(call, text.value) };
  },
  window: async (progress, window, call) => ({
    proof: 'window',
    value: await parsed(call, (await readyWindow(progress, call.run, window)).title),
  }),
  file: async (_, file, call) => ({
    proof: 'state',
    value: await parsed(call, await bytesOfFile(pathOfFile(call.run, file))),
  }),
  value: async (_, text, call) => ({ proof: 'none', value: await parsed(call, text) }),
  async http(progress, http, call) {
    if (call.run.options.dryRun && !isRepeatable(http)) return { proof: 'none' };
    return {
      proof: 'http',
      value: await parsed(call, await request(progress, call.written.http ?? http, call.run.scope)),
    };
  },
  async sql(progress, sql, call) {
    const isTable = call.step.format === 'table';
    const { columns, rows } = await query(progress, call.run, call.written.sql ?? sql, isTable);
    if (isTable) return { proof: 'sql', value: rowsOf(columns, rows) };
    if (!rows[0]) throw new Failure('read_failed', `There is no row in ${describeSubject(call.step)}`);
    return { proof: 'sql', value: await parsed(call, textOf(rows[0][0] ?? null)) };
  },
};

export const readAction: Action<Read> = {
  kind: 'passive',
  worksWhileLocked: isOffScreen,
  describe: (step) =>
    `Read ${step.format === 'table' && step.target ? describeTable(step) : describeSubject(step)} as ${step.as}`,
  async perform(progress, call) {
    const { run, step } = call;
    const name = READ_SUBJECTS.find((it) => it !== 'window' && step[it] !== undefined) ?? 'window';
    const { value, ...result } = await (READERS[name] as Reader<unknown>)(progress, step[name], call);
    if (value === undefined) return result;
    if (Array.isArray(value)) progress.log(`It has ${value.length} ${value.length === 1 ? 'row' : 'rows'}`);
    run.keep(step.as, value, call.written);
    return result;
  },
};

function describeTable({ target: { column, ...target } = {} }: Read): string {
  return `${describeTarget({ role: 'table', ...target })}${column ? ` with the column "${column}"` : ''}`;
}
