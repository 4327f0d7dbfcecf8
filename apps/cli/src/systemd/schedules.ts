// A task's schedule is two drop-ins: the time for its timer, and the parameters for its service.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { addAssignment } from '../terminal/arguments.ts';
import { execStart, UNITS_FOLDER } from './units.ts';
import { wordsOfCommand } from './words.ts';

const PARAM_FLAG = '--param=';

export interface Schedule {
  taskId: string;
  when: string;
  params: Record<string, string>;
}

export const unitOf = (taskId: string, type: 'timer' | 'service'): string => `reprise-task@${taskId}.${type}`;

const dropInOf = (taskId: string, type: 'timer' | 'service'): string =>
  join(UNITS_FOLDER, `${unitOf(taskId, type)}.d`, 'schedule.conf');

export const isEnabled = (taskId: string): boolean =>
  existsSync(join(UNITS_FOLDER, 'timers.target.wants', unitOf(taskId, 'timer')));

function writeDropIn(file: string, lines: string[]): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${lines.join('\n')}\n`, { mode: 0o644 });
}

/** The person's own drop-ins in the same folder stay. */
function removeDropIn(file: string): void {
  rmSync(file, { force: true });
  if (existsSync(dirname(file)) && !readdirSync(dirname(file)).length) rmSync(dirname(file), { recursive: true });
}

function lastValueIn(file: string, key: string): string {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  return lines.findLast((line) => line.startsWith(`${key}=`))?.slice(key.length + 1) ?? '';
}

/** Parameters go on the command line, because systemd takes only ASCII in the name of a variable. */
export function writeSchedule({ taskId, when, params }: Schedule): void {
  writeDropIn(dropInOf(taskId, 'timer'), ['[Timer]', 'OnCalendar=', `OnCalendar=${when}`]);
  const flags = Object.entries(params).map(([name, value]) => `${PARAM_FLAG}${name}=${value}`);
  const service = dropInOf(taskId, 'service');
  if (flags.length) writeDropIn(service, ['[Service]', 'ExecStart=', execStart('play', ...flags, '--', taskId)]);
  else removeDropIn(service);
}

export function removeSchedule(taskId: string): void {
  removeDropIn(dropInOf(taskId, 'timer'));
  removeDropIn(dropInOf(taskId, 'service'));
}

export function readSchedules(): Schedule[] {
  return (existsSync(UNITS_FOLDER) ? readdirSync(UNITS_FOLDER) : [])
    .flatMap((name) => /^reprise-task@(.+)\.timer\.d$/.exec(name)?.[1] ?? [])
    .map((taskId) => ({
      taskId,
      when: lastValueIn(dropInOf(taskId, 'timer'), 'OnCalendar'),
      params: wordsOfCommand(lastValueIn(dropInOf(taskId, 'service'), 'ExecStart'))
        .filter((word) => word.startsWith(PARAM_FLAG))
        .reduce<Schedule['params']>((params, word) => addAssignment(word.slice(PARAM_FLAG.length), params), {}),
    }))
    .filter(({ when }) => when);
}
