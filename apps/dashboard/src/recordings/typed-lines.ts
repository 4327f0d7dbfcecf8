// The lines that were typed in a recording, and the parameters that a person makes of them.
import type { AnalyzeRequest, TaskPreview } from '@reprise/schema';
import { fill, paramsIn } from '@reprise/schema/template';
import { numberedSteps } from '../tasks/nesting.ts';

export interface ChosenParam {
  name: string;
  value: string;
}

export interface TypedLine {
  text: string;
  /** The parameters that it has in this preview. */
  params: ChosenParam[];
  frames: number[];
}

/** The parameters of each ticked line, by its text. */
export type Ticks = ReadonlyMap<string, ChosenParam[]>;

/** Each line comes once. Passwords and cells of a loop's row are left out, because they vary already. */
export function typedLinesIn(preview: TaskPreview): TypedLine[] {
  const values = preview.analysis.values ?? {};
  const lines = new Map<string, TypedLine>();
  for (const { step } of numberedSteps(preview)) {
    for (const template of step.action === 'type' ? step.text.split(/[\n\t]/) : []) {
      const names = [...new Set(paramsIn(template))];
      if (!template.trim() || names.some((name) => !Object.hasOwn(values, name))) continue;
      const text = fill(template, values);
      const params = names.map((name) => ({ name, value: values[name] as string }));
      const line = lines.get(text) ?? { text, params, frames: [] };
      lines.set(text, { ...line, frames: [...line.frames, ...(step.frames ?? [])] });
    }
  }
  return [...lines.values()];
}

export const ticksIn = (preview: TaskPreview): Ticks =>
  new Map(typedLinesIn(preview).flatMap(({ text, params }) => (params.length ? [[text, params]] : [])));

const chosenIn = (ticks: Ticks): ChosenParam[] => [...ticks.values()].flat();

/** What a line gets when it is ticked: a parameter of another line whose value it holds, or else a new one. */
export function paramFor({ text }: TypedLine, at: number, ticks: Ticks): ChosenParam {
  return chosenIn(ticks).find(({ value }) => text.includes(value)) ?? { name: `value${at + 1}`, value: text };
}

export function faultIn(ticks: Ticks): string | undefined {
  const chosen = chosenIn(ticks);
  const twin = chosen.find(({ name, value }) => chosen.some((it) => it.name === name && it.value !== value));
  if (twin) return `Two parameters have the name ${twin.name}`;
  for (const [text, params] of ticks) {
    const stray = params.find(({ value }) => !text.includes(value));
    if (stray) return `"${stray.value}" is not a part of "${text}"`;
  }
  return undefined;
}

/** `kept` is what the earlier task has ticked. Sending one of those again would reset a default that was edited since. */
export function paramsRequest(
  lines: TypedLine[],
  ticks: Ticks,
  kept: Ticks,
): Pick<AnalyzeRequest, 'params' | 'dropParams' | 'keepLiteral'> {
  const [chosen, earlier] = [chosenIn(ticks), chosenIn(kept)];
  const added = chosen.filter(({ name, value }) => !earlier.some((it) => it.name === name && it.value === value));
  const tickedFrames = new Set(lines.flatMap(({ text, frames }) => (ticks.has(text) ? frames : [])));
  return {
    params: Object.fromEntries(added.map(({ name, value }) => [name, value])),
    dropParams: earlier.map(({ name }) => name).filter((name) => !chosen.some((it) => it.name === name)),
    keepLiteral: lines
      .filter(({ text }) => chosen.some(({ value }) => text.includes(value)))
      .flatMap(({ frames }) => frames.filter((frame) => !tickedFrames.has(frame))),
  };
}
