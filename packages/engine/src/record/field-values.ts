// Notices when a click or a key gives a field a value that nobody typed: an option, a suggestion, a day in a calendar.

import type { FrameEffect } from '@reprise/schema';
import { keysMean } from '@reprise/schema';
import PQueue from 'p-queue';
import { ADJUSTABLE } from '../desktop/tree/roles.ts';
import { shownValueOf } from '../desktop/tree/value.ts';
import { includesWords, tidy } from '../text/compare.ts';
import { showsValue } from '../text/values.ts';
import type { ElementSnapshot } from './element-snapshot.ts';
import type { Gesture } from './gestures.ts';

const HOLDERS = new Set(['combo box', 'entry', 'text', 'spin button', 'slider', 'date editor']);
const LONGEST_VALUE = 300;

interface Holder {
  snapshot: ElementSnapshot;
  /** Typed text may be a secret, so it is never reported. */
  typedInto: boolean;
  /** Arrow keys were pressed since the typing. */
  picking: boolean;
}

/** A `late` reading may show the work of the next gesture, so it is not kept as the value from before that one. */
export type FilledReader = (how?: { late?: boolean }) => Promise<FrameEffect>;

export class FieldValues {
  /** The field that was last clicked or given keys. */
  #holder?: Holder;
  #value?: string;
  readonly #gestures = new PQueue({ concurrency: 1 });

  /** Call it as a gesture begins. Its result tells, each time that it is called, what the gesture has filled in so far. */
  follow(snapshot: Promise<ElementSnapshot | undefined>, first: Gesture, time: number): FilledReader {
    const begun = this.#gestures.add(async () => this.#begin(await snapshot, first, time));
    return async ({ late } = {}) => {
      const { holder, before, reports } = await begun;
      if (!holder) return {};
      const { tree, element, target, surroundings } = holder.snapshot;
      const value = tidy((await shownValueOf(tree.afresh(element))) ?? '');
      if (holder === this.#holder && !late) this.#value = value;
      if (!value || value === before || value.length > LONGEST_VALUE || !reports(value)) return {};
      // A spin button may only drop its unit when it gets the focus.
      if (target.role === 'spin button' && showsValue(before ?? '', value)) return {};
      const { editable, readOnly } = await element.states();
      // Qt does not call a spin button editable.
      const isNativeSpin = target.role === 'spin button' && !target.dom;
      const field = { ...target, ...(await surroundings).target };
      // A drop-down list without a label is named after what it shows, so its old name would not find it again.
      const mayBeRenamed = target.dom || (target.role === 'combo box' && !target.byLabel);
      const renamed =
        (mayBeRenamed && target.name && target.name !== (await tree.afresh(element).words())) || undefined;
      return { fills: { field, value }, takesTyping: ((editable || isNativeSpin) && !readOnly) || undefined, renamed };
    };
  }

  #begin(snapshot: ElementSnapshot | undefined, gesture: Gesture, time: number) {
    const isHolder = snapshot && HOLDERS.has(snapshot.target.role ?? '') && snapshot.target.oneLine !== false;
    if (isHolder && snapshot.element.id !== this.#holder?.snapshot.element.id) {
      this.#holder = { snapshot, typedInto: false, picking: false };
      this.#value = snapshot.value;
    }
    const holder = this.#holder;
    const keys = gesture.type === 'key' ? gesture.keys : undefined;
    if (holder && (gesture.type === 'text' || keysMean(keys, 'editsText')))
      Object.assign(holder, { typedInto: true, picking: false });
    if (holder && keysMean(keys, 'movesInRows')) holder.picking = true;
    const words = gesture.type === 'click' || gesture.type === 'drag' ? (snapshot?.target.name ?? '') : undefined;
    const byKeys = holder?.picking && (keysMean(keys, 'movesInRows') || keysMean(keys, 'acceptsCompletion'));
    const typedInto = holder?.typedInto;
    const turns =
      ADJUSTABLE.has(snapshot?.target.role ?? '') && (gesture.type === 'scroll' || keysMean(keys, 'movesSlider'));
    const reports = (value: string) =>
      byKeys ||
      (turns && !typedInto) ||
      (words !== undefined && (!typedInto || (words !== '' && includesWords(value, words))));
    // A slow app may answer only after this click or the next, which would then seem to have changed nothing.
    const isTurned = snapshot && ADJUSTABLE.has(snapshot.target.role ?? '') && !typedInto;
    const hasMoved = isTurned && (this.#value !== holder?.snapshot.value || snapshot.readAt > time);
    return { holder, before: hasMoved ? undefined : this.#value, reports };
  }
}
