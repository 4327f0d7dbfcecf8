import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { SharedTask } from '@reprise/schema';
import { connect } from '../connection.ts';
import { counted, note } from '../terminal/output.ts';
import { EXTENSION, isFolder } from './task-files.ts';

const textOf = (exported: SharedTask): string => `${JSON.stringify(exported, null, 2)}\n`;

/** A file name without its extension, such as `monthly-report`, or `monthly-report-2` if that is taken. */
function freeFileName(taskName: string, taken: Set<string>): string {
  const dashed = taskName
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
  const stem = [...dashed].slice(0, 50).join('') || 'task';
  let name = stem;
  for (let n = 2; taken.has(name); n++) name = `${stem}-${n}`;
  return name;
}

export async function exportTasks(names: string[], { output, all }: { output?: string; all?: boolean }): Promise<void> {
  const { client } = connect();
  if (Boolean(all) === names.length > 0) throw new Error('Name the tasks to export, or give --all');
  const wanted = all ? (await client.tasks.listAll()).map(({ id }) => id) : names;
  const only = names.length === 1 && names[0];
  if (only && !(output && (output.endsWith('/') || (await isFolder(output))))) {
    const text = textOf(await client.tasks.export(only));
    return output ? writeFile(output, text, { mode: 0o600 }) : void process.stdout.write(text);
  }
  if (!output) throw new Error('Several tasks go into a folder: give it with --output');
  await mkdir(output, { recursive: true });
  const taken = new Set<string>();
  for (const task of wanted) {
    const exported = await client.tasks.export(task);
    const name = freeFileName(exported.task.name, taken);
    taken.add(name);
    await writeFile(join(output, name + EXTENSION), textOf(exported), { mode: 0o600 });
  }
  note(`Wrote ${counted(wanted.length, 'task')} to ${output}`);
}
