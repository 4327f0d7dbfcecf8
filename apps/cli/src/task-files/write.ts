// Writes a task as a short YAML file, with its evidence in a folder beside it. The same task always gives the same files.
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type SharedTask, type TaskDraft, targetsOf, walkTask } from '@reprise/schema';
import { Document, isSeq, Scalar, visit, type YAMLMap } from 'yaml';
import { type Evidence, partEvidence } from './evidence.ts';
import { EVIDENCE_EXTENSION } from './paths.ts';

export const EVIDENCE_FILE = 'steps.json';

const needsLines = (map: YAMLMap): boolean =>
  ['steps', 'fallback'].some((key) => isSeq(map.get(key))) ||
  (map.has('action') && String(map.get('run')).includes('\n'));

/** A step takes one line, unless it holds steps or a script of several lines. */
function toShortYaml(task: object): string {
  const document = new Document(task, { aliasDuplicateObjects: false });
  const params = document.get('params');
  visit(document, {
    Map(_, map) {
      map.flow = map !== params && !needsLines(map);
    },
    Pair(_, { key, value }) {
      const name = String(key);
      if (isSeq(value)) value.flow = !['steps', 'else', 'fallback', 'finally'].includes(name);
      if (value instanceof Scalar && name !== 'run' && /[\n\t]/.test(String(value.value)))
        value.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedMinMultiLineLength: Number.POSITIVE_INFINITY });
}

async function writeEvidence(folder: string, evidence: Evidence, pictures: Map<string, Buffer>): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, EVIDENCE_FILE), `${JSON.stringify(evidence, null, 2)}\n`);
  for (const [name, png] of pictures) await writeFile(join(folder, name), png);
  for (const name of await readdir(folder))
    if (/^[0-9a-f]{64}\.png$/.test(name) && !pictures.has(name)) await rm(join(folder, name));
}

export async function writeTaskFile(file: string, task: TaskDraft, { home, images }: SharedTask): Promise<void> {
  const { short, steps } = partEvidence(task);
  const usesHome = Boolean(home) && JSON.stringify(task).includes(home ?? '');
  const folder = file.replace(/\.ya?ml$/i, EVIDENCE_EXTENSION);
  const hasEvidence = usesHome || Object.keys(steps).length > 0;
  const ids = walkTask(task).flatMap(({ step }) =>
    targetsOf(step).flatMap(({ image }) => (image && images[image] ? [image] : [])),
  );
  const pictures = new Map(ids.map((id) => [`${id}.png`, Buffer.from(images[id] ?? '', 'base64')]));
  if (hasEvidence) await writeEvidence(folder, { home: usesHome ? home : undefined, steps }, pictures);
  const params = Object.keys(short.params ?? {}).length ? short.params : undefined;
  await writeFile(file, toShortYaml({ ...short, params, evidence: hasEvidence ? basename(folder) : undefined }));
}
