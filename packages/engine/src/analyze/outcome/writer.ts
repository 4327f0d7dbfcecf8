// After which step a file that the demonstration wrote is checked. A check may come late, never early.

import { parse } from 'node:path';
import type { Frame, Step, WrittenFile } from '@reprise/schema';
import { isBrowser } from '../../desktop/apps/profiles.ts';
import type { Commit } from './commits.ts';

/** The kernel's clock for files lags, so a file can seem older than the key that saved it. */
const FILE_TIME_SLACK_MS = 250;

/** The place of that step among the steps. */
export function writerOf(
  { at, file }: WrittenFile,
  steps: Step[],
  commits: Commit[],
  frames: Frame[],
): number | undefined {
  const commit = commits.findLast(({ from }) => Date.parse(from) <= Date.parse(at) + FILE_TIME_SLACK_MS);
  if (!commit || isBrowser(commit.frame.window)) return commit?.index;
  const inSameApp = ({ window }: Frame) => window?.class === commit.frame.window?.class;
  const framesOf = (...actions: Step['action'][]) =>
    steps.map((step) =>
      actions.includes(step.action) ? frames.filter((it) => step.frames?.includes(it.index) && inSameApp(it)) : [],
    );
  const typing = framesOf('type');
  // An app may save while a person types, or when they leave the field.
  const duringTyping = framesOf('type', 'key', 'click').findLastIndex(([first]) => first && first.at < at);
  // A file manager makes a new folder first, and gives it its name only once that has been typed.
  const { name, base } = parse(file);
  const naming = typing.findIndex((bursts) =>
    [name, base].includes(bursts.map(({ event }) => (event.type === 'text' ? event.text : '')).join('')),
  );
  const named = naming > commit.index ? (commits.find(({ index }) => index > naming)?.index ?? naming) : 0;
  return Math.max(commit.index, duringTyping, named);
}
