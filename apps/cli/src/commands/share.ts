import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ImportedTask, TaskSummary } from '@reprise/schema';
import { Client, Refusal, taskPath } from '../connection.ts';
import { counted, note, paint, plain, warn } from '../terminal/output.ts';
import { ask } from '../terminal/prompt.ts';

const EXTENSION = '.reprise.json';

const isFolder = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => undefined))?.isDirectory() ?? false;

export async function exportTasks(names: string[], { output, all }: { output?: string; all?: boolean }): Promise<void> {
  const client = new Client();
  if (Boolean(all) === names.length > 0) throw new Error('Name the tasks to export, or give --all');
  const wanted = all ? (await client.all<TaskSummary>('/tasks')).map(({ id }) => id) : names;
  const fetch = async (name: string) => {
    const shared = await client.get<{ task: { name: string } }>(`${taskPath(name)}/export`);
    return { name: shared.task.name, text: `${JSON.stringify(shared, null, 2)}\n` };
  };
  const [only] = wanted;
  if (only && !all && wanted.length === 1 && !(output && (output.endsWith('/') || (await isFolder(output))))) {
    const { text } = await fetch(only);
    return output ? writeFile(output, text, { mode: 0o600 }) : void process.stdout.write(text);
  }
  if (!output) throw new Error('Several tasks go into a folder: give it with --output');
  await mkdir(output, { recursive: true });
  const taken = new Set<string>();
  for (const task of wanted) {
    const { name, text } = await fetch(task);
    const stem =
      [
        ...name
          .toLowerCase()
          .replace(/[^\p{L}\p{N}]+/gu, '-')
          .replace(/^-|-$/g, ''),
      ]
        .slice(0, 50)
        .join('') || 'task';
    let file = stem;
    for (let n = 2; taken.has(file); n++) file = `${stem}-${n}`;
    taken.add(file);
    await writeFile(join(output, file + EXTENSION), text, { mode: 0o600 });
  }
  note(`Wrote ${counted(wanted.length, 'task')} to ${output}`);
}

interface ImportOptions {
  name?: string;
  replace?: boolean;
  yes?: boolean;
}

async function importFile(client: Client, file: string, { name, replace, yes }: ImportOptions): Promise<boolean> {
  const body = await readFile(file);
  const query = new URLSearchParams({ ...(name && { name }), ...(replace && { replace: 'true' }) });
  const preview = await client.post<ImportedTask>(`/tasks/import?${query}&preview=true`, body);
  const commands = preview.commands.map((command) => `  ${command.split('\n').map(plain).join('\n      ')}`);
  const title = `${paint('bold', plain(preview.name))} (${counted(preview.steps.length, 'step')})`;
  console.log([`${title} ${commands.length ? 'would start:' : 'starts no command.'}`, ...commands].join('\n'));
  if (!yes && !/^\s*y/i.test((await ask('A task can do all that you can. Import it? [y/N] ')) ?? '')) {
    note('It was not imported. --yes imports without asking.');
    return false;
  }
  const { version } = await client.post<ImportedTask>(`/tasks/import?${query}`, body);
  console.log(`Imported as version ${version}.`);
  return true;
}

/** A file that is refused does not keep the others of a library out. */
export async function importTasks(path: string, options: ImportOptions): Promise<void> {
  const client = new Client();
  const library = await isFolder(path);
  const files = library
    ? (await readdir(path))
        .filter((it) => it.toLowerCase().endsWith(EXTENSION))
        .sort()
        .map((it) => join(path, it))
    : [path];
  if (!files.length) throw new Error(`${path} has no files whose names end in ${EXTENSION}`);
  if (library && options.name) throw new Error('--name goes with one file, not with a folder');
  for (const file of files) {
    const imported = await importFile(client, file, options).catch((error: unknown) => {
      if (!(error instanceof Refusal && error.status !== 401 && error.status !== 403)) throw error;
      warn(`${file}: ${error.message}${error.code === 'name_taken' ? '. Give --replace or --name' : ''}`);
    });
    if (!imported) process.exitCode = 1;
  }
}
