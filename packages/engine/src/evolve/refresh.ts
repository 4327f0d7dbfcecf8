import { paramsIn, type Step, type Target } from '@reprise/schema';
import { FIELDS } from '../desktop/tree/roles.ts';
import type { FreshEvidence } from '../replay/types.ts';
import { imageId } from '../vision/images.ts';

/** What it shows differs from run to run, so a new picture of it would be no better than the old. */
function varies({ name, label, near, byLabel }: Target): boolean {
  return Boolean(byLabel) || [name, label, near].flat().some((words) => words && paramsIn(words).length);
}

/** The steps with the pictures and boxes that a passing run saw, and the pictures that this took. */
export function refreshEvidence(steps: Step[], fresh: FreshEvidence[]): { steps: Step[]; pictures: Buffer[] } {
  const pictures: Buffer[] = [];
  const refreshed = steps.map((step) => {
    const seen = fresh.find(({ stepId }) => stepId === step.id);
    const target = 'target' in step ? step.target : undefined;
    // A target written by hand is kept as its author wrote it.
    if (!seen || !target || !(target.box || target.ancestors) || varies(target)) return step;
    const sameSize = target.box?.width === seen.box.width && target.box.height === seen.box.height;
    if (sameSize && (FIELDS.has(target.role ?? '') || !target.name)) return step;
    pictures.push(seen.png);
    return { ...step, target: { ...target, box: seen.box, image: imageId(seen.png) } };
  });
  return { steps: refreshed, pictures };
}
