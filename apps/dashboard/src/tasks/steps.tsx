import type { Run, Step, Task } from '@reprise/schema';
import { parseTemplate } from '@reprise/schema/template';
import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { api } from '../api/client.ts';
import { CanAct } from '../api/live.ts';
import { DialogButton, type FieldReader, Form } from '../ui/action.tsx';
import { Icon, type IconName } from '../ui/icon.tsx';
import { Field } from '../ui/parts.tsx';
import { Thumbnail } from '../ui/picture.tsx';
import { weaknessOf } from './recent-runs.tsx';

const ICONS: Partial<Record<Step['action'], IconName>> = {
  window: 'window',
  type: 'keyboard',
  key: 'keyboard',
  wait: 'clock',
  expect: 'check',
  read: 'list',
  script: 'script',
};

const Template = ({ text }: { text: string }): VNode => (
  <>{parseTemplate(text).map((part, i) => ('param' in part ? <var key={i}>{part.param}</var> : part.text))}</>
);

function edited(step: Step, field: FieldReader): Step {
  const words = { description: field('description').trim() || undefined, note: field('note').trim() || undefined };
  if (step.action === 'type') return { ...step, ...words, text: field('text') };
  if (step.action === 'key') return { ...step, ...words, keys: field('keys') };
  return { ...step, ...words };
}

function StepForm(props: { task: Task; step: Step; onSaved(): void }): VNode {
  // The version that the form opened with is sent back, so that a change made meanwhile is not overwritten.
  const [{ task, step }] = useState(props);
  async function save(field: FieldReader): Promise<void> {
    const steps = task.steps.map((it) => (it === step ? edited(step, field) : it));
    const reason = `Edited step ${task.steps.indexOf(step) + 1}`;
    await api().tasks.update(task.id, { ...task, steps }, { reason });
    props.onSaved();
  }
  return (
    <Form submit="Save" onSubmit={save}>
      <Field label="Description">
        <input name="description" type="text" defaultValue={step.description} />
      </Field>
      {step.action === 'type' && (
        <Field label="Text to type" hint="{{name}} stands for a parameter.">
          <textarea name="text" rows={3} defaultValue={step.text} />
        </Field>
      )}
      {step.action === 'key' && (
        <Field label="Keys" hint="One chord, such as ctrl+s or Return.">
          <input name="keys" type="text" required defaultValue={step.keys} />
        </Field>
      )}
      <Field label="Note">
        <textarea name="note" rows={3} defaultValue={step.note} />
      </Field>
    </Form>
  );
}

export function Steps({ task, runs }: { task: Task; runs: Run[] }): VNode {
  const canAct = useContext(CanAct);
  return (
    <ol class="card task-steps" aria-label="Steps">
      {task.steps.map((step, i) => {
        const image = 'target' in step && step.target?.image;
        const weakness = weaknessOf(step, runs);
        return (
          <li key={step.id}>
            <span class="muted">{i + 1}</span>
            {image ? (
              <Thumbnail link={`/images/${image}`} alt={`The target of step ${i + 1}`} />
            ) : (
              <span class="thumbnail">
                <Icon name={ICONS[step.action] ?? 'pointer'} />
              </span>
            )}
            <div class="words">
              <p>
                <Template text={step.description ?? step.action} /> {step.optional && <span class="tag">Optional</span>}{' '}
                {weakness && (
                  <span class="tag warn">
                    By {weakness.locators} in {weakness.weak} of {weakness.total}
                  </span>
                )}
              </p>
              {step.action === 'script' && <pre>{step.run}</pre>}
              {step.note && <p class="note">{step.note}</p>}
            </div>
            {canAct && (
              <DialogButton label="Edit" kind="quiet" title={`Edit step ${i + 1}`}>
                {(close) => <StepForm task={task} step={step} onSaved={close} />}
              </DialogButton>
            )}
          </li>
        );
      })}
    </ol>
  );
}
