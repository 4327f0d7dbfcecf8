// The steps that a person's marks stand for.

import { type Frame, ParamName, type Target, type UiStep } from '@reprise/schema';
import { PROSE } from '../desktop/tree/roles.ts';
import type { MarkEvent } from '../record/marks.ts';
import { isKnownByRow } from '../target/cell.ts';
import { nearOf } from '../target/target.ts';
import { AnalysisError } from './error.ts';

const isNamedByValue = (target: Target): boolean => PROSE.has(target.role ?? '') && target.name !== undefined;

/** A value will be another next time, so it is found by what stands beside it. */
export function valueTarget(target: Target): Target {
  if (!isNamedByValue(target) || isKnownByRow(target)) return target;
  if (target.label) return { ...target, byLabel: true, near: undefined };
  return target.dom?.id ? { ...target, name: undefined } : target;
}

/** `name`, or else with the first number after it that makes it none of `taken`. */
export function freeName(name: string, taken: Iterable<string>): string {
  const names = new Set(taken);
  let free = name;
  for (let n = 2; names.has(free); n++) free = `${name}${n}`;
  return free;
}

function outputNameFor(target: Target): string {
  const words = target.label ?? target.column ?? nearOf(target)[0] ?? (isNamedByValue(target) ? '' : target.name);
  const name = (words?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('_').slice(0, 40);
  return ParamName.safeParse(name).success ? name : 'value';
}

/** `taken` are the names of the outputs so far. */
export function stepOfMark({ kind, as, value, checked }: MarkEvent, marked: Target, taken: string[]): UiStep {
  if (kind === 'read') {
    const target = valueTarget(marked);
    const warning =
      isNamedByValue(target) && !target.byLabel
        ? 'nothing but its own words names the value, so a replay stops if they have changed'
        : undefined;
    return { action: 'read', target, as: as ?? freeName(outputNameFor(target), taken), warning };
  }
  if (checked !== undefined) return { action: 'expect', target: marked, state: { checked } };
  if (isNamedByValue(marked)) return { action: 'expect', target: { ...marked, label: undefined } };
  return { action: 'expect', target: marked, equals: value };
}

export const isPointing = ({ event }: Frame): boolean => event.type === 'mark' && event.kind === 'point';

/** The control that the person pointed at, as a click on it that did nothing. */
export function pointedFrame(frames: Frame[]): Frame {
  const onControls = frames.filter(({ target, window }) => target && !window?.controller && window?.kind !== 'dock');
  const frame = onControls.findLast(isPointing) ?? onControls.findLast(({ event }) => event.type === 'click');
  if (!frame || !('point' in frame.event))
    throw new AnalysisError(
      'The recording points at no control. Rest the pointer on it and make a point mark, or click it',
    );
  const event = { type: 'click', point: frame.event.point, modifiers: [], button: 'left', count: 1 } as Frame['event'];
  return { ...frame, event, effect: undefined };
}
