import { RefusedError } from '@reprise/client';
import type { Task } from '@reprise/schema';
import type { VNode } from 'preact';
import { useContext, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { api } from '../api/client.ts';
import { CanAct, typeStartsWith, useLive } from '../api/live.ts';
import type * as EditorModule from '../editor/editor.ts';
import { Loaded } from '../shell/loaded.tsx';
import { navigate } from '../shell/route.ts';
import { ActionButton, Form } from '../ui/action.tsx';
import { Diff } from '../ui/diff.tsx';
import { Callout } from '../ui/parts.tsx';
import { type Draft, dropDraft, keepDraft, readDraft } from './drafts.ts';

interface Tools {
  module: typeof EditorModule;
  schema: EditorModule.JsonSchema;
}

/** The editor is several times the size of the rest of the page, so it is a file of its own. */
async function loadTools(): Promise<Tools> {
  const [module, { bytes }] = await Promise.all([
    import(new URL('editor.js', location.href).href),
    api().download('/task.schema.json'),
  ]);
  return { module, schema: JSON.parse(new TextDecoder().decode(bytes)) };
}

function Editor({
  taskId,
  newest,
  tools: { module, schema },
}: {
  taskId: string;
  newest: string;
  tools: Tools;
}): VNode {
  const [draft, setDraft] = useState<Draft>(() => readDraft(taskId) ?? { base: newest, text: newest });
  const [isKept, setKept] = useState(true);
  const [commentLines, setCommentLines] = useState<number[]>([]);
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorModule.YamlEditor>(undefined);
  const { base, text } = draft;
  const isEdited = text !== base;
  const isOvertaken = isEdited && module.versionOf(base) !== module.versionOf(newest);

  useLayoutEffect(() => {
    editor.current = module.openEditor(host.current as HTMLElement, {
      text,
      schema,
      label: 'The task as YAML',
      onChange: (typed) => setDraft((earlier) => ({ ...earlier, text: typed })),
      onComments: setCommentLines,
    });
    return editor.current.close;
  }, []);
  useLayoutEffect(() => setKept(keepDraft(taskId, draft)), [draft]);

  function startFromNewest(edited: string): void {
    editor.current?.setText(edited);
    setDraft({ base: newest, text: edited });
  }
  useEffect(() => {
    if (!isEdited && base !== newest) startFromNewest(newest);
  }, [newest, isEdited]);

  async function merge(): Promise<void> {
    const merged = module.mergeEdit(base, text, newest);
    if (merged === undefined) throw new Error('Both changed the same lines. Keep yours, and make their change again');
    startFromNewest(merged);
  }

  async function save(): Promise<void> {
    try {
      await api().tasks.updateFromYaml(taskId, text);
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      if (error.code === 'version_conflict' && isOvertaken)
        throw new Error('First choose what to do about the newer version');
      editor.current?.showRefusal(error.message);
      throw error;
    }
    dropDraft(taskId);
    navigate(`/tasks/${taskId}`);
  }

  const discard = <ActionButton label="Discard my edit" onPress={async () => startFromNewest(newest)} />;
  return (
    <Form
      submit={commentLines.length ? 'Save without the comments' : 'Save as a new version'}
      onSubmit={save}
      beside={isEdited && !isOvertaken && discard}
    >
      {isOvertaken && (
        <Callout
          tone="warn"
          title={`Version ${module.versionOf(newest)} was saved while you edited version ${module.versionOf(base)}`}
        >
          <Diff diff={module.changesBetween(base, newest)} open={false} />
          <div class="tags">
            <ActionButton label="Keep both changes" onPress={merge} />
            <ActionButton
              label="Keep only mine"
              onPress={async () => startFromNewest(module.withVersionOf(newest, text))}
            />
            {discard}
          </div>
        </Callout>
      )}
      <div ref={host} class="editor" />
      {commentLines.length > 0 && (
        <Callout tone="warn">
          A task keeps no comments (line {commentLines.slice(0, 10).join(', ')}). To keep a remark, write it as a step's
          note.
        </Callout>
      )}
      {!isKept && <Callout tone="warn">The browser has no room for this edit. Save it before you leave.</Callout>}
    </Form>
  );
}

function EditorWhenLoaded(props: { taskId: string; newest: string }): VNode {
  return <Loaded from={useLive([], loadTools)}>{(tools) => <Editor {...props} tools={tools} />}</Loaded>;
}

export function YamlTab({ task: { id } }: { task: Task }): VNode {
  const canAct = useContext(CanAct);
  const live = useLive([id], () => api().tasks.getYaml(id), typeStartsWith('task.updated'));
  return (
    <div class="card padded">
      <Loaded from={live}>
        {(yaml) => (canAct ? <EditorWhenLoaded taskId={id} newest={yaml} /> : <pre>{yaml}</pre>)}
      </Loaded>
    </div>
  );
}
