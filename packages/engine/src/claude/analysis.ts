// Claude's pass over a task that the rules made of a recording.
import { readFile, stat } from 'node:fs/promises';
import { type Frame, fill, LIMITS, type Step, type TaskDraft, TaskInput } from '@reprise/schema';
import { z } from 'zod';
import { expandHome } from '../desktop/apps/paths.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';
import { readFrames } from '../record/frames.ts';
import { readPicture } from '../record/screenshots.ts';
import { decode } from '../vision/images.ts';
import { chunksOf, spread } from './chunks.ts';
import type { Claude } from './client.ts';
import { type Block, outline, picture, text, UNTRUSTED } from './content.ts';
import { expectationOf, faultsOf, Plan, stepsOf } from './plan.ts';
import { mayShowSecret, SECRET_ON_SCREEN } from './privacy.ts';

/** Well within the API's 100 images and 32 MB for a request. */
const MOST = { images: 40, imageBytes: 20 * 2 ** 20, checkedFileBytes: 16 * 2 ** 20 };

const SYSTEM = `A person did a task once on a Linux desktop, and it is to be replayed many times with nobody watching.
You get the steps that were recorded, each after a screenshot from just before it. Give the clean path:
- Leave out false starts, retries and wandering. If in doubt, keep the step.
- Keep all that a later step depends on: every change of window or app, and each click that focuses a field or selects something.
- Replace clicks with a shortcut only if you are sure of it, as when the menu shows it beside the item.
- Propose a parameter for each typed value that would differ from run to run. Text in {{braces}} is one already.
- Propose checks that prove success, best of all a file. Give only those that the recording or the owner's words bear out.
The description, the success criteria and a step's note come from the task's owner. ${UNTRUSTED}`;

export interface Refinement {
  /** The recording's folder. */
  dir: string;
  draft: TaskDraft;
  /** Whether a person chose the draft's name. */
  named: boolean;
  /** The same steps again, with these typed values made into parameters as well. */
  withParams(params: Record<string, string>): Promise<TaskDraft>;
  env: NodeJS.ProcessEnv;
}

async function contentOf({ dir, draft, named }: Refinement, frames: Frame[], chunk: number[]): Promise<Block[]> {
  const { name, description, successCriteria, params, steps } = draft;
  const windows = steps.flatMap((step, i) =>
    step.action === 'window' ? `${i + 1}: ${step.title ?? step.class ?? step.app}` : [],
  );
  const content: Block[] = [
    text(
      [
        `From the owner: ${JSON.stringify({ name: named ? name : undefined, description, successCriteria })}`,
        `Parameters: ${outline(Object.entries(params ?? {}))}`,
        `The recording has ${steps.length} steps, and changes window at: ${outline(windows)}`,
        `Answer for steps ${(chunk[0] as number) + 1} to ${(chunk.at(-1) as number) + 1}.`,
      ].join('\n'),
    ),
  ];
  const fileOf = (at: number) => {
    const { window, full } = frames.find(({ index }) => index === steps[at]?.frames?.[0])?.screenshots ?? {};
    return window ?? full;
  };
  const shown = mayShowSecret(draft) ? [] : chunk.filter((at) => fileOf(at) && fileOf(at) !== fileOf(at - 1));
  const chosen = new Set(spread(shown, MOST.images));
  let bytes = 0;
  for (const at of chunk) {
    const pixels =
      chosen.has(at) &&
      (await readPicture(dir, fileOf(at) as string)
        .then(decode)
        .catch(() => undefined));
    const image = pixels && (await picture(pixels)).block;
    bytes += image ? JSON.stringify(image).length : 0;
    if (image && bytes <= MOST.imageBytes) content.push(image);
    content.push(text(`Step ${at + 1}: ${outline(steps[at])}`));
  }
  return content;
}

/** Parts that were answered apart may have given one name to two values, or two names to one. */
function joinParams(plans: Plan[]): Plan['params'] {
  const joined: Plan['params'] = [];
  for (const param of plans.flatMap((plan) => plan.params)) {
    if (joined.some(({ value }) => value === param.value)) continue;
    let { name } = param;
    for (let n = 2; joined.some((it) => it.name === name); n++) name = `${param.name}${n}`;
    joined.push({ ...param, name });
  }
  return joined;
}

/** A check that is only a guess would fail good runs. A file's must hold now; a text must have been typed or asked for. */
async function isBorneOut(
  { kind, value, contains }: Plan['checks'][number],
  { draft, env }: Refinement,
): Promise<boolean> {
  if (!value.trim()) return false;
  if (kind === 'text') {
    const typed = draft.steps.map((step) => (step.action === 'type' ? fill(step.text, defaultsOf(draft)) : ''));
    return [draft.successCriteria, draft.description, ...typed].some((words) => words?.includes(value));
  }
  const path = expandHome(value, env);
  const facts = /^~?\//.test(value) ? await stat(path).catch(() => undefined) : undefined;
  if (!facts || !contains) return facts !== undefined;
  return (
    facts.isFile() &&
    facts.size <= MOST.checkedFileBytes &&
    (await readFile(path, 'utf8').catch(() => '')).includes(contains)
  );
}

const defaultsOf = ({ params = {} }: TaskDraft): Record<string, string> =>
  Object.fromEntries(
    Object.entries(params).flatMap(([name, param]) => (param.default === undefined ? [] : [[name, param.default]])),
  );

/** The task cleaned, named and generalized. It throws a `Failure` if Claude gives nothing that can be used. */
export async function refine(
  progress: Progress,
  claude: Claude,
  refinement: Refinement,
): Promise<{ draft: TaskDraft; warnings: string[] }> {
  const { draft, dir, named } = refinement;
  const frames = await readFrames(dir);
  const plans: Plan[] = [];
  for (const chunk of chunksOf(draft.steps)) {
    plans.push(
      await claude.ask(progress, {
        model: claude.settings.model,
        system: SYSTEM,
        content: await contentOf(refinement, frames, chunk),
        maxTokens: Math.min(21_000, 6000 + 50 * chunk.length),
        answer: Plan,
        faultsOf: (plan) => faultsOf(plan, draft, chunk),
      }),
    );
  }

  const warnings = mayShowSecret(draft) ? [`Claude saw no screenshots: ${SECRET_ON_SCREEN}`] : [];
  const proposed = joinParams(plans);
  const values = Object.fromEntries(proposed.map(({ name, value }) => [name, value]));
  const again = proposed.length ? await refinement.withParams(values).catch(() => undefined) : draft;
  const base = again?.steps.length === draft.steps.length ? again : draft;
  if (base !== again)
    warnings.push(`Claude's parameters were left out, because they overlap: ${Object.keys(values).join(', ')}`);

  const checks: Step[] = [];
  for (const check of plans.flatMap((plan) => plan.checks)) {
    if (await isBorneOut(check, refinement)) checks.push(expectationOf(check, defaultsOf(base)));
    else
      warnings.push(`Claude's check for the ${check.kind} "${check.value}" was left out, because nothing bears it out`);
  }
  const noted = base.steps.map((step, i) => ({ ...step, note: draft.steps[i]?.note }));
  const params = Object.entries(base.params ?? {}).map(([name, param]) => [
    name,
    { ...param, description: param.description ?? (proposed.find((it) => it.name === name)?.description || undefined) },
  ]);
  const { data, error } = TaskInput.safeParse({
    ...draft,
    name: (!named && plans[0]?.name.trim().slice(0, LIMITS.nameLength)) || draft.name,
    description: draft.description ?? (plans[0]?.description || undefined),
    params: Object.fromEntries(params),
    steps: [...plans.flatMap((plan) => stepsOf(plan, noted)), ...checks],
  });
  if (error) throw new Failure('claude_failed', `Claude's answer makes no valid task: ${z.prettifyError(error)}`);
  return { draft: data, warnings };
}
