import type { Command } from 'commander';

export function defineOverviewCommands(program: Command): void {
  program
    .command('desktops')
    .description('list the fleet')
    .option('--json', 'print JSON')
    .action(async (options) => (await import('../commands/desktops.ts')).listDesktops(options));

  program
    .command('open')
    .description('open the dashboard in a browser, signed in')
    .option('--print', 'only print the link')
    .action(async (options) => (await import('../commands/open.ts')).open(options));
}
