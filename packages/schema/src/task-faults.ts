// What is wrong with a task although each of its fields has the right shape.
import { CHECK_SUBJECTS, type Check, READ_SUBJECTS, TEXT_TESTS } from './check.ts';
import { LIMITS } from './limits.ts';
import type { Step } from './step.ts';
import { fill, isPlainName, paramsIn } from './template.ts';
import { checksOf, mapTemplates, type TaskBody, targetsOf, type WalkedStep, walkScopes } from './walk.ts';

export interface TaskFault {
  path: WalkedStep['path'];
  message: string;
}

const HAS_TEXT = ['target', 'file', 'value', 'http', 'sql'] as const;

const ONE_ROW_QUERY = /^\s*select\s+(exists\s*\(|(count|sum|min|max|avg)\s*\((?!.*\b(group\s+by|having|over)\b))/is;

const firstNameIn = (expression: string): string => expression.split(/[.[\s|]/)[0] ?? '';

/** Beside another subject, `window` only says where to look. */
function hasOneOf<Name extends string>(names: Name[], it: Partial<Record<Name | 'window', unknown>>): boolean {
  const given = names.filter((name) => name !== 'window' && it[name] !== undefined).length;
  return given === 1 || (given === 0 && it.window !== undefined);
}

function patternFault(pattern: string): string | undefined {
  try {
    new RegExp(fill(pattern, Object.fromEntries(paramsIn(pattern).map((name) => [name, 'x']))), 'mu');
    return undefined;
  } catch (error) {
    return `matches: ${(error as Error).message}`;
  }
}

function checkFault(check: Check, subject: string): string | undefined {
  if (!hasOneOf([...CHECK_SUBJECTS, 'all', 'any'], check))
    return `${subject} needs one of ${CHECK_SUBJECTS.join(', ')}, all, any`;
  if (check.changed !== undefined && !check.file) return 'changed goes with a file';
  if (check.empty !== undefined && !check.file) return 'empty goes with a file';
  if (check.state && !check.target) return 'state goes with a target';
  if (check.window && (check.all || check.any)) return 'window goes with each check inside all or any';
  const test = TEXT_TESTS.find((name) => check[name] !== undefined);
  if (test && HAS_TEXT.every((name) => check[name] === undefined))
    return `${test} goes with a file, a target, a value, http or sql`;
  if (!test && check.sql && ONE_ROW_QUERY.test(check.sql.query))
    return 'this query always gives a row, so the check needs a test, such as above: 0';
  return check.matches && patternFault(check.matches);
}

function stepFault(step: Step, loops: number): string | undefined {
  const checks = checksOf(step);
  const readsTable = step.action === 'read' && step.format === 'table';
  const isVague = targetsOf(step).some(
    (it) =>
      !(
        it.role ||
        it.name ||
        it.label ||
        it.image ||
        it.dom ||
        it.box ||
        (it.column && (it.near || it.cell?.newRow || readsTable))
      ),
  );
  if (isVague) return 'a target needs a role, a name, a label or an image';
  if ([...checks, step].some((it) => 'sql' in it && it.sql?.query.includes('{{')))
    return 'a query takes no placeholders: give the values in args';
  if (
    [...checks, step].some((it) => 'http' in it && it.http?.body !== undefined && (it.http.method ?? 'GET') === 'GET')
  )
    return 'a GET has no body: give a method';
  switch (step.action) {
    case 'window':
      return step.app || step.class || step.title || step.desktop
        ? undefined
        : 'a window step needs an app, a class or a title';
    case 'read':
      return hasOneOf(READ_SUBJECTS, step) ? undefined : `a read step needs one of ${READ_SUBJECTS.join(', ')}`;
    case 'script':
      if (step.format && !step.as) return 'format goes with as';
      return step.as && step.fallback?.length
        ? 'a script with as can have no fallback, which prints nothing'
        : undefined;
    case 'set':
      return (step.value === undefined) === (step.append === undefined) ? 'set needs one of value, append' : undefined;
    case 'break':
      return loops ? undefined : 'break belongs inside each or repeat';
    default:
      return checks.map((it) => checkFault(it, it === step ? 'an expect step' : 'a check')).find(Boolean);
  }
}

function paramFaults({ params = {} }: TaskBody): TaskFault[] {
  if (Object.keys(params).length > LIMITS.params)
    return [{ path: ['params'], message: `a task has at most ${LIMITS.params} parameters` }];
  return Object.entries(params).flatMap(([name, param]) =>
    [
      param.secret && param.default !== undefined && 'a secret cannot have a default',
      param.from && !param.secret && 'from names a stored secret, so it goes with secret: true',
      param.file && (param.secret || param.default !== undefined) && 'a file is no secret, and has no default',
    ].flatMap((message) => (message ? [{ path: ['params', name], message }] : [])),
  );
}

export function faultsOf(task: TaskBody): TaskFault[] {
  const faults = paramFaults(task);
  const ids = new Set<string>();
  walkScopes(task, ({ step, path }, { names, loopNames, loops, depth }) => {
    const complain = (message: string, ...field: string[]) => faults.push({ path: [...path, ...field], message });
    if (step.id && ids.has(step.id)) complain(`two steps have the id ${step.id}`, 'id');
    if (step.id) ids.add(step.id);
    if (depth === LIMITS.stepNesting + 1) complain(`steps may be nested at most ${LIMITS.stepNesting} deep`);
    mapTemplates(step, (template, field) => {
      const unknown = paramsIn(template).find((name) => isPlainName(name) && !names.has(name));
      if (unknown) complain(`its ${field} uses {{${unknown}}}, which is not among the task's params`);
      return template;
    });
    if (step.action === 'each' && !names.has(firstNameIn(step.in)))
      complain(`no earlier step gives a list "${step.in}". Write its name without braces`, 'in');
    for (const { value = '' } of checksOf(step))
      if (!/\s|\{\{/.test(value) && names.has(firstNameIn(value)))
        complain(`the value "${value}" is plain text. Write {{${value}}}`);
    if ('as' in step && step.as && loopNames.has(step.as))
      complain(`${step.as} is the variable of a loop around it`, 'as');
    const fault = stepFault(step, loops);
    if (fault) complain(fault);
  });
  return faults;
}
