import type { Effect } from '@reprise/schema';
import { clipboardEffect } from './clipboard.ts';
import { closedEffect } from './closed.ts';
import type { Condition, EffectContext, EffectRule } from './effect.ts';
import { fillsEffect } from './fills.ts';
import { goneEffect } from './gone.ts';
import { openedEffect } from './opened.ts';
import { popupEffect } from './popup.ts';
import { promptEffect } from './prompt.ts';
import { areaEffect, screenEffect } from './screen.ts';
import { selectionEffect } from './selection.ts';
import { stateEffect } from './state.ts';
import { titleEffect } from './title.ts';

/** A rule for each field of `Effect`. The conditions are awaited in this order. */
const EFFECTS: { [Kind in keyof Effect]-?: EffectRule<NonNullable<Effect[Kind]>> } = {
  opened: openedEffect,
  closed: closedEffect,
  title: titleEffect,
  popup: popupEffect,
  state: stateEffect,
  fills: fillsEffect,
  selection: selectionEffect,
  clipboard: clipboardEffect,
  screen: screenEffect,
  area: areaEffect,
  gone: goneEffect,
  prompt: promptEffect,
  // The actions `type` and `key` check these themselves.
  value: {},
  whole: {},
  chosen: {},
  unseenChoice: {},
  shellComplains: {},
  // These are watched for until the next such step. See alarms.ts.
  alarms: {},
};

const RULES = Object.entries(EFFECTS) as [keyof Effect, EffectRule<unknown>][];
const RANKS = ['exact', 'element', 'pixels'] as const;

/** What has to be awaited after an input, in order. */
export function conditionsOf(context: EffectContext): Condition[] {
  const { effect = {}, own } = context;
  const recorded = RULES.flatMap(([kind, rule]) => (effect[kind] && rule.condition?.(effect[kind], context)) || []);
  const ranked = (rank: Condition['rank']) =>
    [...recorded, ...(own ? [own] : [])].filter((it) => (it.rank ?? 'exact') === rank);
  return [...(RANKS.map(ranked).find((it) => it.length) ?? []), ...ranked('extra')];
}

/** The part of an effect that does not depend on which text was typed. */
export const effectOfAnyText = (effect: Effect): Effect =>
  Object.fromEntries(RULES.filter(([, rule]) => rule.followsAnyText).map(([kind]) => [kind, effect[kind]]));
