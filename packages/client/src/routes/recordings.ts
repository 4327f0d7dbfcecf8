import type {
  AnalyzedTask,
  AnalyzeRequest,
  Frame,
  Mark,
  MarkRequest,
  Page,
  Recording,
  RecordingRequest,
  TaskPreview,
} from '@reprise/schema';
import type { Http } from '../http.ts';
import { type PageRequest, recordingPath } from './paths.ts';

type AnalysisOptions = Omit<AnalyzeRequest, 'save'>;

export const recordingCalls = (http: Http) => ({
  /** Resolves once input is being captured. */
  start: async (body: RecordingRequest = {}) => http.json<Recording>('POST', '/recordings', { body }),

  /** Resolves once every frame is on disk. */
  stop: async (id: string) => http.json<Recording>('POST', `${recordingPath(id)}/stop`),

  /** Makes a step of what is under the pointer, or pauses or resumes the recording. */
  mark: async (id: string, body: MarkRequest) => http.json<Mark>('POST', `${recordingPath(id)}/marks`, { body }),

  list: async (query?: PageRequest) => http.json<Page<Recording>>('GET', '/recordings', { query }),

  listAll: async () => http.allPages<Recording>('/recordings'),

  get: async (id: string) => http.json<Recording>('GET', recordingPath(id)),

  listAllFrames: async (id: string) => http.allPages<Frame>(`${recordingPath(id)}/frames`),

  delete: async (id: string) => void (await http.request('DELETE', recordingPath(id))),

  /** Makes a task of the recording, and saves it. */
  analyze: async (id: string, body: AnalysisOptions = {}) =>
    http.json<AnalyzedTask>('POST', `${recordingPath(id)}/analyze`, { body }),

  /** Makes the same task as `analyze`, without saving it. */
  preview: async (id: string, options: AnalysisOptions = {}) =>
    http.json<TaskPreview>('POST', `${recordingPath(id)}/analyze`, { body: { ...options, save: false } }),
});
