import { type Command, InvalidArgumentError, Option } from 'commander';
import { addAssignment } from '../terminal/arguments.ts';

function addNumber(text: string, earlier: number[] = []): number[] {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give the number that the review lists.');
  return [...earlier, Number(text)];
}

const withAnalysisOptions = (command: Command): Command =>
  command
    .option('-d, --description <text>', 'what the task does')
    .option('--success <text>', 'how to tell that it worked')
    .option('-p, --param <name=value>', 'turn this typed value into a parameter (repeatable)', addAssignment)
    .option('--each <text>', 'do for every row of its table what was done for the row with this text')
    .option('--into <task>', 'put the recording into this task, at --from')
    .option('--from <step>', 'with --into: the first step to replace, such as 3 or 2.1')
    .option('--to <step>', 'with --into: the last step to replace (default: none is replaced)')
    .option('--point', 'with --into: keep step --from, and aim it at the control that was pointed at')
    .option('--restore <number>', 'put back a gesture that was left out (repeatable)', addNumber)
    .addOption(new Option('--evolution <mode>', 'how the task may change').choices(['propose', 'auto', 'off']))
    .option('--no-claude', 'analyze by rules alone')
    .option('-y, --yes', 'ask nothing, and save the task')
    .option('--json', 'print the task as JSON');

export function defineRecordingCommands(program: Command): void {
  withAnalysisOptions(program.command('record'))
    .description('record until Ctrl+C, then make a task of it')
    .argument('[name]', "the task's name")
    .action(async (name, options) => (await import('../commands/record.ts')).record({ name, ...options }));

  withAnalysisOptions(program.command('analyze'))
    .description('make a task of a recording')
    .argument('[recording]', 'its name or id (default: the newest)')
    .option('-n, --name <name>', "the task's name")
    .option('--replace', "save even if the task's edits are lost")
    .action(async (recording, options) => (await import('../commands/analyze.ts')).analyze(recording, options));
}
