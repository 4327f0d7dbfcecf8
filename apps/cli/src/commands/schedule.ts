import { UnreachableError } from '@reprise/client';
import type { Task } from '@reprise/schema';
import { connect } from '../connection.ts';
import { isEnabled, readSchedules, removeSchedule, unitOf, writeSchedule } from '../systemd/schedules.ts';
import { nextTimeOf, systemctl, tryCommand } from '../systemd/systemctl.ts';
import { writeUnits } from '../systemd/units.ts';
import { type JsonOption, localTime, note, printJson, printTable, shellQuoted, warn } from '../terminal/output.ts';

interface ScheduleOptions extends JsonOption {
  start: boolean;
  param?: Record<string, string>;
}

/** The timers are on this machine, so they can be listed while the daemon, which has the names, is down. */
async function taskNames(): Promise<Map<string, string>> {
  try {
    return new Map((await connect().client.tasks.listAll()).map(({ id, name }) => [id, name]));
  } catch (error) {
    if (!(error instanceof UnreachableError)) throw error;
    warn(`Tasks are shown by their ids. ${error.message}`);
    return new Map();
  }
}

async function list(only: string | undefined, { json }: JsonOption): Promise<void> {
  const onlyId = only === undefined ? undefined : await idOf(only);
  const schedules = readSchedules().filter(({ taskId }) => onlyId === undefined || taskId === onlyId);
  const names = schedules.length ? await taskNames() : undefined;
  const items = schedules.map((it) => ({
    ...it,
    taskName: names?.get(it.taskId) ?? null,
    enabled: isEnabled(it.taskId),
    next: nextTimeOf(it.when),
  }));
  if (json) return printJson(items);
  if (!items.length) return note('Nothing is scheduled.');
  printTable(
    ['TASK', 'WHEN', 'NEXT', 'PARAMETERS'],
    items.map(({ taskId, taskName, when, enabled, next, params }) => [
      taskName ?? taskId,
      when,
      enabled ? (next ? localTime(next) : 'never') : 'not enabled',
      Object.entries(params)
        .map(([name, value]) => `${name}=${shellQuoted(value)}`)
        .join(' '),
    ]),
  );
}

/** The id in a schedule needs no daemon, and still counts when its task was deleted. */
async function idOf(task: string): Promise<string> {
  return readSchedules().some(({ taskId }) => taskId === task) ? task : (await connect().client.tasks.get(task)).id;
}

async function unschedule(task: string, { start }: ScheduleOptions): Promise<void> {
  const id = await idOf(task);
  if (start) systemctl('disable', '--now', unitOf(id, 'timer'));
  removeSchedule(id);
  note(`"${task}" has no timer now.`);
}

function checkParams({ id, params: declared = {} }: Task, given: Record<string, string>): void {
  const byVariable = `set REPRISE_PARAM_NAME with \`systemctl --user edit ${unitOf(id, 'service')}\``;
  for (const name of Object.keys(given)) {
    if (!Object.hasOwn(declared, name))
      throw new Error(`The task has no parameter "${name}". It has: ${Object.keys(declared).join(', ') || 'none'}`);
    if (declared[name]?.secret)
      throw new Error(`${name} is secret, and --param would show it to every user. Store it, or ${byVariable}`);
  }
  const missing = Object.entries(declared)
    .filter(([name, param]) => param.default === undefined && !('from' in param) && !Object.hasOwn(given, name))
    .map(([name]) => name);
  if (missing.length) warn(`It needs ${missing.join(', ')}: pass --param NAME=VALUE or, for a secret, ${byVariable}`);
}

async function add(name: string, when: string, { start, param: params = {} }: ScheduleOptions): Promise<void> {
  const task = await connect().client.tasks.get(name);
  const fault = tryCommand('systemd-analyze', 'calendar', '--', when);
  if (fault !== undefined || when.includes('\n')) throw new Error(`"${when}" is no calendar time: ${fault ?? ''}`);
  checkParams(task, params);
  writeUnits();
  writeSchedule({ taskId: task.id, when, params });
  const timer = unitOf(task.id, 'timer');
  if (!start) return note(`Start the timer with: systemctl --user enable --now ${timer}`);
  systemctl('daemon-reload');
  systemctl('enable', timer);
  systemctl('restart', timer);
  note(`"${task.name}" runs at ${when}. Its log: journalctl --user -u ${unitOf(task.id, 'service')}`);
}

export function schedule(task: string | undefined, when: string | undefined, options: ScheduleOptions): Promise<void> {
  if (options.param && (when === undefined || when === 'never'))
    throw new Error('--param needs a task and a time, such as "Mon..Fri 07:30"');
  if (task === undefined || when === undefined) return list(task, options);
  return when === 'never' ? unschedule(task, options) : add(task, when, options);
}
