import type { Effect, Frame } from '@reprise/schema';

/** One or more frames that will be one step. */
export type RecordedInput = Frame & {
  frames: number[];
  count?: number;
  /** Its gestures only served to give this control this value. */
  adjusts?: Effect['fills'];
};

export const keysOf = (input?: RecordedInput): string => (input?.event.type === 'key' ? input.event.keys : '');
export const usesKeyboard = (input?: RecordedInput): boolean =>
  ['text', 'secret', 'key'].includes(input?.event.type ?? '');

/** One pass of the analysis. `values` are to become parameters. */
export type Pass = (inputs: RecordedInput[], values: string[]) => RecordedInput[];

/** One input in place of the gestures that filled a control. The last of them tells the value. */
export function asAdjustment(gestures: RecordedInput[]): RecordedInput {
  const [first] = gestures as [RecordedInput];
  return { ...first, frames: gestures.flatMap(({ frames }) => frames), adjusts: gestures.at(-1)?.effect?.fills };
}
