import type { Check, Proof } from '@reprise/schema';
import type { Located } from '../../locate/chain.ts';
import type { Answer } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import type { RunContext } from '../run-context.ts';

export interface CheckResult {
  /** Whether the subject is there and passes the tests. `unknown` passes neither the check nor its opposite. */
  answer: Answer;
  /** Completes "it does not hold, since …". */
  saw: string;
  proof: Proof;
  found?: Located;
  /** Why a `yes` says less than it seems to. */
  warning?: string;
  /** Another look could not give another answer. */
  final?: boolean;
}

export interface CheckCall {
  run: RunContext;
  /** With its placeholders filled in. */
  check: Check;
  /** As the task has it. */
  written: Check;
  /** It is a `when` or a `where`, and no `expect`. */
  deciding: boolean;
}

/** It looks once, and is called again whenever the desktop changes. */
export type Look = (progress: Progress) => Promise<CheckResult>;

/** One kind of thing that a check can be about. */
export interface CheckSubject<Value> {
  /** It is not on the screen, so it can be checked while that is locked or still changing. */
  offScreen?: boolean;
  describe(subject: Value): string;
  /** What a check with no tests says of it. By default, that it is there. */
  claim?: string;
  begin(subject: Value, call: CheckCall): Look;
}
