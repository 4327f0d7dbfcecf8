// One run, as both the dashboard and a report show it.
import type { Run, StepEvidence, StepResult } from '@reprise/schema';
import { fill } from '@reprise/schema/template';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatDuration, formatTime } from '../ui/format.ts';
import { Callout, Facts, Heading, Status } from '../ui/parts.tsx';
import { SelectableList } from '../ui/selectable-list.tsx';
import { ERRORS, isWeak, PROOFS, scopeOf } from './labels.ts';
import { StepDetail } from './step.tsx';

interface Props {
  run: Run;
  evidence: StepEvidence[];
  taskLink?: string;
  /** Buttons beside the title. */
  children?: ComponentChildren;
}

/** The step that went wrong, or else the last one that has something to show. */
const stepToShowFirst = (steps: StepResult[]): StepResult | undefined =>
  steps.find(({ error }) => error) ?? steps.findLast(({ screenshots }) => screenshots) ?? steps[0];

function valuesOf(values: Run['outputs']): VNode[] | undefined {
  const entries = Object.entries(values).map(([name, it]) => [name, typeof it === 'string' ? it : JSON.stringify(it)]);
  if (!entries.length) return undefined;
  return entries.map(([name, value]) => (
    <code key={name} class="value" title={value}>
      {name} = {value}
    </code>
  ));
}

function StatusCallout({ run: { status, error, steps, desktop, pool } }: { run: Run }): VNode | null {
  if (status === 'queued')
    return <Callout tone="calm">Waiting for {desktop ?? `a desktop of the pool ${pool}`}.</Callout>;
  if (!error) return null;
  const step = steps.find((it) => it.error);
  return (
    <Callout
      tone={status === 'cancelled' ? 'calm' : 'bad'}
      title={`${ERRORS[error.code]}${step ? ` at step ${step.order}` : ''}`}
    >
      {error.message !== ERRORS[error.code] && (
        <p>
          {error.message} <code>{error.code}</code>
        </p>
      )}
    </Callout>
  );
}

export function RunView({ run, evidence, taskLink, children }: Props): VNode {
  const [chosenId, choose] = useState<string>();
  // The worker fills in a description's parameters when the step begins, so for the other steps it is done here.
  const steps = run.steps.map((step) =>
    step.screenshots || step.error || step.status === 'running'
      ? step
      : { ...step, description: fill(step.description, run.params) },
  );
  const chosen = steps.find(({ stepId }) => stepId === chosenId) ?? stepToShowFirst(steps);
  const version = `Version ${run.taskVersion}`;
  return (
    <>
      <Heading title={run.taskName} status={run.status}>
        {children}
      </Heading>
      <Facts
        of={[
          [run.startedAt ? 'Started' : 'Queued', formatTime(run.startedAt ?? run.createdAt)],
          ['Took', formatDuration(run.durationMs)],
          ['Desktop', run.desktop],
          ['Task', taskLink ? <a href={taskLink}>{version}</a> : version],
          ['Scope', scopeOf(run)],
          ['Confirmed by', PROOFS[run.proof]],
          ['Claude', run.costUsd !== null && `$${run.costUsd.toFixed(4)}`],
          ['Parameters', valuesOf(run.params)],
          ['Outputs', valuesOf(run.outputs)],
        ]}
      />
      <StatusCallout run={run} />
      {run.warnings.map((warning) => (
        <Callout key={warning} tone="warn">
          {warning}
        </Callout>
      ))}
      <div class="trace">
        <SelectableList
          label="Steps"
          class="card steps"
          items={steps}
          chosen={chosen}
          onChoose={({ stepId }) => choose(stepId)}
        >
          {(step) => (
            <>
              <Status status={step.status} brief />
              <span class="words">
                <span class="muted">{step.order}.</span> {step.description}
              </span>
              {isWeak(step) && <span class="tag warn">{step.locator}</span>}
              <small>{formatDuration(step.durationMs)}</small>
            </>
          )}
        </SelectableList>
        {chosen && <StepDetail run={run} step={chosen} recorded={evidence.find((it) => it.stepId === chosen.stepId)} />}
      </div>
    </>
  );
}
