// Learns what a demonstration achieved, and adds that to its task as checks that a person can read and remove.

import type { ContentChange, Frame, Param, Step, StepOf, WrittenFile } from '@reprise/schema';
import { fill, isPlainName, LIMITS, literal, mapTemplates, paramsIn, targetsOf } from '@reprise/schema';
import { isBrowser, isTerminal } from '../../desktop/apps/profiles.ts';
import type { Aftermath } from '../../record/aftermath.ts';
import { nearOf } from '../../target/target.ts';
import { gist } from '../../text/compare.ts';
import { asWord, pathOfPage, patternOfNumbers } from '../../text/patterns.ts';
import type { Commit } from './commits.ts';
import { commitsOf, END_OF_TIME } from './commits.ts';
import { linesOfSuccess, lineThatWent } from './words.ts';
import { writerOf } from './writer.ts';

type Check = StepOf<'expect'>;
type Values = [name: string, value: string][];

/** A shorter value is in a message by chance more often than because it was typed. */
const SHORTEST_VALUE = 3;

/** The key of a row, such as `A1`, is known to be meant however short it is. */
const isTelling = (name: string, value: string): boolean =>
  value.length >= SHORTEST_VALUE || (!isPlainName(name) && /\p{L}/u.test(value));

/** A template of the text in which each value is its placeholder, and `rest` has been applied to all else. */
export function templateOf(text: string, values: Values, rest: (part: string) => string): string {
  const [first, ...others] = values.toSorted(([, a], [, b]) => b.length - a.length);
  if (!first) return literal(rest(text));
  return text
    .split(new RegExp(asWord(first[1]), 'u'))
    .map((part) => templateOf(part, others, rest))
    .join(`{{${first[0]}}}`);
}

/** When a parameter picks another row, what else that row held is not known. */
function wordsOfChosenRows(steps: Step[], frames: Frame[]): string[] {
  const picksRow = (step: Step) =>
    targetsOf(step).some((it) => [it.name ?? '', ...nearOf(it)].some((text) => paramsIn(text).length));
  return steps.filter(picksRow).flatMap((step) => frames.find(({ index }) => index === step.frames?.[0])?.row ?? []);
}

function checksAfter(
  commit: Commit,
  changes: ContentChange[],
  earlier: Step[],
  frames: Frame[],
  params: Record<string, Param>,
): Omit<Check, 'action'>[] {
  if (!changes.length) return [];
  const defaults: Values = Object.entries(params).flatMap(([name, it]) => (it.default ? [[name, it.default]] : []));
  const filled = (text: string) => fill(text, Object.fromEntries(defaults));
  const texts = earlier.flatMap((step) =>
    step.action === 'type' ? [step.text] : targetsOf(step).flatMap((it) => [it.name ?? '', ...nearOf(it)]),
  );
  const names = new Set(texts.flatMap(paramsIn));
  const used = defaults.filter(([name, value]) => isTelling(name, value) && names.has(name));
  const unknown = wordsOfChosenRows(earlier, frames).filter((it) => /\p{L}/u.test(it));
  const pattern = (text: string) =>
    templateOf(text, used, (part) =>
      patternOfNumbers(unknown.reduce((rest, words) => rest.replace(new RegExp(asWord(words), 'gu'), '*'), part)),
    );
  const given = earlier
    .flatMap((step) => (step.action === 'type' ? [step.text] : targetsOf(step).flatMap(nearOf)))
    .map(filled);

  const checks: Omit<Check, 'action'>[] = [];
  const url = changes.findLast((it) => it.url)?.url;
  const inPage = commit.step.target?.ancestors?.some(({ role }) => role === 'document web');
  if (url && inPage && commit.endsVisit && pathOfPage(url) !== pathOfPage(commit.frame.window?.url ?? url)) {
    // An address spells a value in its own way, so a part that only resembles one may be anything.
    const resembles = (part: string) =>
      used.some(([, value]) => !part.includes(value) && gist(part).includes(gist(value)));
    const parts = pathOfPage(url)
      .split('/')
      .map((part) => (resembles(part) ? '*' : pattern(part).includes('#') ? '*' : pattern(part)));
    checks.push({ page: parts.join('/') });
  }
  const appearing = linesOfSuccess(changes, commit, given).map(({ text, kind, tookMs }) => ({
    appears: pattern(text),
    inTable: kind === 'cell' || undefined,
    tookMs: Math.min(tookMs, LIMITS.stepTimeoutMs),
  }));
  if (appearing.length) return [...checks, ...appearing];
  // A button that answers a question has no row. The row is that of the step which raised the question.
  const answers = commit.step.target?.question !== undefined || commit.step.effect?.closed;
  const acted = answers ? earlier.slice(-2) : [commit.step];
  const gone =
    commit.endsVisit &&
    lineThatWent(
      changes,
      acted.flatMap((it) => targetsOf(mapTemplates(it, filled)).slice(0, 1)),
    );
  const inTable = acted.flatMap(targetsOf).some((it) => it.ancestors?.some(({ role }) => role === 'table row'));
  return gone
    ? [...checks, { disappears: templateOf(gone, defaults, (part) => part), inTable: inTable || undefined }]
    : checks;
}

/** The steps with the checks that follow them, and with the alarms that the demonstration itself raised. */
export function withOutcome(
  steps: Step[],
  params: Record<string, Param>,
  frames: Frame[],
  aftermath: Aftermath | undefined,
): Step[] {
  if (!aftermath) return steps;
  const commits = commitsOf(steps, frames);
  const values: Values = Object.entries(params).flatMap(([name, it]) => (it.default ? [[name, it.default]] : []));
  const windowKeys = new Map(
    steps.flatMap((step) => {
      const id = frames.find(({ index }) => index === step.frames?.[0])?.window?.id;
      return 'window' in step && step.window && id !== undefined ? [[id, step.window] as const] : [];
    }),
  );
  // Reading a native window for alarms takes longer than a click does, so there it is done once for each visit.
  const watched = commits.filter(({ endsVisit, frame }) => endsVisit || isBrowser(frame.window));

  const filesOf = (index: number) => aftermath.files.filter((file) => writerOf(file, steps, commits, frames) === index);
  const fileChecks = (files: WrittenFile[]) =>
    files.map(
      ({ file, empty }): Check => ({
        action: 'expect',
        file: templateOf(file, values, (part) => part),
        changed: true,
        empty: empty === false ? false : undefined,
        learned: true,
      }),
    );

  return steps.flatMap((step, index): Step[] => {
    const commit = commits.find((it) => it.index === index);
    const window = commit?.frame.window;
    if (!commit) return [step, ...fileChecks(filesOf(index))];
    if (!window) return [step];
    // What a dialog's button did shows in the window behind it.
    const id = commit.step.effect?.closed ? window.parent : window.id;
    const since = (to: string) => aftermath.changes.filter((it) => it.at > commit.from && it.at <= to);
    const changes = since(commit.to).filter((it) => it.window === id);
    const isOpen = !changes.some(({ alarms }) => alarms.includes('exit')) && !commit.step.effect?.opened;
    // A browser gives a second download of a file another name.
    const isDownload = isBrowser(window) && window.kind === 'normal';
    const files = isDownload ? [] : filesOf(index);
    // An app takes a file's name into its title only once it has saved it, so what else it says then is by the way.
    const isSavedAs = files.length > 0 && commit.step.effect?.closed && commit.step.effect.title;
    const onScreen =
      isOpen && !isSavedAs && !isTerminal(window) && !commit.step.effect?.prompt
        ? checksAfter(commit, changes, steps.slice(0, index + 1), frames, params)
        : [];
    const checks = [
      ...onScreen.map((it): Check => ({ action: 'expect', ...it, window: windowKeys.get(id ?? 0), learned: true })),
      ...fileChecks(files),
    ];
    if (!watched.includes(commit) || !commit.step.effect) return [step, ...checks];

    const next = watched.find((it) => it.index > index && it.frame.window?.class === window.class);
    const main = window.parent ?? window.id;
    const raised = since(next?.from ?? END_OF_TIME).flatMap((it) =>
      it.alarms.filter((alarm) => it.window === (alarm === 'exit' ? main : id)),
    );
    return [{ ...commit.step, effect: { ...commit.step.effect, alarms: [...new Set(raised)] } }, ...checks];
  });
}
