// Steps at every depth with the pictures of their targets, for a task and for the preview of one.
import type { Step } from '@reprise/schema';
import { parseTemplate } from '@reprise/schema/template';
import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from '../ui/icon.tsx';
import { Thumbnail } from '../ui/picture.tsx';
import { type ListName, listsIn, type NumberedStep, prefixOf } from './nesting.ts';

const ICONS: Partial<Record<Step['action'], IconName>> = {
  window: 'window',
  close: 'window',
  type: 'keyboard',
  key: 'keyboard',
  wait: 'clock',
  expect: 'check',
  read: 'list',
  set: 'edit',
  script: 'script',
  if: 'branch',
  each: 'again',
  repeat: 'again',
  break: 'stop',
  call: 'play',
};

const LIST_NAMES: Partial<Record<ListName, string>> = { else: 'Otherwise', fallback: 'It stands for these steps' };

/** A text with its placeholders set off. `labels` gives some of them other words than their names. */
export const Template = ({ text, labels }: { text: string; labels?: ReadonlyMap<string, string> }): VNode => (
  <>
    {parseTemplate(text).map((part, i) =>
      'param' in part ? <var key={i}>{labels?.get(part.param) ?? part.param.trim()}</var> : part.text,
    )}
  </>
);

interface Props {
  steps: Step[];
  label: string;
  /** What the steps' numbers begin with. */
  prefix?: string;
  paramLabels?: ReadonlyMap<string, string>;
  /** A picture for a step whose target has none. */
  pictureOf?(step: Step): string | undefined;
  tagsOf?(step: Step): ComponentChildren;
  actionsOf?(step: NumberedStep): ComponentChildren;
}

export function StepList(props: Props): VNode {
  const { steps, label, prefix = '', paramLabels, pictureOf, tagsOf, actionsOf } = props;
  return (
    <ol class="task-steps" aria-label={label}>
      {steps.map((step, i) => {
        const number = `${prefix}${i + 1}`;
        const image = 'target' in step && step.target?.image;
        const picture = image ? `/images/${image}` : pictureOf?.(step);
        return (
          <li key={step.id ?? i}>
            <div class="step-row">
              <span class="muted">{number.replace(/.*(finally|else|fallback)\./, '')}</span>
              {picture ? (
                <Thumbnail link={picture} alt={`The ${image ? 'target' : 'window'} of step ${number}`} />
              ) : (
                <span class="thumbnail">
                  <Icon name={ICONS[step.action] ?? 'pointer'} />
                </span>
              )}
              <div class="words">
                <p>
                  <Template text={step.description ?? step.action} labels={paramLabels} />{' '}
                  {step.optional && <span class="tag">Optional</span>}{' '}
                  {step.action === 'expect' && step.learned && <span class="tag good">Learned outcome</span>}{' '}
                  {step.warning && <span class="tag warn">Weak</span>} {tagsOf?.(step)}
                </p>
                {step.warning && <p class="muted">{step.warning}</p>}
                {step.action === 'script' && <pre>{step.run}</pre>}
                {step.note && <p class="note">{step.note}</p>}
              </div>
              {actionsOf?.({ step, number })}
            </div>
            {listsIn(step).map(([name, inner]) => (
              <div key={name}>
                {LIST_NAMES[name] && <p class="branch-name muted">{LIST_NAMES[name]}</p>}
                <StepList
                  {...props}
                  steps={inner}
                  label={`${LIST_NAMES[name] ?? 'Inside'}: step ${number}`}
                  prefix={prefixOf(number, name)}
                />
              </div>
            ))}
          </li>
        );
      })}
    </ol>
  );
}
