// A task as one file that works for another user on another machine.
import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import {
  type ImportedTask,
  LIMITS,
  mapTemplates,
  type SharedTask,
  type Step,
  type Task,
  type TaskDraft,
  TaskInput,
} from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';
import type { Services } from '../../services.ts';
import { completeSteps, draftOf } from '../tasks/draft.ts';
import { imagesIn } from '../tasks/images.ts';

const PNG = Buffer.from('89504e470d0a1a0a', 'hex');

/** A small PNG file can declare a huge picture; its header has the width and the height. */
function refuseHugePictures(pictures: Buffer[]): void {
  const bytes = pictures.reduce(
    (sum, png) => sum + (png.length < 24 ? 0 : 4 * png.readUInt32BE(16) * png.readUInt32BE(20)),
    0,
  );
  if (bytes <= LIMITS.importUnpackedBytes) return;
  throw new ApiError('too_large', `images: unpacked, they may have at most ${LIMITS.importUnpackedBytes / 2 ** 20} MB`);
}

const homeOf = ({ settings }: Services): string => (settings.env.HOME ?? homedir()).replace(/\/+$/, '');

/** The task with the paths under one home folder moved under another. */
function moveHome(task: TaskDraft, from: string, to: string): TaskDraft {
  if (!from || from === to) return task;
  const escaped = from.replace(/[^\w/]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const pattern = new RegExp(String.raw`(?<=^|file://|[^\w./-])${escaped}(?![\w.-])`, 'g');
  const move = (text: string) => text.replace(pattern, () => to);
  const moved = <S extends Step>(step: S): S => ({
    ...mapTemplates(step, move),
    description: step.description && move(step.description),
    ...(step.action === 'window' && step.app && { app: move(step.app) }),
    // In shell source, a folder's name is not plain text.
    ...(step.action === 'script' && {
      run: /^[\w./-]*$/.test(to) ? move(step.run) : step.run,
      fallback: step.fallback?.map(moved),
    }),
  });
  const params = Object.entries(task.params ?? {}).map(([name, it]) => [
    name,
    { ...it, default: it.default && move(it.default) },
  ]);
  return JSON.parse(JSON.stringify({ ...task, params: Object.fromEntries(params), steps: task.steps.map(moved) }));
}

export async function exportTask(services: Services, task: Task): Promise<SharedTask> {
  const images = Object.entries(await services.images.load(imagesIn(task.steps)));
  // An approval in advance is each owner's own to give.
  const evolution = task.evolution === 'off' ? 'off' : undefined;
  return {
    reprise: 1,
    home: homeOf(services),
    task: { ...draftOf(task), evolution },
    images: Object.fromEntries(images.map(([id, png]) => [id, png.toString('base64')])),
  };
}

/** What the steps would start: apps, scripts, and what they type in a terminal. */
async function commandsIn(steps: Step[]): Promise<string[]> {
  const { isTerminal } = await import('@reprise/engine/desktop/apps/profiles');
  const shown = (words: string[]) =>
    words.map((word) => (/^[\w./:=@~{}-]+$/.test(word) ? word : JSON.stringify(word))).join(' ');
  let inTerminal = false;
  const commandsOf = (step: Step): string[] => {
    if (step.action === 'script') {
      const script = `${step.shell ?? 'sh'} script${step.args?.length ? ` with ${shown(step.args)}` : ''}:\n${step.run}`;
      return [script, ...(step.fallback ?? []).flatMap(commandsOf)];
    }
    if (step.action === 'window') inTerminal = isTerminal(step) || isTerminal({ app: step.app });
    if (step.action === 'window' && step.app)
      return [shown([step.app, ...(step.args ?? []), ...[step.url ?? step.document ?? []].flat()])];
    const typesCommand =
      step.action === 'type' && (inTerminal || step.target?.role === 'terminal' || isTerminal(step.window));
    return typesCommand ? [`typed in a terminal: ${step.text.trimEnd()}`] : [];
  };
  return [...new Set(steps.flatMap(commandsOf))];
}

export interface ImportOptions {
  name?: string;
  /** Make a new version of the task that has its name. */
  replace: boolean;
  save: boolean;
}

export async function importTask(
  services: Services,
  file: SharedTask,
  { name, replace, save }: ImportOptions,
): Promise<ImportedTask> {
  const { tasks, images } = services;
  const written = {
    ...draftOf(file.task),
    name: name ?? file.task.name,
    evolution: file.task.evolution === 'off' ? ('off' as const) : undefined,
  };
  const { data: draft, error } = TaskInput.safeParse(
    moveHome(written, file.home?.replace(/\/+$/, '') ?? '', homeOf(services)),
  );
  if (error) throw new ApiError('invalid_request', `task: ${error.issues[0]?.message}`);
  const pictures = imagesIn(draft.steps).flatMap((id) => {
    const png = file.images[id] === undefined ? undefined : Buffer.from(file.images[id], 'base64');
    if (!png || (png.subarray(0, PNG.length).equals(PNG) && createHash('sha256').update(png).digest('hex') === id))
      return png ? [png] : [];
    throw new ApiError('invalid_request', `images.${id}: this is not the PNG file that has this id`);
  });
  refuseHugePictures(pictures);
  const commands = await commandsIn(draft.steps);
  if (!save) return { ...draft, steps: completeSteps(draft.steps), commands };
  for (const png of pictures) await images.put(png);
  const earlier = replace ? tasks.find(draft.name) : undefined;
  return { ...(earlier ? tasks.update(earlier.id, draft, 'Imported') : tasks.create(draft, 'Imported')), commands };
}
