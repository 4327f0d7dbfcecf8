// Recording twenty events a second: a letter, a key, a click and a key, over and over, so that each is a frame.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { childOf, residentMb } from '../support/processes.ts';
import { median, type Row } from './measure.ts';

const EVENTS_A_SECOND = 20;

async function record({ desktop, product }, seconds: number) {
  await desktop.closeApps();
  const { box } = await desktop.open('mousepad', [], /^Untitled/, [100, 80, 900, 600]);
  const worker = childOf(product.pid, /worker/);
  const { id } = await product.must(201, 'POST', '/recordings');
  const memory: number[] = [];
  const began = performance.now();
  let sent = 0;
  for (let second = 0; second < seconds; second++) {
    const events = Array.from({ length: EVENTS_A_SECOND }, (_, i) => {
      const click = ['mousemove', box.x + 100 + ((sent + i) % 40) * 15, box.y + 300, 'click', '--delay', 0, 1];
      return i % 4 === 2 ? click : ['key', '--delay', 0, ['x', 'Home', '', 'End'][i % 4]];
    });
    const gap = Math.max(0, began + 1000 * (second + 1) - performance.now() - 40) / 1000 / EVENTS_A_SECOND;
    await desktop.run('xdotool', ...events.flatMap((event) => [...event, 'sleep', gap.toFixed(4)]));
    sent += events.length;
    memory.push(residentMb(worker));
  }
  const { frameCount } = await product.must(200, 'POST', `/recordings/${id}/stop`);
  const dir = join(product.home, 'recordings', id);
  const diskMb = readdirSync(dir).reduce((sum, name) => sum + statSync(join(dir, name)).size, 0) / 2 ** 20;
  return { sent, frameCount, mb: median(memory.slice(seconds / 2)), diskMb };
}

export async function recording(stage): Promise<Row[]> {
  const [short, long] = [await record(stage, 30), await record(stage, 300)];
  const tell = ({ sent, frameCount, mb, diskMb }) =>
    `${frameCount} frames of ${sent} events, ${diskMb.toFixed(0)} MB on disk, worker ${mb.toFixed(0)} MB`;
  const lost = short.sent - short.frameCount + long.sent - long.frameCount;
  const growth = long.mb / short.mb;
  const result = `${lost} lost, memory ${growth.toFixed(2)}×`;
  return [
    {
      work: 'Recording 20 events a second for 5 min',
      ours: tell(long),
      beside: `for 30 s: ${tell(short)}`,
      result,
      target: 'none lost, memory flat',
      met: lost === 0 && growth < 1.1,
    },
  ];
}
