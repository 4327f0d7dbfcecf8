// Gives the windows of newly recorded steps the keys that the same windows have in the task.

import { mapSteps, type Step, type StepOf, type TaskBody, type WindowRef, walkSteps, walkTask } from '@reprise/schema';
import { sameDialog } from '../../text/titles.ts';
import { isWindowStep } from '../steps.ts';
import type { Place } from './place.ts';

type Visit = StepOf<'window'>;
type Ref = WindowRef & Pick<Visit, 'app'>;

function refsOf(step: Step): Ref[] {
  if (isWindowStep(step)) return [step];
  const { window, toWindow, effect } = step as Partial<StepOf<'drag'>>;
  return [window, toWindow, effect?.opened].filter((it) => it !== undefined);
}

/** A task that a person wrote may name an app by its command alone. */
function isSameApp(a: Ref, b: Ref): boolean {
  const namesOf = (it: Ref) => [it.class, it.app?.split('/').at(-1)].flatMap((name) => name?.toLowerCase() ?? []);
  return a.class && b.class ? a.class === b.class : namesOf(a).some((name) => namesOf(b).includes(name));
}

/** The one window of the task that a recorded window can be. Its key is absent if the task has none for it. */
function counterpartOf(recorded: Ref[], own: Ref[]): Ref | undefined {
  const isDialog = (refs: Ref[], key?: number) => refs.some((it) => it.dialog && it.key === key);
  const wantsDialog = recorded.some(({ dialog }) => dialog);
  const hasTitle = (ref: Ref) => recorded.some(({ title = '' }) => sameDialog(ref.title ?? '', title));
  const ofApp = own.filter(
    (ref) =>
      recorded.some((it) => isSameApp(it, ref)) &&
      (ref.key === undefined ? Boolean(ref.dialog) : isDialog(own, ref.key)) === wantsDialog,
  );
  const isOne = (refs: Ref[]) => new Set(refs.map(({ key }) => key)).size === 1;
  const fitting = wantsDialog || !isOne(ofApp) ? ofApp.filter(hasTitle) : ofApp;
  return isOne(fitting) ? fitting[0] : undefined;
}

export function joinWindows(task: TaskBody, { list, start, replaced, before }: Place, recorded: Step[]): Step[] {
  const own = walkTask(task).flatMap(({ step }) => refsOf(step));
  const refs = walkSteps(recorded).flatMap(({ step }) => refsOf(step));
  const highest = Math.max(0, ...own.map(({ key = 0 }) => key));
  const counterparts = new Map<number | undefined, Ref>();
  for (const key of new Set(refs.flatMap((it) => it.key ?? []))) {
    const counterpart = counterpartOf(
      refs.filter((it) => it.key === key),
      own,
    );
    // Two windows of the recording are never one window of the task.
    const isTaken = [...counterparts.values()].some(
      (it) => it === counterpart || (it.key !== undefined && it.key === counterpart?.key),
    );
    if (counterpart && !isTaken) counterparts.set(key, counterpart);
  }
  const keyFor = (key?: number) => (counterparts.has(key) ? counterparts.get(key)?.key : key && key + highest);
  /** A window with no key is the current app's front window, which a step need not name. */
  const joined = (ref?: WindowRef) =>
    ref && (keyFor(ref.key) !== undefined || ref.dialog) ? { ...ref, key: keyFor(ref.key) } : undefined;
  const again = (visit: Visit): Visit => ({ ...visit, id: undefined, note: undefined });

  const earlierVisits = before.filter(isWindowStep);
  const visitTo = (ref?: Ref) => earlierVisits.findLast((it) => ref && it.key === ref.key && isSameApp(it, ref));
  const [first] = recorded;
  const opening = isWindowStep(first) ? counterparts.get(first.key) : undefined;
  const current = earlierVisits.at(-1);
  const beginsInDialog = isWindowStep(first) && refs.some((it) => it.key === first.key && it.dialog);
  // To go to the window anew would load its page again, or start its app a second time.
  const isThere =
    current && isWindowStep(first) && (beginsInDialog ? isSameApp(current, first) : visitTo(opening) === current);

  const steps = mapSteps(recorded.slice(isThere ? 1 : 0), (step) => {
    if (isWindowStep(step)) {
      const earlier = visitTo(counterparts.get(step.key));
      return earlier ? again(earlier) : { ...step, key: keyFor(step.key) };
    }
    const { window, toWindow, effect } = step as Partial<StepOf<'drag'>>;
    return {
      ...step,
      ...(window && { window: joined(window) }),
      ...(toWindow && { toWindow: joined(toWindow) }),
      ...(effect?.opened && { effect: { ...effect, opened: { ...effect.opened, key: keyFor(effect.opened.key) } } }),
    } as Step;
  });

  const lastVisit = (it: Step[]) =>
    walkSteps(it)
      .map(({ step }) => step)
      .findLast(isWindowStep) ?? current;
  const [expected, reached] = [lastVisit(replaced), lastVisit(steps)];
  const next = list[start + replaced.length];
  const isElsewhere = expected && reached && (expected.key !== reached.key || !isSameApp(expected, reached));
  return next && !isWindowStep(next) && isElsewhere ? [...steps, again(expected)] : steps;
}
