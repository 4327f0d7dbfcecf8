import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { SharedTask, TaskDraft } from '@reprise/schema';
import { connect } from '../connection.ts';
import { EXPORT_EXTENSION, freeFileName, isFolder, isYaml } from '../task-files/paths.ts';
import { counted, note } from '../terminal/output.ts';

interface ExportOptions {
  output?: string;
  all?: boolean;
  yaml?: boolean;
}

const textOf = (exported: SharedTask): string => `${JSON.stringify(exported, null, 2)}\n`;

/** Writes each task into the folder once. A task that has a file there already keeps it, and no other file is replaced. */
async function yamlWriterFor(folder: string) {
  const [{ writeTaskFile }, { readTaskFile }, { taskFilesIn }] = await Promise.all([
    import('../task-files/write.ts'),
    import('../task-files/read.ts'),
    import('../task-files/paths.ts'),
  ]);
  await mkdir(folder, { recursive: true });
  const present = (await taskFilesIn(folder, { deep: false })).filter(isYaml);
  const nameIn = (file: string) => {
    try {
      return readTaskFile(file).shared.task.name;
    } catch {
      return undefined;
    }
  };
  const fileByTask = new Map(present.map((file) => [nameIn(file), file]));
  const taken = new Set(present.map((file) => basename(file).replace(/\.ya?ml$/i, '')));
  const written = new Set<string>();
  return async (task: TaskDraft, exported: SharedTask, given?: string) => {
    if (written.has(task.name)) return;
    const file = given ?? fileByTask.get(task.name) ?? join(folder, `${freeFileName(task.name, taken)}.yaml`);
    taken.add(basename(file).replace(/\.ya?ml$/i, ''));
    written.add(task.name);
    await writeTaskFile(file, task, exported);
  };
}

async function exportOne(exported: SharedTask, output: string | undefined): Promise<void> {
  if (!output) return void process.stdout.write(textOf(exported));
  if (!isYaml(output)) return writeFile(output, textOf(exported), { mode: 0o600 });
  const write = await yamlWriterFor(dirname(output));
  await write(exported.task, exported, output);
  for (const called of exported.called ?? []) await write(called, exported);
  if (exported.called)
    note(`The tasks that it calls are in files beside it: ${exported.called.map(({ name }) => name).join(', ')}`);
}

export async function exportTasks(names: string[], { output, all, yaml }: ExportOptions): Promise<void> {
  const { client } = connect();
  if (Boolean(all) === names.length > 0) throw new Error('Name the tasks to export, or give --all');
  const wanted = all ? (await client.tasks.listAll()).map(({ id }) => id) : names;
  const only = names.length === 1 && names[0];
  if (only && !(output && (output.endsWith('/') || (await isFolder(output))))) {
    if (yaml && !isYaml(output ?? ''))
      throw new Error('--yaml needs a folder, or a file that ends in .yaml: give it with --output');
    return exportOne(await client.tasks.export(only), output);
  }
  if (!output) throw new Error('Several tasks go into a folder: give it with --output');
  await mkdir(output, { recursive: true });
  const writeYaml = yaml && (await yamlWriterFor(output));
  const taken = new Set<string>();
  for (const task of wanted) {
    const exported = await client.tasks.export(task);
    if (writeYaml) for (const it of [exported.task, ...(exported.called ?? [])]) await writeYaml(it, exported);
    else {
      const name = freeFileName(exported.task.name, taken);
      taken.add(name);
      await writeFile(join(output, name + EXPORT_EXTENSION), textOf(exported), { mode: 0o600 });
    }
  }
  note(`Wrote ${counted(wanted.length, 'task')} to ${output}`);
}
