// The files that go into a run, and those that come out of it.
import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import type { Client } from '@reprise/client';
import type { Run, TaskDraft } from '@reprise/schema';
import { LIMITS } from '@reprise/schema/limits';
import { note } from '../../terminal/output.ts';

const UPLOAD_ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

type Params = Record<string, string>;

/** The paths among the values. For any parameter but a file, `@` is plain text. */
export async function filesAmong(
  { params = {} }: Pick<TaskDraft, 'params'>,
  values: Params,
  folder = '.',
): Promise<[name: string, path: string][]> {
  const files = Object.entries(values).filter(([name, value]) => params[name]?.file && !UPLOAD_ID.test(value));
  return Promise.all(
    files.map(async ([name, value]) => {
      const path = resolve(folder, value.replace(/^@/, ''));
      const facts = await stat(path).catch(() => undefined);
      if (!facts?.isFile()) throw new Error(`The parameter ${name} takes a file, and there is none at ${path}`);
      if (facts.size > LIMITS.fileBytes) throw new Error(`${path} is larger than ${LIMITS.fileBytes / 2 ** 20} MB`);
      return [name, path];
    }),
  );
}

/** The values, with each file uploaded and its id in place of its path. */
export async function withUploads(
  client: Client,
  task: Pick<TaskDraft, 'params'>,
  values: Params,
  folder?: string,
): Promise<Params> {
  const ids: Params = {};
  for (const [name, path] of await filesAmong(task, values, folder))
    ids[name] = (await client.runs.uploadFile(basename(path), await readFile(path))).id;
  return { ...values, ...ids };
}

/** With several runs, each gets a folder of its own. */
export async function saveArtifacts(client: Client, played: { run: Run; name?: string }[], dir: string): Promise<void> {
  for (const { run, name = run.taskName } of played) {
    const folder = played.length > 1 ? join(dir, name.replace(/^\.|[/\0]/g, '_')) : dir;
    for (const artifact of run.artifacts ?? []) {
      await mkdir(folder, { recursive: true });
      const file = join(folder, basename(artifact.name));
      await writeFile(file, await client.runs.artifact(run.id, artifact.name));
      note(`Saved ${file}`);
    }
  }
}
