import { stat } from 'node:fs/promises';
import { parse } from 'node:path';
import { LIMITS } from '@reprise/schema';
import { escapePath, glob } from 'tinyglobby';
import { expandHome, STAMP_LAG_MS } from '../desktop/apps/paths.ts';
import { Failure } from '../failure.ts';
import { fillGlob } from '../text/embed.ts';
import type { RunContext } from './run-context.ts';
import type { ArtifactFile } from './types.ts';

interface Match {
  path: string;
  size: number;
  changedAt: number;
}

/** A pattern whose placeholder has no value is left out, since the step that would have named its file was not done. */
function patternsOf({ job, scope, desktop }: RunContext): string[] {
  const home = escapePath(expandHome('~', desktop.env));
  return (job.task.artifacts ?? []).flatMap((template) => {
    try {
      return fillGlob(template, scope).replace(/^~(?=\/)/, () => home);
    } catch (error) {
      if (error instanceof Failure) return [];
      throw error;
    }
  });
}

async function matchesOf(run: RunContext): Promise<Match[]> {
  const cwd = expandHome('~', run.desktop.env);
  const paths = await glob(patternsOf(run), { cwd, absolute: true, expandDirectories: false });
  const matches: Match[] = [];
  for (const path of paths.sort()) {
    // A file may be gone again since it was listed.
    const facts = await stat(path).catch(() => undefined);
    if (facts?.isFile()) matches.push({ path, size: facts.size, changedAt: facts.ctimeMs });
  }
  return matches;
}

/** The files that a run leaves behind for its caller. */
export class Artifacts {
  private constructor(
    private readonly run: RunContext,
    private readonly before: Map<string, number>,
  ) {}

  static async begin(run: RunContext): Promise<Artifacts> {
    const matches = await matchesOf(run).catch(() => []);
    return new Artifacts(run, new Map(matches.map(({ path, changedAt }) => [path, changedAt])));
  }

  /** Those that were written since the run began. Two with one name become `a.csv` and `a (2).csv`. */
  async written(): Promise<ArtifactFile[]> {
    const { run, before } = this;
    const isNew = ({ path, changedAt }: Match) =>
      changedAt >= run.began.getTime() - STAMP_LAG_MS && changedAt !== before.get(path);
    const files = (await matchesOf(run)).filter(isNew);
    if (files.length > LIMITS.artifacts)
      throw new Failure(
        'limit_exceeded',
        `A run keeps at most ${LIMITS.artifacts} files, and ${files.length} were written`,
      );
    const large = files.find(({ size }) => size > LIMITS.fileBytes);
    if (large) throw new Failure('limit_exceeded', `${large.path} is larger than ${LIMITS.fileBytes / 2 ** 20} MB`);
    const taken = new Set<string>();
    return files.map(({ path }) => {
      const { name: stem, ext } = parse(run.secrets.maskValue(path));
      let name = stem + ext;
      for (let n = 2; taken.has(name); n++) name = `${stem} (${n})${ext}`;
      taken.add(name);
      return { name, path };
    });
  }
}
