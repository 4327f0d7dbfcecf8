import { mapTask, mapTemplates, type Step, type TaskDraft } from '@reprise/schema';

/** The task with the paths under one home folder moved under another. */
export function moveHome(task: TaskDraft, from: string, to: string): TaskDraft {
  if (!from || from === to) return task;
  const escaped = from.replace(/[^\w/]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const pattern = new RegExp(String.raw`(?<=^|file://|[^\w./-])${escaped}(?![\w.-])`, 'g');
  const move = (text: string) => text.replace(pattern, () => to);
  // In shell source, a path with spaces or quotes would change what the script does, so such a path is not put in.
  const isSafeInShell = /^[\w./-]*$/.test(to);
  const moveStep = (step: Step): Step => ({
    ...mapTemplates(step, move),
    description: step.description && move(step.description),
    ...(step.action === 'window' && step.app && { app: move(step.app) }),
    ...(step.action === 'script' && isSafeInShell && { run: move(step.run) }),
  });
  const params = Object.entries(task.params ?? {}).map(([name, it]) => [
    name,
    { ...it, default: it.default && move(it.default) },
  ]);
  // The trip through JSON drops the fields that were set to `undefined` above.
  return JSON.parse(
    JSON.stringify({
      ...mapTask(task, moveStep),
      params: Object.fromEntries(params),
      artifacts: task.artifacts?.map(move),
    }),
  );
}
