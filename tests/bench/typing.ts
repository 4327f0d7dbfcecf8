// Long texts into Mousepad, beside `xdotool type`.
import { until } from '../support/wait.ts';
import { leastDelay, ROUNDS, sideBySide, timed, timeRun, within } from './measure.ts';

const textOf = (words: string, length: number) => [...words.repeat(length / 10)].slice(0, length).join('');
const TEXTS = {
  '10,000 plain characters into an editor': textOf('The quick brown fox jumps over the lazy dog, 42 times.\n', 10_000),
  '1,000 characters of mixed scripts': textOf(
    'The quick brown fox, 42 (times). größe façade привет мир καλημέρα 你好世界 안녕 ',
    1000,
  ),
};
const DELAYS = [0, 5, 10, 20, 40];

async function typeText({ desktop, product }, work: string, text: string) {
  const task = await product.create({
    name: work,
    steps: [
      { action: 'window', app: 'mousepad' },
      { action: 'type', text },
      { action: 'key', keys: 'ctrl+s' },
    ],
  });
  /** xdotool ends long before the editor has read its keys, so both are timed until the file is saved. */
  async function trial(typeAndSave: () => Promise<unknown>) {
    await desktop.closeApps();
    await desktop.open('mousepad', [desktop.write('typed.txt', '')], /typed/);
    const ms = await timed(async () => {
      await typeAndSave();
      await until('the file', () => desktop.read('typed.txt'), 120_000);
    });
    return { ms, correct: desktop.read('typed.txt') === text };
  }
  const xdotool = (delay: number) =>
    trial(async () => {
      await desktop.run('xdotool', 'type', '--delay', delay, text);
      await desktop.run('xdotool', 'key', 'ctrl+s');
    });
  const delay = await leastDelay(DELAYS, async (ms) => (await xdotool(ms)).correct);
  const times = await sideBySide(
    {
      async ours() {
        const { ms, correct } = await trial(() => timeRun(product, task));
        if (!correct) throw new Error('Reprise mistyped');
        return ms;
      },
      xdotool: async () => (await xdotool(delay ?? DELAYS.at(-1))).ms,
    },
    Math.min(ROUNDS, 3),
  );
  const name = delay === undefined ? `xdotool, still wrong at ${DELAYS.at(-1)} ms` : `xdotool, ${delay} ms delay`;
  return within(work, times.ours, name, times.xdotool, 1);
}

export async function typing(bench) {
  const rows = [];
  for (const [work, text] of Object.entries(TEXTS)) rows.push(await typeText(bench, work, text));
  return rows;
}
