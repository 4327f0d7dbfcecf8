import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RefusedError } from '@reprise/client';
import type { Task } from '@reprise/schema';
import { connect } from '../connection.ts';
import { note, warn } from '../terminal/output.ts';
import { ask } from '../terminal/prompt.ts';

/** A shell starts the editor, as it does for git, because the setting may hold flags, as in `code --wait`. */
async function openEditor(file: string): Promise<void> {
  const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
  const [status] = await once(spawn('sh', ['-c', `${editor} "$1"`, 'sh', file], { stdio: 'inherit' }), 'exit');
  if (status !== 0) throw new Error(`The editor (${editor}) ended with status ${status}. Set EDITOR to choose another`);
}

export async function edit(name: string): Promise<void> {
  const { client } = connect();
  const { id, version } = await client.tasks.get(name);
  const original = Buffer.from(await client.tasks.getYaml(id));
  const folder = await mkdtemp(join(tmpdir(), 'reprise-'));
  const file = join(folder, 'task.yaml');
  await writeFile(file, original);
  const isUntouched = async () => original.equals(await readFile(file));

  async function editAndSave(): Promise<Task | undefined> {
    await openEditor(file);
    if (await isUntouched()) return undefined;
    try {
      return await client.tasks.updateFromYaml(id, await readFile(file));
    } catch (error) {
      if (!(error instanceof RefusedError && process.stdin.isTTY && error.code !== 'version_conflict')) throw error;
      warn(error.message);
      if (/^\s*n/i.test((await ask('Edit it again? [Y/n] ')) ?? 'n')) throw new Error('The task was not changed');
      return editAndSave();
    }
  }

  try {
    const saved = await editAndSave();
    console.log(saved && saved.version !== version ? `Saved as version ${saved.version}.` : 'Nothing was changed.');
  } catch (error) {
    if (!(await isUntouched())) {
      note(`Your edit is kept in ${file}`);
      throw error;
    }
    await rm(folder, { recursive: true });
    throw error;
  }
  await rm(folder, { recursive: true });
}
