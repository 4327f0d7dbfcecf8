import type { Step } from '@reprise/schema';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { api } from '../api/client.ts';
import { type FieldReader, Form } from '../ui/action.tsx';
import { Field } from '../ui/parts.tsx';
import { findStep, withStep } from './nesting.ts';

type Fields = Partial<Record<'description' | 'note' | 'text' | 'keys', string>>;

function changesTo(step: Step, field: FieldReader): [keyof Fields, string | undefined][] {
  const entered: Fields = {
    description: field('description').trim() || undefined,
    note: field('note').trim() || undefined,
    ...(step.action === 'type' && { text: field('text') }),
    ...(step.action === 'key' && { keys: field('keys') }),
  };
  const entries = Object.entries(entered) as [keyof Fields, string | undefined][];
  return entries.filter(([name, value]) => value !== (step as Fields)[name]);
}

/** Saves only the fields that were changed, into the newest version, so that a change made meanwhile is kept too. */
export function StepForm(props: { taskId: string; step: Step; onSaved(): void }): VNode {
  const [step] = useState(props.step);
  const lastSeen = useRef<Fields>(step as Fields);

  async function save(field: FieldReader): Promise<void> {
    const task = await api().tasks.get(props.taskId);
    const newest = findStep(task, step.id);
    if (!newest) throw new Error(`Version ${task.version} of the task no longer has this step`);
    const [changes, theirs] = [changesTo(step, field), newest.step as Fields];
    const [clash] = changes.find(([name]) => theirs[name] !== lastSeen.current[name]) ?? [];
    lastSeen.current = theirs;
    if (clash) throw new Error(`Meanwhile its ${clash} became "${theirs[clash] ?? ''}". Save again to replace that`);
    const edited = withStep(task, { ...newest.step, ...Object.fromEntries(changes) });
    await api().tasks.update(task.id, edited, { reason: `Edited step ${newest.number}` });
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
