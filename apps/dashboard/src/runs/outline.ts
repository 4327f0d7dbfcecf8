// A run's flat list of results as a tree that folds: steps, the rounds of loops, and batches of rounds.
import type { StepResult } from '@reprise/schema';
import { failedStepOf, pathOf } from '@reprise/schema/results';

/** A loop with more rounds than this shows them in batches, so that no fold opens onto thousands of rows. */
const ROUNDS_IN_A_BATCH = 50;

interface Branch {
  key: string;
  /** Rounds and batches have none. */
  step?: StepResult;
  round?: number;
  children: Branch[];
}

export interface OutlineRow {
  key: string;
  depth: number;
  /** The step itself or, for a round or a batch, the step in it that tells most. */
  step: StepResult;
  /** Such as "Round 7". A step has none. */
  title?: string;
  status: StepResult['status'];
  durationMs: number | null;
  /** Undefined if it holds nothing. */
  open?: boolean;
}

/** The innermost step that went wrong or is being done. */
export const stepOfInterest = (steps: StepResult[]): StepResult | undefined =>
  failedStepOf(steps) ?? steps.findLast(({ status }) => status === 'running' || status === 'cancelled');

/** How a row counts its step. The rows above it already tell the rounds. */
export const shortPathOf = (step: StepResult): string => pathOf(step).replace(/\[\d+\]/g, '');

/** The round of each loop around the step, such as "7 / 3". It is empty outside loops. */
export const roundsOf = (step: StepResult): string =>
  [...pathOf(step).matchAll(/\[(\d+)\]/g)].map(([, round]) => round).join(' / ');

/** Such as "step 2.1, round 7". */
export const placeOf = (step: StepResult): string =>
  `step ${shortPathOf(step)}${roundsOf(step) && `, round ${roundsOf(step)}`}`;

function treeOf(steps: StepResult[]): Branch[] {
  const root: Branch = { key: '', children: [] };
  const branches = new Map<string, Branch>();
  function add(parent: Branch, branch: Branch): Branch {
    branches.set(branch.key, branch);
    parent.children.push(branch);
    return branch;
  }
  function holderAt(key: string): Branch {
    const known = branches.get(key);
    if (known) return known;
    const [, loop, round] = /^(.*)\[(\d+)\]$/.exec(key) ?? [];
    return loop ? add(holderAt(loop), { key, round: Number(round), children: [] }) : root;
  }
  for (const step of steps) {
    const key = pathOf(step);
    add(holderAt(key.replace(/(\.else|\.?finally)?\.?\d+$/, '')), { key, step, children: [] });
  }
  return root.children;
}

function inBatches({ key, step, children }: Branch): Branch[] {
  if (!step || children.length <= ROUNDS_IN_A_BATCH || !children[0]?.round) return children;
  return Array.from({ length: Math.ceil(children.length / ROUNDS_IN_A_BATCH) }, (_, i) => ({
    key: `${key} batch ${i}`,
    children: children.slice(i * ROUNDS_IN_A_BATCH, (i + 1) * ROUNDS_IN_A_BATCH),
  }));
}

const ownSteps = ({ children }: Branch): StepResult[] => children.flatMap((it) => it.step ?? ownSteps(it));
const allSteps = ({ step, children }: Branch): StepResult[] => [...(step ? [step] : []), ...children.flatMap(allSteps)];

function summaryOf(branch: Branch): Omit<OutlineRow, 'key' | 'depth'> {
  const { step, round, children } = branch;
  if (step) return { step, status: step.status, durationMs: step.durationMs };
  const own = ownSteps(branch);
  const telling = stepOfInterest(own) && stepOfInterest(allSteps(branch));
  return {
    step: telling ?? (own[0] as StepResult),
    title: round ? `Round ${round}` : `Rounds ${children[0]?.round} to ${children.at(-1)?.round}`,
    status: telling?.status ?? 'passed',
    durationMs: own.reduce((sum, { durationMs }) => sum + (durationMs ?? 0), 0),
  };
}

/** The rows that show. Steps are open, and so are rounds that have not passed, unless `folds` says otherwise. */
export function outlineRows(steps: StepResult[], folds: ReadonlyMap<string, boolean>): OutlineRow[] {
  function rowsOf(branch: Branch, depth: number): OutlineRow[] {
    const { key, step, children } = branch;
    const summary = summaryOf(branch);
    const open = children.length ? (folds.get(key) ?? (Boolean(step) || summary.status !== 'passed')) : undefined;
    const inner = open ? inBatches(branch).flatMap((it) => rowsOf(it, depth + 1)) : [];
    return [{ key, depth, open, ...summary }, ...inner];
  }
  return treeOf(steps).flatMap((branch) => rowsOf(branch, 0));
}

/** The keys of the rows around this one. */
export function keysAround(rows: OutlineRow[], row: OutlineRow): string[] {
  const keys: string[] = [];
  for (const above of rows.slice(0, rows.indexOf(row))) if (above.depth < row.depth) keys[above.depth] = above.key;
  return keys;
}
