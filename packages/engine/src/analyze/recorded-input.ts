import type { Frame } from '@reprise/schema';

/** One or more frames that will be one step. */
export type RecordedInput = Frame & { frames: number[]; count?: number };

export const keysOf = (input?: RecordedInput): string => (input?.event.type === 'key' ? input.event.keys : '');
export const usesKeyboard = (input?: RecordedInput): boolean =>
  ['text', 'secret', 'key'].includes(input?.event.type ?? '');

/** One pass of the analysis. */
export type Pass = (inputs: RecordedInput[]) => RecordedInput[];
