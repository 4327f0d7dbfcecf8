// Whether the focus is on the right one of several controls that look alike.

import { type Target, targetsOf } from '@reprise/schema';
import type { Element, Tree } from '../desktop/ports/accessibility.ts';
import { FIELDS } from '../desktop/tree/roles.ts';
import { matchTarget } from '../target/match.ts';
import { twinInOrder } from '../target/order.ts';
import { isSameControl } from '../target/target.ts';
import type { RunContext } from './run-context.ts';

const isEmptyField = async (element: Element): Promise<boolean> =>
  FIELDS.has(await element.role()) && (await element.textLength()) === 0;

/** The run's own typing changes what the twins read, so their digest is asked for only where nothing else vouches. */
export async function isRecordedTwin(run: RunContext, tree: Tree, focus: Element, target: Target): Promise<boolean> {
  const { order, ...anyTwin } = target;
  const [last] = run.lastInput ? targetsOf(run.lastInput) : [];
  if (run.keyedField === focus.id && last?.order?.index === order?.index) return true;
  const { fitting } = await matchTarget([tree.frame], anyTwin);
  if (fitting.length !== order?.count || fitting[order.index] !== focus) return false;
  const followsTwin = last?.order !== undefined && isSameControl({ ...last, order }, target);
  if (followsTwin || run.tabbed || (await Promise.all(fitting.map(isEmptyField))).every(Boolean)) return true;
  return (await twinInOrder(fitting, target)) === focus;
}
