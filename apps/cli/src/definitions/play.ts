import { type Command, Option } from 'commander';
import {
  addAssignment,
  parseCount,
  parseFraction,
  parseList,
  parsePositiveNumber,
  TASK_HELP,
} from '../terminal/arguments.ts';

export function definePlayCommands(program: Command): void {
  program
    .command('play')
    .description('run a task; exits 0 if it passed, 1 if not, 2 if it could not be started')
    .argument('<task>', TASK_HELP)
    .option(
      '-p, --param <name=value>',
      'a parameter (repeatable); a file as name=@FILE; give secrets as REPRISE_PARAM_NAME instead',
      addAssignment,
    )
    .option('--timeout <seconds>', 'the most that one step may take (default: 30)', parsePositiveNumber)
    .option('--no-verify', 'drop the state and Claude checks')
    .option('--confidence <score>', 'the least score of an image match (default: 0.85)', parseFraction)
    .option('--no-evolve', 'use the UI steps, and leave the task as it is')
    .option(
      '--max-cost <dollars>',
      'the most to spend on Claude (default: REPRISE_CLAUDE_RUN_USD)',
      parsePositiveNumber,
    )
    .option('--locators <names>', 'which to use, in order: cdp,atspi,ocr,image,claude,coordinate', parseList)
    .addOption(new Option('--pointer <whose>', "`own` leaves the person's mouse alone").choices(['shared', 'own']))
    .option('--desktop <name>', 'run it on this desktop of the fleet')
    .addOption(new Option('--pool <name>', 'run it on any desktop of this pool').conflicts(['desktop', 'step']))
    .addOption(new Option('--isolated', 'run it on a throw-away virtual desktop').conflicts('step'))
    .option('--queue-timeout <seconds>', 'fail if no desktop has taken the run by then', parsePositiveNumber)
    .option('--idempotency-key <key>', 'the same key gives the same run, or with --each the same runs')
    .option('--from <step>', 'start at this step', parseCount)
    .option('--to <step>', 'stop after this step', parseCount)
    .option('--round <number>', 'where --from is an `each`: start at this item of its list', parseCount)
    .addOption(new Option('--outputs <run>', 'start with the outputs of this run, such as its rows').conflicts('each'))
    .addOption(new Option('--step', 'ask before each step').conflicts(['each', 'dryRun', 'idempotencyKey']))
    .addOption(new Option('--dry-run', 'show what the next step would act on, and send nothing').conflicts('each'))
    .option('--each <file>', "run it once for each row of a CSV or .xlsx file whose columns are the task's parameters")
    .option('--resume', 'with --each: go on where it stopped, and repeat no row')
    .addOption(
      new Option('--retry-failed', 'with --each: resume, and try the failed rows again').implies({ resume: true }),
    )
    .addOption(new Option('--restart', 'with --each: do every row again').conflicts(['resume', 'idempotencyKey']))
    .option('--bail', 'with --each: stop at the first row that fails')
    .option('--junit <file>', 'write JUnit XML')
    .option('--report <file>', 'write the steps and their screenshots as one HTML file')
    .option('--artifacts <dir>', 'save the files that the run gives back')
    .option('--json', 'print the run as JSON; with --each or --step, an array of runs')
    .action(async (task, options) => (await import('../commands/play/play.ts')).play(task, options));

  program
    .command('run')
    .description('run task files, each on a virtual desktop of its own, with no daemon; exits as `play` does')
    .argument('<paths...>', 'files, or folders of them')
    .option('-j, --jobs <count>', 'how many at once (default: 2)', parseCount)
    .option('-p, --param <name=value>', 'for each task that has this parameter (repeatable)', addAssignment)
    .option('--timeout <seconds>', 'the most that one step may take (default: 30)', parsePositiveNumber)
    .option('--junit <file>', 'write JUnit XML')
    .option('--report <file>', 'write the steps and their screenshots as one HTML file')
    .option('--artifacts <dir>', 'save the files that the runs give back')
    .option('--json', 'print the runs as JSON')
    .action(async (paths, options) => (await import('../commands/run.ts')).runFiles(paths, options));

  program
    .command('validate')
    .description('check task files, with no daemon; exits 1 if one has a fault')
    .argument('<paths...>', 'files, or folders of them')
    .action(async (paths) => (await import('../commands/validate.ts')).validate(paths));

  program
    .command('cancel')
    .description('cancel a run')
    .argument('<run>', 'its id; with --queued, a task')
    .option('--queued', "cancel all of the task's runs that have not started")
    .action(async (run, options) => (await import('../commands/runs.ts')).cancel(run, options));
}
