// One run, as both the dashboard and a report show it.
import type { Artifact, Run, StepEvidence } from '@reprise/schema';
import type { ComponentChildren, VNode } from 'preact';
import { formatDuration, formatSize, formatTime } from '../ui/format.ts';
import { Callout, Facts, Heading } from '../ui/parts.tsx';
import { ERRORS, errorMessageOf, PROOFS, scopeOf } from './labels.ts';
import { placeOf, stepOfInterest } from './outline.ts';
import { Outputs } from './outputs.tsx';
import { Trace } from './trace.tsx';

/** What needs a daemon is handed in, and a report does without it. */
interface Props {
  run: Run;
  evidence: StepEvidence[];
  /** Stands in place of the task's version. */
  task?: ComponentChildren;
  /** Stands in place of an artifact's name and size. */
  showArtifact?(artifact: Artifact, words: string): VNode;
  /** Stands below the reason for a failure. */
  remedy?: ComponentChildren;
  /** Buttons beside the title. */
  children?: ComponentChildren;
}

const chip = (words: string): VNode => (
  <code key={words} class="value" title={words}>
    {words}
  </code>
);

function StatusCallout({ run }: { run: Run }): VNode | null {
  const { status, error, steps, desktop, pool } = run;
  if (status === 'queued')
    return <Callout tone="calm">Waiting for {desktop ?? `a desktop of the pool ${pool}`}.</Callout>;
  if (!error) return null;
  const step = stepOfInterest(steps);
  return (
    <Callout
      tone={status === 'cancelled' ? 'calm' : 'bad'}
      title={`${ERRORS[error.code]}${step ? ` at ${placeOf(step)}` : ''}`}
    >
      {error.message !== ERRORS[error.code] && (
        <p>
          {errorMessageOf(error, step)} <code>{error.code}</code>
        </p>
      )}
    </Callout>
  );
}

export function RunView({ run, evidence, task, showArtifact, remedy, children }: Props): VNode {
  const params = Object.entries(run.params).map((entry) => chip(entry.join(' = ')));
  const artifacts = run.artifacts.map((artifact) => {
    const words = `${artifact.name} (${formatSize(artifact.size)})`;
    return showArtifact?.(artifact, words) ?? chip(words);
  });
  return (
    <>
      <Heading title={run.taskName} status={run.status}>
        {children}
      </Heading>
      <Facts
        of={[
          [run.startedAt ? 'Started' : 'Queued', formatTime(run.startedAt ?? run.createdAt)],
          ['Started by', run.startedBy],
          ['Took', formatDuration(run.durationMs)],
          ['Desktop', run.desktop && `${run.desktop}${run.options.isolated ? ', isolated' : ''}`],
          ['Task', task ?? `Version ${run.taskVersion}`],
          ['Scope', scopeOf(run)],
          ['Confirmed by', PROOFS[run.proof]],
          ['Claude', run.costUsd !== null && `$${run.costUsd.toFixed(4)}`],
          ['Parameters', params.length > 0 && params],
          ['Artifacts', artifacts.length > 0 && artifacts],
        ]}
      />
      <StatusCallout run={run} />
      {remedy}
      {run.warnings.map((warning) => (
        <Callout key={warning} tone="warn">
          {warning}
        </Callout>
      ))}
      <Trace run={run} evidence={evidence}>
        <Outputs outputs={run.outputs} />
      </Trace>
    </>
  );
}
