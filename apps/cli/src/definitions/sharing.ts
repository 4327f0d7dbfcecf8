import type { Command } from 'commander';

export function defineSharingCommands(program: Command): void {
  program
    .command('export')
    .description('write a task with its images as one file, or several into a folder')
    .argument('[tasks...]', 'their names or ids')
    .option('--all', 'every task')
    .option('-o, --output <path>', 'a file or a folder (default: the standard output); NAME.yaml gives the short form')
    .option('--yaml', 'write the short form into the folder')
    .action(async (tasks, options) => (await import('../commands/export.ts')).exportTasks(tasks, options));

  program
    .command('import')
    .description('add the task of a file, or a folder of them, after showing the commands that it would start')
    .argument('<path>', 'a file or a folder')
    .option('-n, --name <name>', 'give the task another name')
    .option('--replace', 'make a new version of a task that has the same name')
    .option('-y, --yes', 'ask nothing')
    .action(async (path, options) => (await import('../commands/import.ts')).importTasks(path, options));
}
