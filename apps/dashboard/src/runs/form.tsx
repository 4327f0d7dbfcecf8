import type { DesktopInfo, Param, Run, Task } from '@reprise/schema';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api } from '../api/client.ts';
import { useLive } from '../api/live.ts';
import { Loaded } from '../shell/loaded.tsx';
import { navigate } from '../shell/route.ts';
import { paramLabelsOf } from '../tasks/param-labels.ts';
import { type FieldReader, Form } from '../ui/action.tsx';
import { Callout, Field } from '../ui/parts.tsx';
import { scopeOf } from './labels.ts';

function ParamField({ name, param, value = param.default }: { name: string; param: Param; value?: string }): VNode {
  if (param.file) {
    return (
      <Field label={name} hint={value ? 'Leave it empty to use the same file as before.' : param.description}>
        <input type="file" name={`param.${name}`} required={!value} />
      </Field>
    );
  }
  const shared = { name: `param.${name}`, defaultValue: value, required: value === undefined, spellcheck: false };
  const label = paramLabelsOf({ params: { [name]: param } }).get(name);
  // An input would drop the line breaks of a value.
  const multiline = value?.includes('\n');
  return (
    <Field label={label ?? name} hint={label ? undefined : param.description}>
      {multiline ? (
        <textarea rows={4} {...shared} />
      ) : param.secret ? (
        <input type="password" autocomplete="off" {...shared} />
      ) : (
        <input type="text" {...shared} />
      )}
    </Field>
  );
}

/** Each choice's value is the part of a run request that names the desktop or the pool. */
function DesktopField({ desktops, earlier }: { desktops: DesktopInfo[]; earlier?: Run }): VNode {
  const pools = new Set([...desktops.flatMap(({ pools }) => pools), ...(earlier?.pool ? [earlier.pool] : [])]);
  const names = new Set([...desktops.map(({ name }) => name), ...(earlier?.desktop ? [earlier.desktop] : [])]);
  const usual = earlier?.pool ? undefined : (earlier?.desktop ?? desktops.find(({ self }) => self)?.name);
  const choices = [
    ...[...names].map((desktop) => ({ request: { desktop }, label: desktop, first: desktop === usual })),
    ...[...pools].map((pool) => ({
      request: { pool },
      label: `Any of the pool ${pool}`,
      first: pool === earlier?.pool,
    })),
  ].sort((a, b) => Number(b.first) - Number(a.first));
  return (
    <Field label="Desktop">
      <select name="desktop">
        {choices.map(({ request, label }) => (
          <option key={label} value={JSON.stringify(request)}>
            {label}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** The daemon fills a parameter that has `from` with its stored secret. */
const askedParams = ({ params = {} }: Task): [string, Param][] => Object.entries(params).filter(([, it]) => !it.from);

/** Starts a run. With `earlier`, it starts from that run's values and options. */
export function RunForm({ taskId, earlier }: { taskId: string; earlier?: Run }): VNode {
  // If an answer is lost, a second press must not do the task twice.
  const [idempotencyKey] = useState(() => crypto.getRandomValues(new Uint32Array(4)).join('-'));
  const live = useLive([taskId], () => Promise.all([api().tasks.get(taskId), api().desktops.listAll()]));
  const values = new Map(Object.entries(earlier?.params ?? {}));

  // A second press must send the same request, so a file is uploaded only once.
  const [uploads] = useState(() => new WeakMap<File, string>());

  async function paramValue(name: string, entry: FormDataEntryValue | null): Promise<string | undefined> {
    if (!(entry instanceof File)) return entry ?? undefined;
    if (!entry.name) return values.get(name);
    const id =
      uploads.get(entry) ?? (await api().runs.uploadFile(entry.name, new Uint8Array(await entry.arrayBuffer()))).id;
    uploads.set(entry, id);
    return id;
  }

  async function start(task: Task, field: FieldReader, data: FormData): Promise<void> {
    const params = askedParams(task).map(async ([name]) => [name, await paramValue(name, data.get(`param.${name}`))]);
    const request = {
      ...earlier?.options,
      ...JSON.parse(field('desktop')),
      params: Object.fromEntries(await Promise.all(params)),
      isolated: field('isolated') ? true : undefined,
      stepTimeoutMs: Math.ceil(Number(field('timeout')) * 1000),
      pointer: field('own') ? 'own' : 'shared',
    };
    const run = await api().runs.start(taskId, request, { idempotencyKey });
    navigate(`/runs/${run.id}`);
  }

  return (
    <Loaded from={live}>
      {([task, desktops]) => (
        <Form submit="Start the run" onSubmit={(field, data) => start(task, field, data)}>
          {earlier && scopeOf(earlier) && <Callout tone="calm">{scopeOf(earlier)}, as before.</Callout>}
          {earlier && earlier.taskVersion !== task.version && (
            <Callout tone="calm">The task has changed since. This runs version {task.version}.</Callout>
          )}
          {askedParams(task).map(([name, param]) => (
            <ParamField key={name} name={name} param={param} value={values.get(name)} />
          ))}
          <div class="pair">
            <DesktopField desktops={desktops} earlier={earlier} />
            <Field label="Seconds a step may take">
              <input
                name="timeout"
                type="number"
                min={0.001}
                step="any"
                required
                defaultValue={String((earlier?.options.stepTimeoutMs ?? 30_000) / 1000)}
              />
            </Field>
          </div>
          <label class="check">
            <input type="checkbox" name="own" defaultChecked={earlier?.options.pointer === 'own'} />
            Use a pointer of its own, and leave my mouse alone
          </label>
          <label class="check">
            <input type="checkbox" name="isolated" defaultChecked={earlier?.options.isolated} />
            Isolated: on a throw-away virtual desktop, beside other such runs
          </label>
        </Form>
      )}
    </Loaded>
  );
}
