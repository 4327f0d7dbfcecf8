import type { Command } from 'commander';
import { parseCount, TASK_HELP } from '../terminal/arguments.ts';

export function defineVersionCommands(program: Command): void {
  program
    .command('edit')
    .description('open a task as YAML in $VISUAL or $EDITOR')
    .argument('<task>', TASK_HELP)
    .action(async (task) => (await import('../commands/edit.ts')).edit(task));

  program
    .command('history')
    .description("list a task's versions")
    .argument('<task>', TASK_HELP)
    .option('--diff', 'show what each one changed')
    .option('--json', 'print JSON')
    .action(async (task, options) => (await import('../commands/versions.ts')).history(task, options));

  program
    .command('rollback')
    .description('make a new version of a task that is the same as an earlier one')
    .argument('<task>', TASK_HELP)
    .argument('[version]', 'its number (default: the one before)', parseCount)
    .action(async (task, version) => (await import('../commands/versions.ts')).rollBack(task, version));

  program
    .command('proposals')
    .description('show the repairs and scripts that wait for approval')
    .argument('[task]', TASK_HELP)
    .option('--all', 'also those that are decided')
    .option('--json', 'print JSON')
    .action(async (task, options) => (await import('../commands/proposals.ts')).listProposals(task, options));

  for (const verb of ['approve', 'reject'] as const) {
    program
      .command(verb)
      .description(`${verb} a proposal`)
      .argument('<proposal>', 'its id')
      .action(async (id) => (await import('../commands/proposals.ts'))[verb](id));
  }
}
