import type { Command } from 'commander';
import { parseCount, TASK_HELP } from '../terminal/arguments.ts';

export function defineListingCommands(program: Command): void {
  program
    .command('list')
    .description('list the tasks')
    .option('--json', 'print JSON')
    .action(async (options) => (await import('../commands/tasks.ts')).listTasks(options));

  program
    .command('show')
    .description("show a task's parameters and steps, or what a run did")
    .argument('<task>', `${TASK_HELP}, or a run's id`)
    .option('--json', 'print JSON')
    .option('--yaml', 'print the task as YAML')
    .action(async (task, options) => (await import('../commands/tasks.ts')).show(task, options));

  program
    .command('delete')
    .description('delete a task with its versions, or a run')
    .argument('<task>', `${TASK_HELP}, or a run's id`)
    .option('-y, --yes', 'do not ask first on a terminal')
    .action(async (task, options) => (await import('../commands/tasks.ts')).deleteTaskOrRun(task, options));

  program
    .command('runs')
    .description('list the newest runs')
    .argument('[task]', TASK_HELP)
    .option('--status <status>', 'only those with this status')
    .option('-n, --limit <count>', 'how many', parseCount, 20)
    .option('--json', 'print JSON')
    .action(async (task, options) => (await import('../commands/runs.ts')).listRuns(task, options));
}
