// The commands and their options. Each loads its code only when it runs, so that the small ones start at once.

import { VERSION } from '@reprise/daemon/config/version';
import { Command, Option } from 'commander';
import { assignment, fraction, positive, size, whole, words } from './terminal/arguments.ts';

export const program = new Command('reprise')
  .description('Record a task on a Linux desktop once, and replay it on demand.')
  .version(VERSION)
  .showHelpAfterError('(--help shows the usage)')
  .exitOverride();

const TASK = "the task's name or id";

const withAnalysis = (command: Command): Command =>
  command
    .option('-d, --description <text>', 'what the task does')
    .option('--success <text>', 'how to tell that it worked')
    .option('-p, --param <name=value>', 'turn this typed value into a parameter (repeatable)', assignment)
    .addOption(new Option('--evolution <mode>', 'how the task may change').choices(['propose', 'auto', 'off']))
    .option('--no-claude', 'analyze by rules alone')
    .option('-y, --yes', 'ask nothing, and save the task')
    .option('--json', 'print the task as JSON');

program
  .command('setup')
  .description('find the desktop, turn accessibility on, and check each part')
  .option('-y, --yes', 'ask nothing')
  .action(async (options) => (await import('./commands/setup.ts')).setup(options));

program
  .command('serve')
  .description('run the daemon in the foreground')
  .option('--virtual', 'on a virtual desktop of its own')
  .option('--or-virtual', 'on a virtual desktop only if there is no X11 display')
  .option('--screen <size>', "the virtual desktop's size (default: 1920x1080)", size)
  .option('--vnc', "let VNC viewers watch the virtual desktop, through the socket `vnc` in Reprise's home")
  .action(async (options) => {
    // The young generation would otherwise grow by 30 MB while the daemon's code loads, and stay so.
    (await import('node:v8')).setFlagsFromString('--semi-space-growth-factor=1');
    await (await import('./commands/serve.ts')).serve(options);
  });

withAnalysis(program.command('record'))
  .description('record until Ctrl+C, then make a task of it')
  .argument('[name]', "the task's name")
  .action(async (name, options) => (await import('./commands/record.ts')).record({ name, ...options }));

withAnalysis(program.command('analyze'))
  .description('make a task of a recording')
  .argument('[recording]', 'its name or id (default: the newest)')
  .option('-n, --name <name>', "the task's name")
  .action(async (recording, options) => (await import('./commands/analyze.ts')).analyze(recording, options));

program
  .command('list')
  .description('list the tasks')
  .option('--json', 'print JSON')
  .action(async (options) => (await import('./commands/browse.ts')).list(options));

program
  .command('show')
  .description("show a task's parameters and steps, or what a run did")
  .argument('<task>', `${TASK}, or a run's id`)
  .option('--json', 'print JSON')
  .option('--yaml', 'print the task as YAML')
  .action(async (task, options) => (await import('./commands/browse.ts')).show(task, options));

program
  .command('runs')
  .description('list the newest runs')
  .argument('[task]', TASK)
  .option('--status <status>', 'only those with this status')
  .option('-n, --limit <count>', 'how many', whole, 20)
  .option('--json', 'print JSON')
  .action(async (task, options) => (await import('./commands/browse.ts')).runs(task, options));

program
  .command('play')
  .description('run a task; exits 0 if it passed, 1 if not, 2 if it could not be started')
  .argument('<task>', TASK)
  .option(
    '-p, --param <name=value>',
    'a parameter (repeatable); give secrets as REPRISE_PARAM_NAME instead',
    assignment,
  )
  .option('--timeout <seconds>', 'the most that one step may take (default: 30)', positive)
  .option('--no-verify', 'drop the state and Claude checks')
  .option('--confidence <score>', 'the least score of an image match (default: 0.85)', fraction)
  .option('--no-evolve', 'use the UI steps, and leave the task as it is')
  .option('--max-cost <dollars>', 'the most to spend on Claude (default: REPRISE_CLAUDE_RUN_USD)', positive)
  .option('--locators <names>', 'which to use, in order: cdp,atspi,ocr,image,claude,coordinate', words)
  .addOption(new Option('--pointer <whose>', "`own` leaves the person's mouse alone").choices(['shared', 'own']))
  .option('--desktop <name>', 'run it on this desktop of the fleet')
  .addOption(new Option('--pool <name>', 'run it on any desktop of this pool').conflicts(['desktop', 'step']))
  .option('--queue-timeout <seconds>', 'fail if no desktop has taken the run by then', positive)
  .option('--idempotency-key <key>', 'the same key gives the same run, or with --each the same runs')
  .option('--from <step>', 'start at this step', whole)
  .option('--to <step>', 'stop after this step', whole)
  .addOption(new Option('--step', 'ask before each step').conflicts(['each', 'dryRun', 'idempotencyKey']))
  .addOption(new Option('--dry-run', 'show what the next step would act on, and send nothing').conflicts('each'))
  .option('--each <file>', "run it once for each row of a CSV file whose columns are the task's parameters")
  .option('--resume', 'with --each: go on where it stopped, and repeat no row')
  .addOption(
    new Option('--retry-failed', 'with --each: resume, and try the failed rows again').implies({ resume: true }),
  )
  .addOption(new Option('--restart', 'with --each: do every row again').conflicts(['resume', 'idempotencyKey']))
  .option('--bail', 'with --each: stop at the first row that fails')
  .option('--junit <file>', 'write JUnit XML')
  .option('--report <file>', 'write the steps and their screenshots as one HTML file')
  .option('--json', 'print the run as JSON; with --each or --step, an array of runs')
  .action(async (task, options) => (await import('./commands/play/play.ts')).play(task, options));

program
  .command('cancel')
  .description('cancel a run')
  .argument('<run>', 'its id')
  .action(async (run) => (await import('./commands/browse.ts')).cancel(run));

program
  .command('edit')
  .description('open a task as YAML in $VISUAL or $EDITOR')
  .argument('<task>', TASK)
  .action(async (task) => (await import('./commands/edit.ts')).edit(task));

program
  .command('history')
  .description("list a task's versions")
  .argument('<task>', TASK)
  .option('--diff', 'show what each one changed')
  .option('--json', 'print JSON')
  .action(async (task, options) => (await import('./commands/evolve.ts')).history(task, options));

program
  .command('rollback')
  .description('make a new version of a task that is the same as an earlier one')
  .argument('<task>', TASK)
  .argument('[version]', 'its number (default: the one before)', whole)
  .action(async (task, version) => (await import('./commands/evolve.ts')).rollback(task, version));

program
  .command('proposals')
  .description('show the repairs and scripts that wait for approval')
  .argument('[task]', TASK)
  .option('--all', 'also those that are decided')
  .option('--json', 'print JSON')
  .action(async (task, options) => (await import('./commands/evolve.ts')).proposals(task, options));

for (const verb of ['approve', 'reject'] as const) {
  program
    .command(verb)
    .description(`${verb} a proposal`)
    .argument('<proposal>', 'its id')
    .action(async (id) => (await import('./commands/evolve.ts')).decide(id, verb));
}

program
  .command('export')
  .description('write a task with its images as one file, or several into a folder')
  .argument('[tasks...]', 'their names or ids')
  .option('--all', 'every task')
  .option('-o, --output <path>', 'a file or a folder (default: the standard output)')
  .action(async (tasks, options) => (await import('./commands/share.ts')).exportTasks(tasks, options));

program
  .command('import')
  .description('add an exported task, or a folder of them, after showing the commands that it would start')
  .argument('<path>', 'a file or a folder')
  .option('-n, --name <name>', 'give the task another name')
  .option('--replace', 'make a new version of a task that has the same name')
  .option('-y, --yes', 'ask nothing')
  .action(async (path, options) => (await import('./commands/share.ts')).importTasks(path, options));

program
  .command('desktops')
  .description('list the fleet')
  .option('--json', 'print JSON')
  .action(async (options) => (await import('./commands/browse.ts')).desktops(options));

program
  .command('open')
  .description('open the dashboard in a browser, signed in')
  .option('--print', 'only print the link')
  .action(async (options) => (await import('./commands/open.ts')).open(options));

const mcp = program
  .command('mcp')
  .description('give a coding agent the desktop: an MCP server on stdio')
  .option('--virtual', 'on a virtual desktop of its own')
  .option('--screen <size>', "the virtual desktop's size (default: 1920x1080)", size)
  .action(async (options) => (await import('./mcp/supervisor.ts')).supervise(options));

mcp
  .command('install')
  .description('register the server and its skill with Claude Code and Codex; add --virtual for a desktop apart')
  .option('--unattended', 'let Codex call the tools without asking')
  .action(async (_, command) => (await import('./mcp/install.ts')).install(command.optsWithGlobals()));

mcp
  .command('uninstall')
  .description('take the server and its skill out of Claude Code and Codex')
  .action(async () => (await import('./mcp/install.ts')).uninstall());

const service = program.command('service').description('run Reprise under systemd, as this user');

service
  .command('install')
  .description('put the units in place, and start the daemon')
  .option('--headless', 'on a virtual desktop, with no one logged in')
  .option('--no-start', 'only write the units')
  .action(async (options) => (await import('./commands/service.ts')).install(options));

service
  .command('schedule')
  .description('run a task on a timer')
  .argument('<task>', TASK)
  .argument('<when>', 'a systemd calendar time, such as "Mon..Fri 07:30", or "never"')
  .option('--no-start', 'only write the timer')
  .action(async (task, when, options) => (await import('./commands/service.ts')).schedule(task, when, options));

service
  .command('uninstall')
  .description('stop the daemon and the timers, and remove the units; tasks and runs stay')
  .action(async () => (await import('./commands/service.ts')).uninstall());
