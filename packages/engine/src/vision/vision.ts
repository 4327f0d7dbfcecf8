import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Box } from '@reprise/schema';
import { bundled } from '../bundled.ts';
import type { Pixels } from '../pixels.ts';
import type { Progress } from '../progress.ts';
import type { Word } from '../text/ocr.ts';
import { isReadable, isSure, textOf, withoutClutter } from '../text/ocr.ts';
import { sameRow } from './boxes.ts';
import { lettersOf, type OcrLanguages } from './languages.ts';
import type { Layout, Line } from './layout.ts';
import type { Match } from './match.ts';
import { readLine, startOcr } from './ocr.ts';
import { OnDemandThread } from './on-demand-thread.ts';
import type { Jobs } from './vision.entry.ts';

/**
 * The heights in pixels to which a line is scaled for OCR. The first is always used, and the others only to check a
 * doubtful reading.
 */
export const READING_HEIGHTS = [32, 44, 24] as const;

/** A line that is read as English with this confidence is not tried in other languages. */
const BEYOND_DOUBT = 90;

const leastConfidence = (words: Word[]): number =>
  words.length ? Math.min(...words.map(({ confidence }) => confidence)) : 0;

export interface ReadLine {
  text: string;
  box: Box;
  /** Whether OCR was confident. The text of a doubtful line may be wrong, or empty. */
  sure: boolean;
}

/** Finds boxes and words in pixels. The work is done in worker threads, and its results are cached. */
export interface Vision {
  layout(pixels: Pixels): Promise<Layout>;
  read(line: Line, height?: number): Promise<Word[]>;
  /** Whether the text is in letters that `read` knows. */
  canRead(text: string): boolean;
  match(within: Pixels, template: Pixels, scale: number, minScore: number): Promise<Match[]>;
  /** The lines of text in reading order. `complete` is false if the deadline came before the last was read. */
  readText(progress: Progress, pixels: Pixels): Promise<{ lines: ReadLine[]; complete: boolean }>;
  close(): Promise<void>;
}

/** A cache that keeps the `size` results that were used last. A failure is not kept. */
function recentResults<T>(size: number): (key: string, work: () => Promise<T>) => Promise<T> {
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

export function createVision(languages?: OcrLanguages): Vision {
  const reader = new OnDemandThread(() => startOcr());
  const otherReader = languages && new OnDemandThread(() => startOcr(languages));
  const otherLetters = lettersOf(languages);
  async function read(line: Line, height: number): Promise<Word[]> {
    const english = await reader.run((api) => readLine(api, line, height));
    if (!otherReader || leastConfidence(english) >= BEYOND_DOUBT) return english;
    const other = await otherReader.run((api) => readLine(api, line, height));
    return leastConfidence(other) > leastConfidence(english) ? other : english;
  }
  const thread = new OnDemandThread(async () => {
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
  const [layouts, readings, matches] = [
    recentResults<Layout>(32),
    recentResults<Word[]>(5000),
    recentResults<Match[]>(200),
  ];

  const vision: Vision = {
    async layout(pixels) {
      if (!pixels.data.length) return { lines: [], graphics: [], outlines: [] };
      // OCR nearly always follows, so its thread is started now. If that fails, the first read reports it.
      reader.run(async () => {}).catch(() => {});
      return layouts(hashOf(pixels), () => call('findLayout', pixels));
    },
    read: (line, height = READING_HEIGHTS[0]) => readings(`${height} ${line.hash}`, () => read(line, height)),
    canRead: (text) => isReadable(otherLetters ? text.replace(otherLetters, 'a') : text),
    match: (within, template, scale, minScore) =>
      matches([hashOf(within), hashOf(template), scale, minScore].join(), () =>
        call('findMatches', within, template, scale, minScore),
      ),
    async readText(progress, pixels) {
      const layout = await progress.race(vision.layout(pixels));
      const lines: ReadLine[] = [];
      if (!layout) return { lines, complete: false };
      for (const line of layout.lines.toSorted(({ box: a }, { box: b }) => (sameRow(a, b) ? a.x - b.x : a.y - b.y))) {
        const words = await progress.race(vision.read(line));
        if (!words) return { lines, complete: false };
        lines.push({ text: textOf(words), box: line.box, sure: isSure(withoutClutter(words)) });
      }
      return { lines, complete: true };
    },
    async close() {
      await Promise.all([reader.close(), otherReader?.close(), thread.close()]);
    },
  };
  return vision;
}
