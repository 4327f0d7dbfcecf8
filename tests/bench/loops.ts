// Loops of 1,000 rounds, beside the same of 100.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { CHROMIUM_FLAGS } from '../support/desktop.ts';
import { childOf, residentMb } from '../support/processes.ts';
import { startSite } from '../support/site.ts';
import { sideBySide, timeRun, within } from './measure.ts';

const each = (steps: object[]) => ({
  action: 'each',
  in: 'rows',
  as: 'row',
  steps: [...steps, { action: 'set', as: 'done', append: '{{row.Number}}' }],
});
const numbers = (count: number) => Array.from({ length: count }, (_, i) => `INV-${i + 1}`);

export async function loops({ desktop, product }) {
  const steps = [
    { action: 'read', file: '{{file}}', format: 'table', as: 'rows' },
    each([{ action: 'script', run: 'echo "$1"', args: ['{{row.Number}}'] }]),
  ];
  const task = await product.create({ name: 'Rounds', params: { file: {} }, steps });
  const worker = childOf(product.pid, /worker\.js/);
  const peaks = { 100: 0, 1000: 0 };
  const rounds = (count: number) => async () => {
    const file = desktop.write(`${count}.csv`, ['Number', ...numbers(count)].join('\n'));
    const sampler = setInterval(() => {
      peaks[count] = Math.max(peaks[count], residentMb(product.pid) + residentMb(worker));
    }, 50);
    return timeRun(product, task, { params: { file } }).finally(() => clearInterval(sampler));
  };
  const times = { ...(await sideBySide({ few: rounds(100) }, 3)), ...(await sideBySide({ many: rounds(1000) }, 3)) };
  const row = within('A loop of 1,000 scripts', times.many, '100 of them', times.few, 12);
  return [
    { ...row, ours: `${row.ours}, ${peaks[1000].toFixed(0)} MB`, beside: `${row.beside}, ${peaks[100].toFixed(0)} MB` },
  ];
}

const page = (
  count: number,
) => `<p id="said" style="position:fixed;top:40px;left:500px;font-size:40px">Ready</p><table><tr><th>Number<th>Action
  ${numbers(count)
    .map((it) => `<tr><td>${it}<td><button onclick="approve('${it}')">Approve</button>`)
    .join('')}</table>
  <script>function approve(number) {
    said.textContent = number + ' was approved';
    said.style.color = said.style.color === 'red' ? 'blue' : 'red';
    fetch('/', { method: 'POST', body: 'number=' + number });
  }</script>`;

export async function tableLoop({ desktop, product, person }) {
  const site = await startSite();
  const approve = { action: 'click', target: { role: 'push button', name: 'Approve', near: '{{row.Number}}' } };
  const steps = [
    { action: 'window', app: 'chromium' },
    { action: 'read', target: { role: 'table' }, format: 'table', as: 'rows' },
    each([approve]),
  ];
  const task = await product.create({ name: 'Table', steps });
  async function rounds(count: number) {
    site.pages['/'] = ['Invoices', page(count)];
    site.posts.length = 0;
    const profile = `--user-data-dir=${mkdtempSync(join(desktop.env.TMPDIR, 'profile-'))}`;
    await desktop.open('chromium', [...CHROMIUM_FLAGS, profile, site.url], /^Invoices/, [60, 40, 1000, 700]);
    const ms = await timeRun(product, task);
    await person.moveTo({ x: 5, y: 5 });
    if (site.posts.map(({ number }) => number).join() !== numbers(count).join())
      throw new Error('Not every row was approved once');
    await desktop.closeApps();
    return [ms];
  }
  const [few, many] = [await rounds(100), await rounds(1000)];
  site.close();
  return [within('A click in each of 1,000 rows of a web table', many, '100 rows', few, 12)];
}
