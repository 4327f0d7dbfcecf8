import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { api } from '../api/client.ts';
import { CanAct, useLive } from '../api/live.ts';
import { Loaded } from '../shell/loaded.tsx';
import { navigate } from '../shell/route.ts';
import { Form } from '../ui/action.tsx';
import { Field } from '../ui/parts.tsx';

function Editor({ taskId, yaml }: { taskId: string; yaml: string }): VNode {
  const [text, setText] = useState(yaml);
  const save = () =>
    api()
      .tasks.updateFromYaml(taskId, text)
      .then(() => navigate(`/tasks/${taskId}`));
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

export function YamlTab({ taskId }: { taskId: string }): VNode {
  const canAct = useContext(CanAct);
  const live = useLive([taskId], () => api().tasks.getYaml(taskId));
  return (
    <div class="card padded">
      <Loaded from={live}>{(yaml) => (canAct ? <Editor taskId={taskId} yaml={yaml} /> : <pre>{yaml}</pre>)}</Loaded>
    </div>
  );
}
