// The API's codes in plain words.
import type { Proof, RunError, RunErrorCode, StepResult, TaskSummary } from '@reprise/schema';

type Locator = NonNullable<StepResult['locator']>;

export const LOCATORS: Record<Locator, string> = {
  cdp: "The page's elements",
  atspi: 'The accessibility tree',
  ocr: 'Reading the screen',
  image: 'Its picture',
  claude: 'Claude',
  coordinate: 'Its recorded position',
  script: 'A script',
};

/** The target was found with low confidence, or by its pixels, which a new theme or layout can change. */
export const isWeak = ({ locator, confidence }: StepResult): boolean =>
  locator !== null && (confidence === 'low' || !['cdp', 'atspi', 'script'].includes(locator));

export const PROOFS: Record<Proof, string> = {
  none: '',
  screen: 'A change on the screen',
  claude: "Claude's judgement",
  window: 'A window or menu',
  state: "The app's state",
  script: "The script's result",
  file: 'A file',
  http: "A server's answer",
  sql: 'A database',
};

export const ERRORS: Record<RunErrorCode, string> = {
  target_not_found: 'The target was not found',
  target_ambiguous: 'More than one thing fits the target',
  target_not_ready: 'The target was not ready',
  no_effect: 'The step had no effect',
  wrong_window: 'The right window was not there',
  wrong_field: 'Another field had the focus',
  unexpected_dialog: 'An unexpected dialog came up',
  app_not_started: 'The app did not start',
  app_not_responding: 'The app did not respond',
  app_crashed: 'The app closed unexpectedly',
  app_complained: 'The app refused',
  expectation_failed: 'An expectation was not met',
  script_failed: 'A script failed',
  read_failed: 'Something could not be read',
  invalid_param: 'A parameter could not be used',
  invalid_value: 'A value could not be used',
  limit_exceeded: 'A limit was reached',
  timed_out: 'The time ran out',
  desktop_locked: 'The screen was locked',
  desktop_unavailable: 'The desktop was not available',
  pointer_unavailable: 'No pointer was available',
  stopped_by_person: 'A person stopped the run',
  cancelled: 'The run was cancelled',
  interrupted: 'The run was interrupted',
  not_taken: 'No desktop took the run',
  claude_failed: 'Claude could not be asked',
  spending_cap: 'The spending cap was reached',
  internal: 'Reprise itself failed',
};

/** Without the path of the step, which the pages give in words. */
export function errorMessageOf({ message }: RunError, step?: StepResult): string {
  const place = `Step ${step?.path}: `;
  return message.startsWith(place) ? message.slice(place.length) : message;
}

/** Which part of the task the run did, in words. It is empty for a real run of the whole task. */
export function scopeOf({
  options: { dryRun, from, to, round },
}: Pick<NonNullable<TaskSummary['lastRun']>, 'options'>): string {
  if (dryRun) return `A dry run of step ${from ?? 1}`;
  const start = `step ${from ?? 1}${round ? `, round ${round},` : ''}`;
  return from || to || round ? `From ${start} to ${to ? `step ${to}` : 'the end'}` : '';
}
