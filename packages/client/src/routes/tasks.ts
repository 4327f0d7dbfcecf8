import type { ImportedTask, Page, SharedTask, Task, TaskInput, TaskSummary, TaskVersion } from '@reprise/schema';
import { type Bytes, type Http, textOf } from '../http.ts';
import { type PageRequest, taskPath } from './paths.ts';

const YAML = 'application/yaml';

/** `reason` is kept with the version that the change makes. */
type WithReason = { reason?: string };
type ImportOptions = { name?: string; replace?: boolean; preview?: boolean };

/** Each `task` is a task's id or its name. */
export const taskCalls = (http: Http) => ({
  listAll: async () => http.allPages<TaskSummary>('/tasks'),

  get: async (task: string) => http.json<Task>('GET', taskPath(task)),

  getYaml: async (task: string) =>
    textOf((await http.request('GET', taskPath(task), { headers: { accept: YAML } })).bytes),

  create: async (body: TaskInput, query?: WithReason) => http.json<Task>('POST', '/tasks', { body, query }),

  update: async (task: string, body: TaskInput, query?: WithReason) =>
    http.json<Task>('PUT', taskPath(task), { body, query }),

  /** Give a file's bytes rather than its text, and the daemon works out their encoding. */
  updateFromYaml: async (task: string, body: string | Bytes) =>
    http.json<Task>('PUT', taskPath(task), { body, headers: { 'content-type': YAML } }),

  delete: async (task: string) => void (await http.request('DELETE', taskPath(task))),

  listVersions: async (task: string, query?: PageRequest) =>
    http.json<Page<TaskVersion>>('GET', `${taskPath(task)}/versions`, { query }),

  listAllVersions: async (task: string) => http.allPages<TaskVersion>(`${taskPath(task)}/versions`),

  rollBack: async (task: string, version: number) =>
    http.json<Task>('POST', `${taskPath(task)}/rollback`, { body: { version } }),

  export: async (task: string) => http.json<SharedTask>('GET', `${taskPath(task)}/export`),

  /** Takes what `export` gave, or the bytes of a file that holds it. */
  import: async (body: SharedTask | Bytes, query?: ImportOptions) =>
    http.json<ImportedTask>('POST', '/tasks/import', { body, query }),
});
