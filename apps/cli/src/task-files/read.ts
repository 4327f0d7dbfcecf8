// Reads a task from a file that a person wrote, or that `export` did.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { completeTask } from '@reprise/daemon/features/tasks/complete-steps';
import { imagesIn } from '@reprise/daemon/features/tasks/images';
import { explainIssues, type LineOf, withLinesFirst } from '@reprise/daemon/http/validation';
import { parseYaml } from '@reprise/daemon/http/yaml';
import { messageOf } from '@reprise/engine/failure';
import { decodeText } from '@reprise/engine/text/decode';
import { SharedTask, TaskInput } from '@reprise/schema';
import { z } from 'zod';
import { Evidence, joinEvidence } from './evidence.ts';
import { EVIDENCE_FILE } from './write.ts';

export interface TaskFile {
  path: string;
  /** As `POST /tasks/import` takes it. */
  shared: SharedTask;
  lineOf: LineOf;
}

function readEvidence(folder: string): Evidence {
  const file = join(folder, EVIDENCE_FILE);
  if (!existsSync(file))
    throw new Error(`its evidence, ${file}, is missing. Without it the task would not find its targets as it should`);
  try {
    return Evidence.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    throw new Error(`its evidence, ${file}, is damaged. Export the task again`);
  }
}

function readWritten(path: string, text: string): Omit<TaskFile, 'path'> {
  let found: { folder: string; evidence: Evidence } | undefined;
  const withEvidence = (written: unknown) => {
    if (!written || typeof written !== 'object' || Array.isArray(written)) return written;
    const { evidence: name, $schema: _, ...task } = written as Record<string, unknown>;
    if (typeof name !== 'string') return task;
    const folder = join(dirname(path), name);
    found = { folder, evidence: readEvidence(folder) };
    return joinEvidence(task, found.evidence);
  };
  const { value: task, lineOf } = parseYaml(text, z.preprocess(withEvidence, TaskInput));
  const images = imagesIn(task).flatMap((id) => {
    const file = found && join(found.folder, `${id}.png`);
    return file && existsSync(file) ? [[id, readFileSync(file, 'base64')]] : [];
  });
  const reprise = task.formatVersion === 1 ? 1 : 2;
  return { shared: { reprise, home: found?.evidence.home, task, images: Object.fromEntries(images) }, lineOf };
}

function readExport(text: string): Omit<TaskFile, 'path'> {
  const { data, error } = SharedTask.safeParse(JSON.parse(text));
  if (error) throw new Error(explainIssues(error.issues));
  return { shared: data, lineOf: () => '' };
}

/** It throws an error that names the file, and the line where that is known. */
export function readTaskFile(path: string): TaskFile {
  try {
    const text = decodeText(readFileSync(path));
    const file = /^\s*\{/.test(text) && /"reprise"\s*:\s*\d/.test(text) ? readExport(text) : readWritten(path, text);
    completeTask(file.shared.task);
    return { path, ...file };
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new Error(
      `${path}: ${isMissing ? 'there is no such file' : withLinesFirst(messageOf(error)).replace(/^The body is/, 'it is')}`,
    );
  }
}
