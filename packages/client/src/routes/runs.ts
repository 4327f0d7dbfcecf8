import type { Page, Run, RunRequest, RunStatus, StepEvidence, UploadedFile } from '@reprise/schema';
import type { Bytes, Http } from '../http.ts';
import { type PageRequest, runPath, taskPath } from './paths.ts';

/** `task` is a task's id or its name. */
type RunFilter = { task?: string | null; status?: RunStatus | null };

export const hasEnded = ({ status }: Pick<Run, 'status'>): boolean => status !== 'queued' && status !== 'running';

export const runCalls = (http: Http) => ({
  /** Resolves once the run is queued. With an `idempotencyKey`, asking again gives the same run and starts none. */
  start: async (task: string, body: Partial<RunRequest> = {}, { idempotencyKey }: { idempotencyKey?: string } = {}) =>
    http.json<Run>('POST', `${taskPath(task)}/runs`, {
      body,
      // A header cannot hold every character that a key may have.
      headers: idempotencyKey === undefined ? {} : { 'idempotency-key': encodeURI(idempotencyKey) },
    }),

  list: async (query?: PageRequest & RunFilter) => http.json<Page<Run>>('GET', '/runs', { query }),

  get: async (id: string) => http.json<Run>('GET', runPath(id)),

  waitForEnd: async (id: string) => http.json<Run>('GET', runPath(id), { query: { wait: true } }),

  /** The run is still `running` in the answer if its desktop has yet to stop. */
  cancel: async (id: string) => http.json<Run>('POST', `${runPath(id)}/cancel`),

  /** Resolves with how many there were. */
  cancelQueued: async (task: string) =>
    (await http.json<{ cancelled: number }>('POST', `${taskPath(task)}/runs/cancel`)).cancelled,

  delete: async (id: string) => void (await http.request('DELETE', runPath(id))),

  /** Give the answer's `id` to a parameter that has `file: true`. */
  uploadFile: async (name: string, body: Bytes) =>
    http.json<UploadedFile>('POST', '/files', {
      query: { name },
      body,
      headers: { 'content-type': 'application/octet-stream' },
    }),

  /** One of the files that the run lists in `artifacts`. */
  artifact: async (id: string, name: string) =>
    (await http.request('GET', `${runPath(id)}/artifacts/${encodeURIComponent(name)}`)).bytes,

  /** What was recorded of each of the run's steps. */
  evidence: async (id: string) => (await http.json<Page<StepEvidence>>('GET', `${runPath(id)}/evidence`)).items,

  /** The run as one HTML file. */
  report: async (id: string) => http.request('GET', `${runPath(id)}/report.html`),
});
