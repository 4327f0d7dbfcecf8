import type { StepOf, TaskDraft, Value } from '@reprise/schema';
import { Failure } from '../../../failure.ts';
import { quote } from '../../../text/quote.ts';
import type { Action, StepCall } from '../action.ts';

type Call = StepOf<'call'>;

function paramsFor({ run, written }: StepCall<Call>, { name, params = {} }: TaskDraft): Record<string, Value> {
  const values = Object.entries(params).map(([key, param]) => {
    const given = written.params?.[key];
    if (given !== undefined) return [key, run.scope.evaluate(given)];
    const value = param.from ? run.job.secrets?.[param.from] : param.default;
    if (value === undefined) throw new Failure('invalid_param', `The task "${name}" needs the parameter ${key}`);
    return [key, value];
  });
  return Object.fromEntries(values);
}

export const callAction: Action<Call> = {
  kind: 'flow',
  describe: ({ task }) => `Do the task ${quote(task)}`,
  async perform(progress, call) {
    const { run, written } = call;
    const task = run.job.called?.[written.task];
    if (!task) throw new Failure('internal', `The task "${written.task}" did not come with the run`);
    const scope = run.scope.forCall(task, paramsFor(call, task));
    if (run.options.dryRun) {
      progress.log(`It would do version ${task.version}`);
      return { proof: 'none' };
    }
    try {
      await run.within(scope, () => call.performTask(task));
    } finally {
      // What a task had done before it failed is what its caller needs to know.
      if (written.as) run.scope.set(written.as, { ...scope.outputs });
    }
    return { proof: 'none' };
  },
};
