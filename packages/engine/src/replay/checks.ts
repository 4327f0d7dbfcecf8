// The steps that only look: `expect` and `read`.
import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Box, Proof, StepOf } from '@reprise/schema';
import { describeStep, describeTarget } from '../analyze/describe.ts';
import { expandHome } from '../desktop/apps/commands.ts';
import { findCells } from '../desktop/atspi/grid.ts';
import { walk } from '../desktop/atspi/walk.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { Failure } from '../failure.ts';
import type { Located } from '../locate/chain.ts';
import type { Progress } from '../progress.ts';
import type { Vision } from '../vision/vision.ts';
import { tidy } from '../words.ts';
import { holds } from './effects.ts';
import { findTarget, Seeker } from './find.ts';
import type { Done, Stage } from './stage.ts';
import { fits, nameOf, readyWindow } from './windows.ts';

type Expect = StepOf<'expect'>;

/** `holds` is `undefined` where it could not be told, which passes neither the claim nor its opposite. */
interface Seen {
  holds: boolean | undefined;
  saw: string;
  proof: Proof;
  found?: Located;
}

const LARGEST_FILE = 64 << 20;
const excerpt = (text: string): string => JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}…` : text);

/** Line ends, a byte order mark and one final newline make no difference. */
function textFits({ contains, equals }: Expect, text: string): boolean {
  const plain = (it: string) =>
    it
      .replace(/^\ufeff/, '')
      .replace(/\r\n/g, '\n')
      .normalize('NFC');
  const whole = (it: string) => plain(it).replace(/\n$/, '');
  return (
    (contains === undefined || plain(text).includes(plain(contains))) &&
    (equals === undefined || whole(text) === whole(equals))
  );
}

async function seeFile(stage: Stage, step: Expect, file: string): Promise<Seen> {
  const { env } = stage.desktop;
  const path = resolve(expandHome('~', env), expandHome(file, env));
  const facts = await stat(path).catch(() => undefined);
  if (!facts) return { holds: false, saw: `${path} does not exist`, proof: 'file' };
  if ((step.contains ?? step.equals) === undefined) return { holds: true, saw: `${path} exists`, proof: 'file' };
  const bytes = facts.isFile() && facts.size <= LARGEST_FILE ? await readFile(path).catch(() => undefined) : undefined;
  if (!bytes) return { holds: undefined, saw: `${path} is not a readable file of at most 64 MB`, proof: 'file' };
  const text = bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8');
  return { holds: textFits(step, text), saw: `${path} holds ${excerpt(text)}`, proof: 'file' };
}

async function readPixels(progress: Progress, stage: Stage, vision: Vision, box: Box): Promise<string> {
  const lines = await vision.readText(progress, await stage.desktop.display.screen.capture(box));
  return lines.map(({ text }) => text).join(' ');
}

async function seeText(
  progress: Progress,
  stage: Stage,
  vision: Vision,
  window: WindowInfo,
  text: string,
): Promise<Seen> {
  const tree = await stage.desktop.accessibility.look(progress, window);
  const elements = tree ? await walk([tree.frame], { grids: true }) : [];
  const shown = await Promise.all(
    elements.slice(1).map(async (it) => {
      if (await it.isGrid()) return (await findCells(it, tidy(text))).length ? text : '';
      return (await it.states()).showing ? `${await it.name()} ${(await it.text()) ?? ''}` : '';
    }),
  );
  const inTree = shown.some((it) => tidy(it).includes(tidy(text)));
  if (inTree || elements.length > 2)
    return { holds: inTree, saw: `${nameOf(window)} ${inTree ? 'shows' : 'does not show'} it`, proof: 'state' };
  const read = await readPixels(progress, stage, vision, window.box);
  return {
    holds: tidy(read).includes(tidy(text)) || (progress.expired ? undefined : false),
    saw: `${nameOf(window)} reads ${excerpt(read)}`,
    proof: 'screen',
  };
}

const textOf = async (progress: Progress, stage: Stage, vision: Vision, found: Located): Promise<string | undefined> =>
  found.control ? found.control.text(progress) : readPixels(progress, stage, vision, found.box);

async function seeTarget(
  progress: Progress,
  stage: Stage,
  vision: Vision,
  step: Expect,
  seeker: Seeker,
  window: WindowInfo,
): Promise<Seen> {
  const found = await seeker.look(progress, window);
  if (found.kind !== 'found')
    return { holds: found.kind === 'absent' ? false : undefined, saw: found.note, proof: 'state' };
  const proof = found.control ? 'state' : 'screen';
  if (step.state) {
    const state = await found.control?.state(progress);
    if (!holds(step.state, state))
      return { holds: state && false, saw: `its state is ${JSON.stringify(state) ?? 'unknown'}`, proof, found };
  }
  if ((step.contains ?? step.equals) === undefined) return { holds: true, saw: 'it is there', proof, found };
  const text = await textOf(progress, stage, vision, found);
  if (text === undefined) return { holds: undefined, saw: 'it cannot be read', proof, found };
  return { holds: textFits(step, text) || textFits(step, text.trim()), saw: `it holds ${excerpt(text)}`, proof, found };
}

export async function expect(
  progress: Progress,
  stage: Stage,
  vision: Vision,
  step: Expect,
  retargeted: boolean,
): Promise<Done> {
  const { file, text, target, window: ref } = step;
  const seeker = target && new Seeker(stage, { target, retargeted, reading: true });
  const see = async (): Promise<Seen> => {
    if (file) return seeFile(stage, step, file);
    if (seeker) return seeTarget(progress, stage, vision, step, seeker, await readyWindow(progress, stage, ref));
    if (text) return seeText(progress, stage, vision, await readyWindow(progress, stage, ref), text);
    const open = stage.windows.all().filter((it) => it.visible && fits({}, it));
    const match = open.find((it) => fits(ref ?? {}, it));
    if (match) stage.inherited.add(match.id);
    return {
      holds: match !== undefined,
      saw: `the open windows are ${open.map(nameOf).join(', ') || 'none'}`,
      proof: 'window',
    };
  };
  let last: Seen | undefined;
  const seen = await stage.watch.until(stage.options.dryRun ? progress.within(0) : progress, async () => {
    if (last && progress.expired) return false;
    last = await see();
    return last.holds === !step.absent && last;
  });
  if (!seen) throw new Failure('expectation_failed', `${describeStep(step)}: it does not hold, since ${last?.saw}`);
  return { proof: seen.proof, found: seen.found };
}

export async function read(
  progress: Progress,
  stage: Stage,
  vision: Vision,
  step: StepOf<'read'>,
  retargeted: boolean,
): Promise<Done> {
  const { found } = await findTarget(progress, stage, {
    target: step.target,
    window: step.window,
    retargeted,
    reading: true,
  });
  const text = await textOf(progress, stage, vision, found);
  if (text === undefined)
    throw new Failure(
      'expectation_failed',
      `Nothing can be read from ${describeTarget(step.target)}; a password field never is`,
    );
  stage.outputs[step.as] = text.trim();
  stage.values[step.as] = text.trim();
  return { proof: found.control ? 'state' : 'screen', found };
}
