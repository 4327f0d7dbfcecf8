// Reads one line of text with tesseract.js. The English data is installed with Reprise.

import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import type Tesseract from 'tesseract.js';
import type { Word } from '../text/ocr.ts';
import { loadSharp } from './images.ts';
import type { OcrLanguages } from './languages.ts';
import type { Line } from './layout.ts';

const MARGIN = 12;

/** Starts a reader of English, or of the given languages. */
export async function startOcr(languages?: OcrLanguages): Promise<{ worker: Worker; api: Tesseract.Worker }> {
  const require = createRequire(import.meta.url);
  const { createWorker, OEM, PSM } = require('tesseract.js') as typeof Tesseract;
  const langPath = languages?.folder ?? join(dirname(require.resolve('@tesseract.js-data/eng')), '4.0.0_best_int');
  // With no dictionary, a word is read as it is written and not as the likelier word that it resembles.
  const plain = { load_system_dawg: '0', load_freq_dawg: '0' };
  const api = await new Promise<Tesseract.Worker>((resolve, reject) => {
    const options = { langPath, gzip: !languages, cacheMethod: 'none', errorHandler: reject };
    createWorker(languages?.names ?? 'eng', OEM.LSTM_ONLY, options, plain).then(resolve, reject);
  });
  await api.setParameters({
    tessedit_pageseg_mode: PSM.SINGLE_LINE,
    tessedit_do_invert: '0',
    user_defined_dpi: '300',
    debug_file: '/dev/null',
  });
  return { worker: (api as unknown as { worker: Worker }).worker, api };
}

/** Reads the line as it looks when scaled to the given height. */
export async function readLine(reader: Tesseract.Worker, { box, ink }: Line, height: number): Promise<Word[]> {
  const scale = height / box.height;
  const paper = ink.map((value) => 255 - value);
  const sharp = await loadSharp();
  const padded = await sharp(paper, { raw: { width: box.width, height: box.height, channels: 1 } })
    .extend({ top: 2, bottom: 2, left: 2, right: 2, background: 'white' })
    .png({ compressionLevel: 0 })
    .toBuffer();
  const image = await sharp(padded)
    .resize({ height: Math.round((box.height + 4) * scale), kernel: 'cubic' })
    .extend({ top: MARGIN, bottom: MARGIN, left: MARGIN, right: MARGIN, background: 'white' })
    .toColourspace('b-w')
    .png({ compressionLevel: 0 })
    .toBuffer();
  const { data } = await reader.recognize(image, {}, { text: false, blocks: true });
  const unscaled = (x: number) => Math.max(0, Math.min(box.width, Math.round((x - MARGIN) / scale - 2)));
  return (data.blocks ?? [])
    .flatMap((block) => block.paragraphs.flatMap(({ lines }) => lines.flatMap(({ words }) => words)))
    .map(({ text, confidence, bbox }) => ({ text, confidence, from: unscaled(bbox.x0), to: unscaled(bbox.x1) }));
}
