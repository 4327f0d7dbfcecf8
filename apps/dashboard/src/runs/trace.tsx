// A run's steps beside the chosen one.
import type { Run, StepEvidence, StepResult } from '@reprise/schema';
import { fill } from '@reprise/schema/template';
import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { formatDuration } from '../ui/format.ts';
import { Icon } from '../ui/icon.tsx';
import { Status } from '../ui/parts.tsx';
import { SelectableList } from '../ui/selectable-list.tsx';
import { isWeak } from './labels.ts';
import { keysAround, type OutlineRow, outlineRows, shortPathOf, stepOfInterest } from './outline.ts';
import { StepDetail } from './step.tsx';

/** The worker fills in a description's parameters when the step begins, so for the other steps it is done here. */
const withParams = (step: StepResult, { params }: Run): StepResult =>
  step.status === 'pending' || step.status === 'skipped'
    ? { ...step, description: fill(step.description, params) }
    : step;

function rowToShowFirst(rows: OutlineRow[], steps: StepResult[]): OutlineRow | undefined {
  const telling = stepOfInterest(steps);
  return (
    rows.findLast(({ step }) => step === telling) ??
    rows.findLast(({ title, step }) => !title && step.screenshots) ??
    rows[0]
  );
}

const Row = ({ row: { depth, title, step, status, durationMs, open } }: { row: OutlineRow }): VNode => (
  <>
    {depth > 0 && <span class="indent" style={{ width: `${Math.min(depth, 6) * 12 - 10}px` }} />}
    <Status status={status} brief />
    {title ? (
      <span class="words line">
        {title} <span class="muted">{step.description}</span>
      </span>
    ) : (
      <span class="words">
        <span class="muted">{shortPathOf(step)}.</span> {step.description}
      </span>
    )}
    {!title && isWeak(step) && <span class="tag warn">{step.locator}</span>}
    <small>{formatDuration(durationMs)}</small>
    {open !== undefined && <Icon name={open ? 'unfolded' : 'folded'} />}
  </>
);

interface Props {
  run: Run;
  evidence: StepEvidence[];
  /** They stand below the chosen step. */
  children: ComponentChildren;
}

export function Trace({ run, evidence, children }: Props): VNode {
  const [chosenKey, setChosenKey] = useState<string>();
  const [folds, setFolds] = useState<ReadonlyMap<string, boolean>>(new Map());
  const steps = useMemo(() => run.steps.map((step) => withParams(step, run)), [run]);
  const rows = useMemo(() => outlineRows(steps, folds), [steps, folds]);
  const chosen = rows.find(({ key }) => key === chosenKey) ?? rowToShowFirst(rows, steps);
  const fold = (keys: string[], open: boolean) =>
    setFolds((earlier) => new Map([...earlier, ...keys.map((key) => [key, open] as const)]));

  function choose(row: OutlineRow): void {
    setChosenKey(row.key);
    // A running round would otherwise fold over the chosen step as soon as it passes.
    fold(keysAround(rows, row), true);
  }

  return (
    <div class="trace">
      <SelectableList
        label="Steps"
        class="card steps"
        items={rows}
        chosen={chosen}
        onChoose={choose}
        isOpen={({ open }) => open}
        onFold={({ key }, open) => fold([key], open)}
      >
        {(row) => <Row row={row} />}
      </SelectableList>
      <div class="stack">
        {chosen && (
          <StepDetail run={run} step={chosen.step} recorded={evidence.find((it) => it.stepId === chosen.step.stepId)} />
        )}
        {children}
      </div>
    </div>
  );
}
