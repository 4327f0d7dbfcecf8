import type { Command } from 'commander';
import { addAssignment, TASK_HELP } from '../terminal/arguments.ts';

export function defineServiceCommands(program: Command): void {
  const service = program.command('service').description('run Reprise under systemd, as this user');

  service
    .command('install')
    .description('put the units in place, and start the daemon')
    .option('--headless', 'on a virtual desktop, with no one logged in')
    .option('--no-start', 'only write the units')
    .action(async (options) => (await import('../commands/service.ts')).install(options));

  service
    .command('schedule')
    .description('run a task on a timer or, without a time, list what is scheduled')
    .argument('[task]', TASK_HELP)
    .argument('[when]', 'a systemd calendar time, such as "Mon..Fri 07:30", or "never"')
    .option('-p, --param <name=value>', 'a parameter of each run (repeatable), but no secret one', addAssignment)
    .option('--no-start', 'only write the timer')
    .option('--json', 'print the list as JSON')
    .action(async (task, when, options) => (await import('../commands/schedule.ts')).schedule(task, when, options));

  service
    .command('uninstall')
    .description('stop the daemon and the timers, and remove the units; tasks and runs stay')
    .action(async () => (await import('../commands/service.ts')).uninstall());
}
