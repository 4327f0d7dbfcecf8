// Finds the files that a demonstration wrote. No portable call tells who wrote a file, so only one counts that changed
// meanwhile and whose name the demonstration showed or typed.
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, parse, resolve } from 'node:path';
import type { Frame, WrittenFile } from '@reprise/schema';
import { expandHome } from '../desktop/apps/paths.ts';
import { isTerminal } from '../desktop/apps/profiles.ts';
import { asWord } from '../text/patterns.ts';

const MOST_FOLDERS = 3000;
const DEEPEST = 6;
const MOST_FILES = 10;
const SHORTEST_NAME = 3;

/** Everything in the frames that may name a file. */
const wordsIn = (frames: Frame[]): string[] => [
  ...new Set(
    frames.flatMap(({ event, window, target }, i) => {
      const next = frames[i + 1]?.event;
      // A pause may split a name into two bursts.
      const typed = event.type === 'text' ? event.text + (next?.type === 'text' ? next.text : '') : undefined;
      return [typed, window?.title, window?.document, target?.name, ...(window?.command.slice(1) ?? [])].filter(
        (it) => it !== undefined,
      );
    }),
  ),
];

/** The paths under the roots, the shallowest first. Hidden folders hold settings and caches, and are left out. */
async function pathsUnder(roots: string[]): Promise<string[]> {
  const folders = roots.map((path) => ({ path, depth: 0 }));
  const paths: string[] = [];
  for (const [i, { path, depth }] of folders.entries()) {
    if (i >= MOST_FOLDERS) break;
    // A folder that cannot be listed holds no file that a replay could check.
    for (const entry of await readdir(path, { withFileTypes: true }).catch(() => [])) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      paths.push(join(path, entry.name));
      if (entry.isDirectory() && depth < DEEPEST) folders.push({ path: join(path, entry.name), depth: depth + 1 });
    }
  }
  return paths;
}

export async function writtenFiles(frames: Frame[], env: NodeJS.ProcessEnv): Promise<WrittenFile[]> {
  const [first] = frames;
  if (!first || !env.HOME) return [];
  const [home, since, words] = [resolve(env.HOME), Date.parse(first.at), wordsIn(frames)];
  const named = words.filter((it) => /^~?\//.test(it)).map((it) => resolve(expandHome(it, env)));
  const workingFolders = frames.flatMap(({ window }) => (window?.cwd && isTerminal(window) ? [window.cwd] : []));
  const outside = [...named.map(dirname), ...workingFolders].filter(
    (it) => it !== '/' && !`${it}/`.startsWith(`${home}/`),
  );
  const text = words.join('\n');
  // An app may add the ending to a name that was typed without one.
  const isNamed = (path: string) =>
    [basename(path), parse(path).name].some(
      (name) => name.length >= SHORTEST_NAME && text.includes(name) && new RegExp(asWord(name), 'u').test(text),
    );
  const written: WrittenFile[] = [];
  for (const path of new Set([...named, ...(await pathsUnder([...new Set([home, ...outside])])).filter(isNamed)])) {
    const facts = await stat(path).catch(() => undefined);
    // A folder changes with each file in it, so only a new one counts.
    const at = facts?.isFile() ? facts.ctimeMs : facts?.isDirectory() ? facts.birthtimeMs : 0;
    const file = path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
    if (at >= since) written.push({ at: new Date(at).toISOString(), file });
  }
  return written.slice(0, MOST_FILES);
}
