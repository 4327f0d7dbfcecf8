import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { ParamName } from './param-name.ts';
import { CHECK_SUBJECTS, Step } from './step.ts';
import { BUILT_IN_PARAMS, paramsIn } from './template.ts';
import { mapTemplates, targetsOf, walkSteps } from './walk.ts';

export const FORMAT_VERSION = 1;

export const Param = z.strictObject({
  default: z.string().max(LIMITS.paramLength).optional().describe('Without it the parameter is required'),
  description: z.string().max(LIMITS.textLength).optional(),
  secret: z.boolean().optional().describe('Never logged, shown or stored in the clear'),
  raw: z.boolean().optional().describe("Typed at a shell's prompt as it is, unescaped"),
});
export type Param = z.infer<typeof Param>;

export const Evolution = z.enum(['propose', 'auto', 'off']);
export type Evolution = z.infer<typeof Evolution>;

export const TaskName = z.string().trim().min(1).max(LIMITS.nameLength);

const written = {
  name: TaskName,
  description: z.string().max(LIMITS.textLength).optional(),
  successCriteria: z.string().max(LIMITS.textLength).optional(),
  params: z.record(ParamName, Param).optional(),
  evolution: Evolution.optional().describe('`propose` by default'),
  steps: z.array(Step).min(1).max(LIMITS.steps),
};

const added = {
  id: z.string(),
  version: z.int(),
  formatVersion: z.int().min(1).max(FORMAT_VERSION),
  recordingId: z.string().nullable(),
  warnings: z.array(z.string()).describe('What a run of it will not be able to check, or to find surely'),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
};

/** What a person writes, or an analysis makes. */
export const TaskDraft = z.strictObject(written);
export type TaskDraft = z.infer<typeof TaskDraft>;

/** A stored task: every step has an `id` and a `description`. */
export const Task = z.object({ ...written, ...added }).meta({ id: 'Task' });
export type Task = z.infer<typeof Task>;

/** A task as the API accepts it. One that was fetched may be sent back as it is. */
export const TaskInput = z
  .strictObject({ ...written, ...z.object(added).partial().shape, analysis: z.unknown().optional() })
  .superRefine(checkTask)
  .meta({ id: 'WrittenTask' });
export type TaskInput = z.infer<typeof TaskInput>;

type Complain = (path: PropertyKey[], message: string) => void;

function checkTask(task: TaskDraft, context: z.RefinementCtx): void {
  const complain: Complain = (path, message) => context.addIssue({ code: 'custom', path, message });
  const params = Object.entries(task.params ?? {});
  if (params.length > LIMITS.params) complain(['params'], `a task has at most ${LIMITS.params} parameters`);
  for (const [name, param] of params) {
    if (param.secret && param.default !== undefined) complain(['params', name], 'a secret cannot have a default');
  }
  const known = new Set<string>([...BUILT_IN_PARAMS, ...params.map(([name]) => name)]);
  const ids = new Set<string>();
  for (const { step, path } of walkSteps(task.steps, ['steps'])) {
    if (step.id && ids.has(step.id)) complain([...path, 'id'], `two steps have the id ${step.id}`);
    if (step.id) ids.add(step.id);
    mapTemplates(step, (template, field) => {
      const unknown = paramsIn(template).find((name) => !known.has(name));
      if (unknown) complain(path, `its ${field} uses {{${unknown}}}, which is not among the task's params`);
      return template;
    });
    const fault = faultOf(step);
    if (fault) complain(path, fault);
    if (step.action === 'read') known.add(step.as);
  }
}

function faultOf(step: Step): string | undefined {
  if (targetsOf(step).some((it) => !(it.role || it.name || it.label || it.image || it.dom || it.box))) {
    return 'a target needs a role, a name, a label or an image';
  }
  if (step.action === 'window' && !(step.app || step.class || step.title || step.desktop)) {
    return 'a window step needs an app, a class or a title';
  }
  if (step.action !== 'expect') return undefined;
  const subjects = CHECK_SUBJECTS.filter((name) => name !== 'window' && step[name]).length;
  if (subjects > 1 || (!subjects && !step.window)) return `an expect step needs one of ${CHECK_SUBJECTS.join(', ')}`;
  if (step.changed !== undefined && !step.file) return 'changed goes with a file';
  if (step.empty !== undefined && !step.file) return 'empty goes with a file';
  if (step.state && !step.target) return 'state goes with a target';
  if ((step.contains ?? step.equals) !== undefined && !step.target && !step.file) {
    return 'contains and equals go with a file or a target';
  }
  return undefined;
}
