import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Client, RefusedError } from '@reprise/client';
import { connect } from '../connection.ts';
import { counted, note, paint, printable, warn } from '../terminal/output.ts';
import { ask } from '../terminal/prompt.ts';
import { EXTENSION, isFolder } from './task-files.ts';

interface ImportOptions {
  name?: string;
  replace?: boolean;
  yes?: boolean;
}

/** Resolves with whether the person agreed to the import. */
async function importFile(client: Client, file: string, { name, replace, yes }: ImportOptions): Promise<boolean> {
  const bytes = await readFile(file);
  const options = { name: name || undefined, replace };
  const preview = await client.tasks.import(bytes, { ...options, preview: true });
  const commands = preview.commands.map((command) => `  ${command.split('\n').map(printable).join('\n      ')}`);
  const title = `${paint('bold', printable(preview.name))} (${counted(preview.steps.length, 'step')})`;
  console.log([`${title} ${commands.length ? 'would start:' : 'starts no command.'}`, ...commands].join('\n'));
  if (!yes && !/^\s*y/i.test((await ask('A task can do all that you can. Import it? [y/N] ')) ?? '')) {
    note('It was not imported. --yes imports without asking.');
    return false;
  }
  const { version } = await client.tasks.import(bytes, options);
  console.log(`Imported as version ${version}.`);
  return true;
}

/** Imports a file, or each file of a folder. If the daemon refuses one file, the others are still imported. */
export async function importTasks(path: string, options: ImportOptions): Promise<void> {
  const { client } = connect();
  const fromFolder = await isFolder(path);
  const files = fromFolder
    ? (await readdir(path))
        .filter((it) => it.toLowerCase().endsWith(EXTENSION))
        .sort()
        .map((it) => join(path, it))
    : [path];
  if (!files.length) throw new Error(`${path} has no files whose names end in ${EXTENSION}`);
  if (fromFolder && options.name) throw new Error('--name goes with one file, not with a folder');
  for (const file of files) {
    const imported = await importFile(client, file, options).catch((error: unknown) => {
      // A token that is refused for one file would be refused for all of them.
      if (!(error instanceof RefusedError && error.status !== 401 && error.status !== 403)) throw error;
      warn(`${file}: ${error.message}${error.code === 'name_taken' ? '. Give --replace or --name' : ''}`);
    });
    if (!imported) process.exitCode = 1;
  }
}
