import { LIMITS, type Task, type TaskDraft, tasksCalledBy, walkTask } from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';

function checkParams(caller: TaskDraft, name: string, { params = {} }: TaskDraft): void {
  for (const { step } of walkTask(caller)) {
    if (step.action !== 'call' || step.task !== name) continue;
    const given = Object.keys(step.params ?? {});
    const unknown = given.find((it) => !Object.hasOwn(params, it));
    const [missing] =
      Object.entries(params).find(([key, it]) => it.default === undefined && !it.from && !given.includes(key)) ?? [];
    const fault = unknown
      ? `with ${unknown}, which is none of its parameters`
      : missing && `without its parameter ${missing}`;
    if (fault) throw new ApiError('invalid_request', `The task "${caller.name}" calls "${name}" ${fault}`);
  }
}

/** The tasks that a task calls at any depth, by the names that they are called by. It refuses calls that cannot work. */
export function resolveCalls<T extends TaskDraft = Task>(
  task: T,
  find: (name: string) => T | undefined,
): Record<string, T> {
  const called = new Map<string, T>();
  const deepestVisit = new Map<string, number>();
  function visit(caller: T, chain: string[]): void {
    for (const name of tasksCalledBy(caller)) {
      const callee = called.get(name) ?? find(name);
      if (!callee)
        throw new ApiError('invalid_request', `The task "${caller.name}" calls "${name}", and there is no such task`);
      const longer = [...chain, callee.name];
      if (chain.includes(callee.name))
        throw new ApiError('invalid_request', `The tasks call each other in a cycle: ${longer.join(' → ')}`);
      if (chain.length > LIMITS.callNesting)
        throw new ApiError(
          'invalid_request',
          `Calls may be nested at most ${LIMITS.callNesting} deep: ${longer.join(' → ')}`,
        );
      checkParams(caller, name, callee);
      called.set(name, callee);
      if ((deepestVisit.get(name) ?? 0) >= chain.length) continue;
      deepestVisit.set(name, chain.length);
      visit(callee, longer);
    }
  }
  visit(task, [task.name]);
  return Object.fromEntries(called);
}

/** The stored secrets that called tasks take, because some call does not give their parameter. */
export function secretsOfCalls(task: TaskDraft, called: Record<string, TaskDraft>): string[] {
  const calls = [task, ...Object.values(called)].flatMap((it) =>
    walkTask(it).flatMap(({ step }) => (step.action === 'call' ? [step] : [])),
  );
  const names = calls.flatMap((call) =>
    Object.entries(called[call.task]?.params ?? {}).flatMap(([name, { from }]) =>
      from && call.params?.[name] === undefined ? [from] : [],
    ),
  );
  return [...new Set(names)];
}
