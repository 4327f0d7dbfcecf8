// Finds the files that a demonstration wrote. No portable call tells who wrote a file, so one counts if it changed meanwhile
// and the demonstration showed or typed its name, or else if it changed at once after the last input.
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, parse, resolve } from 'node:path';
import type { Frame, WrittenFile } from '@reprise/schema';
import { expandHome, STAMP_LAG_MS } from '../desktop/apps/paths.ts';
import { isTerminal } from '../desktop/apps/profiles.ts';
import { asWord } from '../text/patterns.ts';

const MOST_FOLDERS = 3000;
const DEEPEST = 6;
const MOST_FILES = 10;
const SHORTEST_NAME = 3;
const MOST_UNNAMED_PATHS = 5000;
const ANSWER_MS = 1500;
/** An app writes such a copy only with some settings, or when its timer happens to run out. */
const BACKUP = /(~|\.(bak|sav|swp|tmp|old|orig|autosave|lock))$/i;

/** All that the person typed or saw that may name a file. An app's arguments may name its log, so they do not count. */
const wordsIn = (frames: Frame[]): string[] => [
  ...new Set(
    frames.flatMap(({ event, window, target }, i) => {
      // The terminal in which the recording was started is no part of the task.
      if (window?.controller) return [];
      const next = frames[i + 1]?.event;
      // A pause may split a name into two bursts.
      const typed = event.type === 'text' ? event.text + (next?.type === 'text' ? next.text : '') : undefined;
      return [typed, window?.title, window?.document, target?.name].filter((it) => it !== undefined);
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

/** A folder changes with each file in it, so only its making counts. A path that has gone gives 0. */
async function lastChangeOf(path: string): Promise<{ time: number; empty?: boolean }> {
  const facts = await stat(path).catch(() => undefined);
  if (facts?.isFile()) return { time: facts.ctimeMs, empty: facts.size === 0 };
  return { time: facts?.isDirectory() ? facts.birthtimeMs : 0 };
}

export async function writtenFiles(frames: Frame[], env: NodeJS.ProcessEnv): Promise<WrittenFile[]> {
  const [first] = frames;
  if (!first || !env.HOME) return [];
  const [home, since, words] = [resolve(env.HOME), Date.parse(first.at) - STAMP_LAG_MS, wordsIn(frames)];
  const named = words.filter((it) => /^~?\//.test(it)).map((it) => resolve(expandHome(it, env)));
  const workingFolders = frames.flatMap(({ window }) => (window?.cwd && isTerminal(window) ? [window.cwd] : []));
  const isOutside = (folder: string) => folder !== '/' && !`${folder}/`.startsWith(`${home}/`);
  const outside = [...named.map(dirname), ...workingFolders].filter(isOutside);
  // A title may show just the name of a file whose whole path is among the app's arguments.
  const given = frames.flatMap(({ window }) => window?.command.slice(1).filter((it) => it.startsWith('/')) ?? []);
  const text = words.join('\n');
  // An app may add the ending to a name that was typed without one.
  const isNamed = (path: string) =>
    [basename(path), parse(path).name].some(
      (name) => name.length >= SHORTEST_NAME && text.includes(name) && new RegExp(asWord(name), 'u').test(text),
    );
  const changed = async (paths: string[]): Promise<WrittenFile[]> => {
    const changes = await Promise.all(paths.map(lastChangeOf));
    return paths.flatMap((path, i) => {
      const file = path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
      const { time = 0, empty } = changes[i] ?? {};
      return time >= since ? [{ at: new Date(time).toISOString(), file, empty }] : [];
    });
  };
  // The recording itself is written while it lasts.
  const isOwn = (path: string) =>
    Boolean(env.REPRISE_HOME) && `${path}/`.startsWith(`${resolve(env.REPRISE_HOME ?? '')}/`);
  const isBackup = (path: string) =>
    BACKUP.test(path) && extname(path.replace(BACKUP, '')) && !text.includes(basename(path));
  const paths = (await pathsUnder([...new Set([home, ...outside])])).filter((it) => !isOwn(it) && !isBackup(it));
  const written = await changed([...new Set([...named, ...[...paths, ...given].filter(isNamed)])]);
  if (written.length) return written.slice(0, MOST_FILES);

  const last = frames.findLast(({ event, window }) => event.type !== 'window' && !window?.controller);
  const lastAt = Date.parse(last?.at ?? first.at);
  // A name with a number in it is likely to be another next time. Of several files, any may be some other program's.
  const [only, other] = await changed(paths.slice(0, MOST_UNNAMED_PATHS));
  const delay = only ? Date.parse(only.at) - lastAt : -1;
  return only &&
    !other &&
    delay >= -STAMP_LAG_MS &&
    delay < ANSWER_MS &&
    !/\d/.test(basename(only.file, extname(only.file)))
    ? [only]
    : [];
}
