import { targetsOf } from '@reprise/schema';
import { relativeTo, sameBox } from '../geometry.ts';
import type { ActionResult } from './actions/action.ts';
import type { PlannedStep } from './plan.ts';
import type { RunScreenshots } from './screenshots.ts';
import type { FreshEvidence } from './types.ts';

const LARGEST_CROP = 500;

/** The target's picture from this run, where it was found for certain and no longer has its recorded box. */
export async function freshEvidence(
  screenshots: RunScreenshots,
  picture: number,
  { step, stepId }: PlannedStep,
  { found, origin }: ActionResult,
): Promise<FreshEvidence | undefined> {
  const [target] = targetsOf(step);
  if (!target?.image || !target.box || !origin || found?.confidence !== 'high') return undefined;
  const box = relativeTo(found.box, origin);
  if (Math.max(box.width, box.height) > LARGEST_CROP || sameBox(box, target.box)) return undefined;
  const png = await screenshots.cut(picture, found.box);
  return png && { stepId, box, png };
}
