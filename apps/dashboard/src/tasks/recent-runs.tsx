// How a task has been doing.

import { hasEnded } from '@reprise/client';
import type { Run, Step, Task } from '@reprise/schema';
import type { VNode } from 'preact';
import { isWeak, scopeOf } from '../runs/labels.ts';
import { counted, formatDuration, formatTime, percent } from '../ui/format.ts';
import { Facts, styleOfStatus } from '../ui/parts.tsx';
import { numberedSteps } from './nesting.ts';

export interface Weakness {
  /** How many runs found the step's target by a weak locator. */
  weak: number;
  /** How many runs found it at all. */
  total: number;
  locators: string;
}

export function weaknessOf({ id }: Step, runs: Run[]): Weakness | undefined {
  const results = runs.flatMap(({ steps }) => {
    const found = steps.filter(({ stepId, locator }) => stepId === id && locator);
    return found.find(isWeak) ?? found[0] ?? [];
  });
  const weak = results.filter(isWeak);
  const locators = [...new Set(weak.map(({ locator }) => locator))].join(', ');
  return weak.length ? { weak: weak.length, total: results.length, locators } : undefined;
}

function median(values: number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

function Chart({ runs }: { runs: Run[] }): VNode {
  const longest = Math.max(1, ...runs.map(({ durationMs }) => durationMs ?? 0));
  return (
    <ol class="chart" aria-label="The time of each run, oldest first">
      {runs.toReversed().map(({ id, status, durationMs, createdAt }) => {
        const words = `${formatTime(createdAt)}: ${status} ${formatDuration(durationMs)}`;
        return (
          <li key={id}>
            <a href={`#/runs/${id}`} title={words} aria-label={words}>
              <span class={styleOfStatus(status)[0]} style={{ height: percent((durationMs ?? 0) / longest) }} />
            </a>
          </li>
        );
      })}
    </ol>
  );
}

export function RecentRuns({ task, runs }: { task: Task; runs: Run[] }): VNode {
  const wholeRuns = runs.filter((run) => hasEnded(run) && run.status !== 'cancelled' && !scopeOf(run));
  const passed = wholeRuns.filter(({ status }) => status === 'passed');
  const weak = numberedSteps(task).flatMap(({ step, number }) => (weaknessOf(step, runs) ? number : []));
  return (
    <section class="card padded stack health">
      <div class="heading">
        <h2>Recent runs</h2>
        <a href={`#/runs?task=${task.id}`}>All runs</a>
      </div>
      {wholeRuns.length ? (
        <>
          <Facts
            of={[
              [`Passed, of ${counted(wholeRuns.length, 'run')}`, percent(passed.length / wholeRuns.length)],
              ['Median time', formatDuration(median(passed.map(({ durationMs }) => durationMs ?? 0)))],
            ]}
          />
          <Chart runs={wholeRuns} />
        </>
      ) : (
        <p class="muted">The pass rate and times show here once a run has ended.</p>
      )}
      {weak.length > 0 && (
        <p class="callout warn">
          Weak locators found the target of step{weak.length > 1 && 's'} {weak.join(', ')}. A new theme or layout is
          most likely to break the task there.
        </p>
      )}
    </section>
  );
}
