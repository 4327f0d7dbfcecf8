import type { Recording, TaskPreview } from '@reprise/schema';
import { fill, paramsIn } from '@reprise/schema/template';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api } from '../api/client.ts';
import { useLive } from '../api/live.ts';
import { Loaded } from '../shell/loaded.tsx';
import { navigate } from '../shell/route.ts';
import { type FieldReader, Form } from '../ui/action.tsx';
import { Callout, Field } from '../ui/parts.tsx';

/** The lines that were typed, each once. Passwords are left out, because they are parameters already. */
function typedIn({ steps, params = {} }: TaskPreview): string[] {
  const defaults = Object.fromEntries(Object.entries(params).map(([name, it]) => [name, it.default ?? '']));
  const isSecret = (text: string) => paramsIn(text).some((name) => params[name]?.secret);
  const texts = steps.flatMap((step) => (step.action === 'type' && !isSecret(step.text) ? step.text : []));
  return [...new Set(texts.flatMap((text) => fill(text, defaults).split(/[\n\t]/)).filter((line) => line.trim()))];
}

function TypedValue({ text, at }: { text: string; at: number }): VNode {
  const [chosen, setChosen] = useState(false);
  return (
    <div class="typed">
      <label class="check">
        <input type="checkbox" name={`use.${at}`} onChange={(event) => setChosen(event.currentTarget.checked)} />
        <code class="value">{text}</code>
      </label>
      {chosen && (
        <div class="pair">
          <Field label="Parameter">
            <input name={`name.${at}`} type="text" required defaultValue={`value${at + 1}`} />
          </Field>
          <Field label="The part that varies">
            <input name={`value.${at}`} type="text" required defaultValue={text} />
          </Field>
        </div>
      )}
    </div>
  );
}

export function MakeTask({ recording }: { recording: Recording }): VNode {
  const live = useLive([recording.id], () => api().recordings.preview(recording.id, { claude: false }));

  async function make(preview: TaskPreview, field: FieldReader): Promise<void> {
    const chosen = typedIn(preview).flatMap((_, at) => (field(`use.${at}`) ? at : []));
    const params = Object.fromEntries(chosen.map((at) => [field(`name.${at}`).trim(), field(`value.${at}`)]));
    if (Object.keys(params).length < chosen.length) throw new Error('Two parameters have the same name');
    const task = await api().recordings.analyze(recording.id, {
      name: field('name'),
      description: field('description').trim() || undefined,
      successCriteria: field('success').trim() || undefined,
      params,
      replace: Boolean(field('replace')),
    });
    navigate(`/tasks/${task.id}`);
  }

  return (
    <section class="card padded stack">
      <h2>Make a task of it</h2>
      <Loaded from={live}>
        {(preview) => (
          <Form submit="Make the task" onSubmit={(field) => make(preview, field)}>
            {preview.id && (
              <Callout tone="calm">
                <p>
                  This recording made <a href={`#/tasks/${preview.id}`}>{preview.name}</a>. Under that name, it makes a
                  new version, which keeps its parameters and notes.
                </p>
              </Callout>
            )}
            {preview.analysis.warnings
              .filter((warning) => !recording.warnings.includes(warning))
              .map((warning) => (
                <Callout key={warning} tone="warn">
                  {warning}
                </Callout>
              ))}
            {preview.analysis.losses && (
              <label class="check">
                <input type="checkbox" name="replace" />
                Replace the task, and lose those edits
              </label>
            )}
            <Field label="Name">
              <input name="name" type="text" required maxLength={200} defaultValue={preview.name} />
            </Field>
            <Field label="What it does (optional)">
              <input name="description" type="text" defaultValue={preview.description} />
            </Field>
            <Field label="How to tell that it worked (optional)">
              <input name="success" type="text" defaultValue={preview.successCriteria} />
            </Field>
            {typedIn(preview).length > 0 && (
              <fieldset>
                <legend>Which typed values change from run to run?</legend>
                {typedIn(preview).map((text, at) => (
                  <TypedValue key={text} text={text} at={at} />
                ))}
              </fieldset>
            )}
          </Form>
        )}
      </Loaded>
    </section>
  );
}
