import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Box } from '@reprise/schema';
import { bundled } from '../bundled.ts';
import type { Pixels } from '../pixels.ts';
import type { Progress } from '../progress.ts';
import type { Word } from '../text/ocr.ts';
import { textOf } from '../text/ocr.ts';
import { sameRow } from './boxes.ts';
import type { Layout, Line } from './layout.ts';
import type { Match } from './match.ts';
import { readLine, startReader } from './reader.ts';
import { Thread } from './thread.ts';
import type { Jobs } from './vision.entry.ts';

/** The heights at which a line is read: the first always, the others for a second opinion. */
export const READING_HEIGHTS = [32, 44, 24] as const;

/** Pixels in, boxes and words out. All of the work is done in worker threads, and none of it twice. */
export interface Vision {
  layout(pixels: Pixels): Promise<Layout>;
  read(line: Line, height?: number): Promise<Word[]>;
  match(within: Pixels, template: Pixels, scale: number, least: number): Promise<Match[]>;
  /** The lines of text in reading order; at the deadline, those that were read by then. */
  readText(progress: Progress, pixels: Pixels): Promise<{ text: string; box: Box }[]>;
  close(): Promise<void>;
}

/** Keeps the answers that were used last. */
function memory<T>(size: number): (key: string, work: () => Promise<T>) => Promise<T> {
  const answers = new Map<string, Promise<T>>();
  return (key, work) => {
    const answer = answers.get(key) ?? work();
    if (!answers.delete(key)) answer.catch(() => answers.delete(key));
    answers.set(key, answer);
    if (answers.size > size) answers.delete(answers.keys().next().value as string);
    return answer;
  };
}

type Result<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;

const hashOf = ({ box, data }: Pixels): string =>
  createHash('sha1').update(JSON.stringify(box)).update(data).digest('base64');

export function createVision(): Vision {
  const reader = new Thread(startReader);
  const thread = new Thread(async () => {
    const worker = new Worker(bundled('vision.js'));
    return { worker, api: worker };
  });
  const call = <Job extends keyof Jobs>(job: Job, ...args: Parameters<Jobs[Job]>): Promise<Result<Job>> =>
    thread.run(async (worker) => {
      worker.postMessage({ job, args });
      const [{ value, error }] = await once(worker, 'message');
      if (error !== undefined) throw new Error(error);
      return value;
    });
  const [layouts, readings, matches] = [memory<Layout>(32), memory<Word[]>(5000), memory<Match[]>(200)];

  const vision: Vision = {
    async layout(pixels) {
      if (!pixels.data.length) return { lines: [], marks: [], outlines: [] };
      // Reading nearly always follows, so its thread starts meanwhile. A failure shows at the first read.
      reader.run(async () => {}).catch(() => {});
      return layouts(hashOf(pixels), () => call('findLayout', pixels));
    },
    read: (line, height = READING_HEIGHTS[0]) =>
      readings(`${height} ${line.hash}`, () => reader.run((api) => readLine(api, line, height))),
    match: (within, template, scale, least) =>
      matches([hashOf(within), hashOf(template), scale, least].join(), () =>
        call('findMatches', within, template, scale, least),
      ),
    async readText(progress, pixels) {
      const lines = (await progress.race(vision.layout(pixels)))?.lines ?? [];
      const read: { text: string; box: Box }[] = [];
      for (const line of lines.toSorted(({ box: a }, { box: b }) => (sameRow(a, b) ? a.x - b.x : a.y - b.y))) {
        const words = await progress.race(vision.read(line));
        if (!words) break;
        if (words.length) read.push({ text: textOf(words), box: line.box });
      }
      return read;
    },
    async close() {
      await Promise.all([reader.close(), thread.close()]);
    },
  };
  return vision;
}
