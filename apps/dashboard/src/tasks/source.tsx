import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { request } from '../api/client.ts';
import { CanAct, useLive } from '../api/live.ts';
import { Loaded } from '../shell/loaded.tsx';
import { go } from '../shell/route.ts';
import { Form } from '../ui/action.tsx';
import { Field } from '../ui/parts.tsx';

const YAML = 'application/yaml';

function Editor({ path, yaml }: { path: string; yaml: string }): VNode {
  const [text, setText] = useState(yaml);
  const save = () => request('PUT', path, { body: text, headers: { 'content-type': YAML } }).then(() => go(path));
  return (
    <Form submit="Save as a new version" onSubmit={save}>
      <Field label="The task as YAML">
        <textarea
          class="source"
          rows={24}
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </Field>
    </Form>
  );
}

export function Source({ taskId }: { taskId: string }): VNode {
  const canAct = useContext(CanAct);
  const path = `/tasks/${taskId}`;
  const live = useLive(path, async () => (await request('GET', path, { headers: { accept: YAML } })).text());
  return (
    <div class="card padded">
      <Loaded from={live}>{(yaml) => (canAct ? <Editor path={path} yaml={yaml} /> : <pre>{yaml}</pre>)}</Loaded>
    </div>
  );
}
