import { type Command, Option } from 'commander';
import { parseScreenSize } from '../terminal/arguments.ts';

export function defineDaemonCommands(program: Command): void {
  program
    .command('setup')
    .description('find the desktop, turn accessibility on, and check each part')
    .option('-y, --yes', 'ask nothing')
    .option('--extension', 'on GNOME under Wayland, install the Shell extension without asking')
    .action(async (options) => (await import('../commands/setup/setup.ts')).setup(options));

  program
    .command('serve')
    .description('run the daemon in the foreground')
    .option('--virtual', 'on a virtual desktop of its own')
    .option('--or-virtual', 'on a virtual desktop only if there is no desktop that Reprise can work on')
    .addOption(
      new Option('--nested', 'on a virtual desktop in a window, where you can start apps and record').conflicts([
        'virtual',
        'orVirtual',
        'vnc',
      ]),
    )
    .option(
      '--screen <size>',
      "the virtual desktop's size (default: 1920x1080, or 1280x800 in a window)",
      parseScreenSize,
    )
    .option('--vnc', "let VNC viewers watch the virtual desktop, through the socket `vnc` in Reprise's home")
    .action(async (options) => {
      // V8 would otherwise grow its space for new objects by 30 MB while the daemon's code loads, and never shrink it.
      (await import('node:v8')).setFlagsFromString('--semi-space-growth-factor=1');
      await (await import('../commands/serve.ts')).serve(options);
    });
}
