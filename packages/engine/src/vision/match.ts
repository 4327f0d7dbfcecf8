// Template matching with OpenCV. It runs only in the vision thread, because it would block input.
import { createRequire } from 'node:module';
import type { Box } from '@reprise/schema';
import type * as OpenCv from '@techstark/opencv-js';
import { intersect, shift } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';

const MAX_MATCHES = 64;
/**
 * A template whose brightness has a smaller standard deviation than this is one flat colour, and would score 1
 * anywhere.
 */
const MIN_BRIGHTNESS_SPREAD = 4;
/** An icon that is shrunk below this is a blob, and matches a corner of almost any other icon. */
const MIN_SHRUNK_SIZE = 12;

export interface Match {
  box: Box;
  /** The correlation, from 0 to 1. Light on dark counts like dark on light. */
  score: number;
  /** The worst local difference, as a share of the contrast. One changed letter or stroke makes it large. */
  flaw: number;
}

type Cv = typeof OpenCv;
let loading: Promise<Cv> | undefined;

function worstDifference(expected: Uint8Array, seen: Uint8Array, width: number): number {
  const mean = (values: Uint8Array) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const [meanExpected, meanSeen] = [mean(expected), mean(seen)];
  let [product, square, low, high] = [0, 0, 255, 0];
  expected.forEach((value, at) => {
    product += (value - meanExpected) * ((seen[at] as number) - meanSeen);
    square += (value - meanExpected) ** 2;
    [low, high] = [Math.min(low, value), Math.max(high, value)];
  });
  const gain = product / square;
  const error = (at: number) => (seen[at] as number) - meanSeen - gain * ((expected[at] as number) - meanExpected);
  let worst = 0;
  for (let at = 0; at + width + 1 < seen.length; at++) {
    worst = Math.max(worst, Math.abs(error(at) + error(at + 1) + error(at + width) + error(at + width + 1)) / 4);
  }
  return worst / Math.abs(gain * (high - low));
}

/** Every place where the template, scaled, scores at least `minScore`; the best first. */
export async function findMatches(within: Pixels, template: Pixels, scale: number, minScore: number): Promise<Match[]> {
  const size = { width: Math.round(template.box.width * scale), height: Math.round(template.box.height * scale) };
  const fits = size.width <= within.box.width && size.height <= within.box.height;
  const isShrunkAway = scale < 1 && Math.max(size.width, size.height) < MIN_SHRUNK_SIZE;
  if (!fits || isShrunkAway || Math.min(size.width, size.height) < 4) return [];
  loading ??= Promise.resolve(createRequire(import.meta.url)('@techstark/opencv-js'));
  const cv = await loading;
  const matrices: OpenCv.Mat[] = [];
  const track = (mat = new cv.Mat()) => matrices[matrices.push(mat) - 1] as OpenCv.Mat;
  const grey = ({ box, data }: Pixels) => {
    const mat = track(new cv.Mat(box.height, box.width, cv.CV_8UC4));
    mat.data.set(data);
    cv.cvtColor(mat, mat, cv.COLOR_BGRA2GRAY);
    return mat;
  };
  const resized = (mat: OpenCv.Mat, { width, height }: typeof size) => {
    const result = track();
    cv.resize(mat, result, new cv.Size(width, height), 0, 0, width < mat.cols ? cv.INTER_AREA : cv.INTER_LINEAR);
    return result;
  };
  try {
    const [image, pattern, scores, spread] = [grey(within), grey(template), track(), track()];
    cv.meanStdDev(pattern, track(), spread);
    if ((spread.data64F[0] as number) < MIN_BRIGHTNESS_SPREAD) return [];
    cv.matchTemplate(image, resized(pattern, size), scores, cv.TM_CCOEFF_NORMED);
    const peaks: Omit<Match, 'flaw'>[] = [];
    const columns = scores.cols;
    scores.data32F.forEach((value, at) => {
      const score = Math.min(1, Math.abs(value));
      if (score >= minScore) peaks.push({ score, box: { x: at % columns, y: Math.floor(at / columns), ...size } });
    });
    const best: typeof peaks = [];
    for (const peak of peaks.sort((a, b) => b.score - a.score)) {
      if (best.length < MAX_MATCHES && !best.some(({ box }) => intersect(box, peak.box))) best.push(peak);
    }
    const common = scale < 1 ? size : template.box;
    const expected = resized(pattern, common).data.slice();
    return best.map(({ box, score }) => {
      const seen = resized(track(image.roi(new cv.Rect(box.x, box.y, box.width, box.height))), common);
      return { box: shift(box, within.box), score, flaw: worstDifference(expected, seen.data, common.width) };
    });
  } finally {
    for (const mat of matrices) mat.delete();
  }
}
