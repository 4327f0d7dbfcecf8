// The two ways to mend a step by a new recording.
import type { Into, Task } from '@reprise/schema';
import { MARK_KEYS } from '@reprise/schema/mark-keys';
import type { VNode } from 'preact';
import { startRecording } from '../recordings/start.ts';
import { type NumberedStep, numberedSteps } from '../tasks/nesting.ts';
import { DialogButton, type FieldReader, Form } from '../ui/action.tsx';
import { Field, Keys } from '../ui/parts.tsx';
import { targetOf } from './candidates.ts';
import { intentAsQuery } from './intent.ts';

const INSERT = 'insert';

const listOf = ({ number }: NumberedStep): string => number.replace(/\d+$/, '');

const choicesOf = (steps: NumberedStep[], chosen: string): VNode[] =>
  steps.map(({ step, number }) => (
    <option key={number} value={number} selected={number === chosen}>
      {number}. {step.description}
    </option>
  ));

export function MendByShowing({ task, at, run }: { task: Task; at: NumberedStep; run?: string }): VNode {
  const { number, step } = at;
  const siblings = numberedSteps(task).filter((it) => listOf(it) === listOf(at));
  const record = (where: Omit<Into, 'task'>) =>
    startRecording(
      `Mend of ${task.name}`.slice(0, 200),
      intentAsQuery({ into: { task: task.id, version: task.version, ...where }, run }),
    );
  async function recordPart(field: FieldReader): Promise<void> {
    const [from, to] = [field('from'), field('to')];
    const placeOf = (it: string) => siblings.findIndex((sibling) => sibling.number === it);
    if (to !== INSERT && placeOf(to) < placeOf(from)) throw new Error(`Step ${to} comes before step ${from}`);
    await record({ from, to: to === INSERT ? undefined : to });
  }
  return (
    <>
      {targetOf(step) && (
        <DialogButton label="Point at the right control" icon="pointer" title={`Point at the target of step ${number}`}>
          {() => (
            <Form submit="Start pointing" onSubmit={() => record({ from: number, only: 'target' })}>
              <p>
                On the daemon's desktop, hold the pointer over the right control and press <Keys of={MARK_KEYS.point} />
                , or click it. Then come back and stop. The step keeps all but its target.
              </p>
            </Form>
          )}
        </DialogButton>
      )}
      <DialogButton label="Record a part anew" icon="record" title="Record a part anew">
        {() => (
          <Form submit="Start recording" onSubmit={recordPart}>
            <p>
              First bring the app to where the part begins. Then do only that part, come back and stop. The other steps
              keep their parameters and notes.
            </p>
            <Field label="First step to replace">
              <select name="from">{choicesOf(siblings, number)}</select>
            </Field>
            <Field label="Last step to replace">
              <select name="to">
                {choicesOf(siblings, number)}
                <option value={INSERT}>None: put the new steps before it</option>
              </select>
            </Field>
          </Form>
        )}
      </DialogButton>
    </>
  );
}
