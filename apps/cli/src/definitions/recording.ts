import { type Command, Option } from 'commander';
import { addAssignment } from '../terminal/arguments.ts';

const withAnalysisOptions = (command: Command): Command =>
  command
    .option('-d, --description <text>', 'what the task does')
    .option('--success <text>', 'how to tell that it worked')
    .option('-p, --param <name=value>', 'turn this typed value into a parameter (repeatable)', addAssignment)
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
