import type { Command } from 'commander';

export function defineBackupCommands(program: Command): void {
  program
    .command('backup')
    .description("write all that this machine's daemon stores into one file; the daemon may go on running")
    .argument('<file>', 'a tar file, compressed if its name ends in .gz')
    .action(async (file) => (await import('../commands/backup.ts')).backUpHome(file));

  program
    .command('restore')
    .description('fill an empty home from a backup')
    .argument('<file>')
    .action(async (file) => (await import('../commands/backup.ts')).restoreHome(file));
}
