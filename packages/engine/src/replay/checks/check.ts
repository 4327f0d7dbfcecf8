import type { Proof, StepOf } from '@reprise/schema';
import type { Located } from '../../locate/chain.ts';
import type { Answer } from '../../observation.ts';
import type { Progress } from '../../progress.ts';
import { includesContent, sameContent } from '../../text/compare.ts';
import type { RunContext } from '../run-context.ts';

/** What is to be true: one subject, and tests of it. */
export type Check = Omit<StepOf<'expect'>, 'action'>;

export interface CheckResult {
  /** Whether the subject is there and passes the tests. `unknown` passes neither the check nor its opposite. */
  answer: Answer;
  /** Completes "it does not hold, since …". */
  saw: string;
  proof: Proof;
  found?: Located;
  /** Why a `yes` says less than it seems to. */
  warning?: string;
}

export interface CheckCall {
  run: RunContext;
  /** With its placeholders filled in. */
  check: Check;
  /** As the task has it. */
  written: Check;
}

/** One kind of thing that a check can be about. */
export interface CheckSubject<Value> {
  worksWhileLocked?: boolean;
  describe(subject: Value): string;
  /** What a check with no tests says of it. By default, that it is there. */
  claim?: string;
  /** Gives a function that looks once. It is called again whenever the desktop changes. */
  begin(subject: Value, call: CheckCall): (progress: Progress) => Promise<CheckResult>;
}

export const hasTextTests = ({ contains, equals }: Check): boolean => (contains ?? equals) !== undefined;

export const passesTextTests = ({ contains, equals }: Check, text: string): boolean =>
  (contains === undefined || includesContent(text, contains)) && (equals === undefined || sameContent(text, equals));
