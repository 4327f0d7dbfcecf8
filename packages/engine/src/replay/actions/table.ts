import type { Step, StepOf } from '@reprise/schema';
import type { Action } from './action.ts';
import { adjustAction } from './adjust/action.ts';
import { clickAction } from './click/action.ts';
import { closeAction } from './close.ts';
import { dragAction } from './drag.ts';
import { expectAction } from './expect.ts';
import { callAction } from './flow/call.ts';
import { eachAction } from './flow/each.ts';
import { ifAction } from './flow/if.ts';
import { breakAction, repeatAction } from './flow/repeat.ts';
import { setAction } from './flow/set.ts';
import { hoverAction } from './hover.ts';
import { keyAction } from './key/action.ts';
import { readAction } from './read.ts';
import { scriptAction } from './script.ts';
import { scrollAction } from './scroll.ts';
import { typeAction } from './type/action.ts';
import { waitAction } from './wait.ts';
import { windowAction } from './window/action.ts';

const ACTIONS: { [Name in Step['action']]: Action<StepOf<Name>> } = {
  window: windowAction,
  click: clickAction,
  hover: hoverAction,
  drag: dragAction,
  scroll: scrollAction,
  type: typeAction,
  adjust: adjustAction,
  key: keyAction,
  wait: waitAction,
  expect: expectAction,
  read: readAction,
  script: scriptAction,
  close: closeAction,
  set: setAction,
  if: ifAction,
  each: eachAction,
  repeat: repeatAction,
  break: breakAction,
  call: callAction,
};

export const actionOf = (step: Step): Action<Step> => ACTIONS[step.action] as Action<Step>;

/** A step in plain words. */
export const describeStep = (step: Step): string => actionOf(step).describe(step);
