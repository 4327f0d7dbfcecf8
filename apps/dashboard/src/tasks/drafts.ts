// Edits of a task's YAML that are not saved yet. They outlast a reload and a closed tab, but not signing out.
const PREFIX = 'reprise.draft.';

export interface Draft {
  /** The YAML that the edit began from. */
  base: string;
  text: string;
}

export const readDraft = (taskId: string): Draft | null => JSON.parse(localStorage.getItem(PREFIX + taskId) ?? 'null');

export const dropDraft = (taskId: string): void => localStorage.removeItem(PREFIX + taskId);

/** Returns false if the browser has no room for it. */
export function keepDraft(taskId: string, draft: Draft): boolean {
  dropDraft(taskId);
  try {
    if (draft.text !== draft.base) localStorage.setItem(PREFIX + taskId, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

export function dropAllDrafts(): void {
  for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
}
