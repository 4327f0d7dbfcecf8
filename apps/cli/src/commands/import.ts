import { type Client, RefusedError } from '@reprise/client';
import { connect } from '../connection.ts';
import { collectTaskFiles } from '../task-files/collection.ts';
import { EXPORT_EXTENSION, isFolder, isYaml } from '../task-files/paths.ts';
import type { TaskFile } from '../task-files/read.ts';
import { counted, note, paint, printable, warn } from '../terminal/output.ts';
import { ask } from '../terminal/prompt.ts';

interface ImportOptions {
  name?: string;
  replace?: boolean;
  yes?: boolean;
}

/** Resolves with whether the daemon now has the task. */
async function importFile(
  client: Client,
  { shared }: TaskFile,
  { name, replace, yes }: ImportOptions,
): Promise<boolean> {
  const options = { name: name || undefined, replace };
  const preview = await client.tasks.import(shared, { ...options, preview: true });
  const title = `${paint('bold', printable(preview.name))} (${counted(preview.steps.length, 'step')})`;
  if (preview.unchanged) {
    console.log(`${title} is there already, and the same.`);
    return true;
  }
  const commands = preview.commands.map((command) => `  ${command.split('\n').map(printable).join('\n      ')}`);
  console.log([`${title} ${commands.length ? 'would start:' : 'starts no command.'}`, ...commands].join('\n'));
  if (preview.called?.length) console.log(`It brings the tasks that it calls: ${printable(preview.called.join(', '))}`);
  if (!yes && !/^\s*y/i.test((await ask('A task can do all that you can. Import it? [y/N] ')) ?? '')) {
    note('It was not imported. --yes imports without asking.');
    return false;
  }
  const { version, warnings = [] } = await client.tasks.import(shared, options);
  for (const warning of warnings) warn(warning);
  console.log(`Imported as version ${version}.`);
  return true;
}

/** Imports a file, or each file of a folder. If one is refused, the others are still imported. */
export async function importTasks(path: string, options: ImportOptions): Promise<void> {
  const { client } = connect();
  if (options.name && (await isFolder(path))) throw new Error('--name goes with one file, not with a folder');
  const { given, called, faults } = await collectTaskFiles(
    [path],
    (file) => isYaml(file) || file.toLowerCase().endsWith(EXPORT_EXTENSION),
  );
  if (faults.some((fault) => fault === `${path} has no task files` || fault === `${path}: there is no such file`))
    throw new Error(faults.join('\n'));
  for (const fault of faults) warn(fault);
  if (faults.length) process.exitCode = 1;
  for (const file of [...called, ...given]) {
    const imported = await importFile(
      client,
      file,
      called.includes(file) ? { ...options, name: undefined } : options,
    ).catch((error: unknown) => {
      // A token that is refused for one file would be refused for all of them.
      if (!(error instanceof RefusedError && error.status !== 401 && error.status !== 403)) throw error;
      warn(`${file.path}: ${error.message}${error.code === 'name_taken' ? '. Give --replace or --name' : ''}`);
    });
    if (!imported) process.exitCode = 1;
    // The task would call another one of that name.
    if (!imported && called.includes(file)) return;
  }
}
