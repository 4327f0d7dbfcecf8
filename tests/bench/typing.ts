// A thousand characters of mixed scripts into Mousepad, beside `xdotool type`.
import { until } from '../support/wait.ts';
import { faster, leastDelay, ROUNDS, sideBySide, timed, timeRun } from './measure.ts';

const TEXT = [...'The quick brown fox, 42 (times). größe façade привет мир καλημέρα 你好世界 안녕 '.repeat(20)]
  .slice(0, 1000)
  .join('');
const DELAYS = [0, 5, 10, 20, 40];

export async function typing({ desktop, product }) {
  const task = await product.create({
    name: 'Type',
    steps: [
      { action: 'window', app: 'mousepad' },
      { action: 'type', text: TEXT },
    ],
  });
  async function trial(type: () => Promise<number>) {
    await desktop.closeApps();
    await desktop.open('mousepad', [desktop.write('typed.txt', '')], /typed/);
    const ms = await type();
    await desktop.run('xdotool', 'key', 'ctrl+s');
    return { ms, correct: (await until('the file', () => desktop.read('typed.txt'))) === TEXT };
  }
  const xdotool = (delay: number) => trial(() => timed(() => desktop.run('xdotool', 'type', '--delay', delay, TEXT)));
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
  return [faster('1,000 characters of mixed scripts', times.ours, name, times.xdotool, 2)];
}
