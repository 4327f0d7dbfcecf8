// What a recording would make, for a person to look at before it is saved.
import type { Analysis, Frame, Step, TaskPreview } from '@reprise/schema';
import type { ComponentChildren, VNode } from 'preact';
import { paramLabelsOf } from '../tasks/param-labels.ts';
import { StepList, Template } from '../tasks/step-list.tsx';
import { Icon } from '../ui/icon.tsx';

const FIELD_NAMES: Record<string, string> = {
  text: 'the text',
  name: "the target's name",
  label: "the target's label",
  near: "the target's row",
  title: "the window's title",
  appears: 'the text that must appear',
  disappears: 'the text that must go away',
  url: 'the address',
};

const Part = ({ title, children }: { title: string; children: ComponentChildren[] }): VNode | null =>
  children.length ? (
    <div>
      <h3>{title}</h3>
      <ul class="findings" aria-label={title}>
        {children}
      </ul>
    </div>
  ) : null;

interface Props {
  preview: TaskPreview;
  frames: Frame[];
  stale: boolean;
  /** The frames that are put back. */
  restore: number[];
  onRestore(frames: number[]): void;
  /** Tells the steps that come from this recording, where they are put into a task that has others. */
  isNew?(step: Step): boolean;
}

function Dropped({ dropped, restore, onRestore }: Pick<Props, 'restore' | 'onRestore'> & Pick<Analysis, 'dropped'>) {
  return (
    <Part title="Gestures that were left out">
      {(dropped ?? []).map(({ frames, description, reason }) => {
        const isBack = frames.every((frame) => restore.includes(frame));
        const others = restore.filter((frame) => !frames.includes(frame));
        return (
          <li key={frames.join()}>
            <span class="words">
              {description} <span class="muted">{reason}</span>
            </span>
            <button
              type="button"
              title={description}
              onClick={() => onRestore(isBack ? others : [...others, ...frames])}
            >
              {isBack ? 'Leave out' : 'Put back'}
            </button>
          </li>
        );
      })}
    </Part>
  );
}

export function Review({ preview, frames, stale, restore, onRestore, isNew }: Props): VNode {
  const { outcome = [], weak = [], places = [], dropped } = preview.analysis;
  // A text with two parameters is listed once for each.
  const distinctPlaces = [...new Map(places.map((it) => [`${it.step} ${it.field} ${it.template}`, it])).values()];
  const labels = paramLabelsOf(preview);
  function pictureOf(step: Step): string | undefined {
    if (isNew && !isNew(step)) return undefined;
    const screenshots = frames.find(({ index }) => index === step.frames?.[0])?.screenshots;
    return screenshots?.window ?? screenshots?.full;
  }
  const tagsOf = (step: Step) => isNew?.(step) && <span class="tag busy">Changed</span>;
  const shared = { paramLabels: labels, pictureOf, tagsOf };
  return (
    <section class="card review" aria-label="Review" aria-busy={stale}>
      <div class="heading padded">
        <h2>The task will do this</h2>
        {stale && <Icon name="spinner" />}
      </div>
      <StepList label="Steps" steps={preview.steps} {...shared} />
      {preview.finally && <p class="branch-name muted">Finally</p>}
      {preview.finally && <StepList label="Finally" steps={preview.finally} prefix="finally." {...shared} />}
      <div class="padded stack">
        <Part title="A run passes only if it sees this">
          {outcome.map(({ step, description }) => (
            <li key={step}>
              <span>
                <span class="muted">Step {step}:</span> <Template text={description} labels={labels} />
              </span>
            </li>
          ))}
        </Part>
        {!outcome.length && !isNew && <p class="muted">No outcome was learned from this recording.</p>}
        <Part title="Weak steps">
          {weak.map(({ step, reason }, i) => (
            <li key={i}>
              <span>
                <span class="muted">Step {step}:</span> {reason}
              </span>
            </li>
          ))}
        </Part>
        <Part title="Where parameters change the task">
          {distinctPlaces.map(({ step, field, template }, i) => (
            <li key={i}>
              <span>
                <span class="muted">
                  Step {step}, {FIELD_NAMES[field] ?? field}:
                </span>{' '}
                <Template text={template} labels={labels} />
              </span>
            </li>
          ))}
        </Part>
        <Dropped dropped={dropped} restore={restore} onRestore={onRestore} />
      </div>
    </section>
  );
}
