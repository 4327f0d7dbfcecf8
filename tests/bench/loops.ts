// Loops of 1,000 rounds, beside the same of 100, and a loop over a web table beside a Playwright script.
import { childOf, residentMb } from '../support/processes.ts';
import { startSite } from '../support/site.ts';
import { sleep, until } from '../support/wait.ts';
import { openBrowser } from './browser.ts';
import { ROUNDS, sideBySide, timed, timeRun, within } from './measure.ts';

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

const invoices = (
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

export async function tableLoop({ desktop, product }) {
  const site = await startSite();
  const approve = { action: 'click', target: { role: 'push button', name: 'Approve', near: '{{row.Number}}' } };
  const steps = [
    { action: 'window', app: 'chromium' },
    { action: 'read', target: { role: 'table' }, format: 'table', as: 'rows' },
    each([approve]),
  ];
  const task = await product.create({ name: 'Table', steps });
  site.pages['/'] = ['Invoices', ''];
  const { browser, page } = await openBrowser(desktop, site.url, /^Invoices/);
  const checked = (count: number, work: () => Promise<number>) => async () => {
    site.pages['/'] = ['Invoices', invoices(count)];
    await page.goto(site.url);
    await sleep(700);
    site.posts.length = 0;
    const ms = await work();
    await until('the last post', () => site.posts.length >= count);
    if (site.posts.map(({ number }) => number).join() !== numbers(count).join())
      throw new Error('Not every row was approved once');
    return ms;
  };
  const script = async () => {
    for (const number of await page.locator('td:first-child').allTextContents()) {
      const row = page.getByRole('row').filter({ has: page.getByText(number, { exact: true }) });
      await row.getByRole('button', { name: 'Approve' }).click();
      await page.getByText(`${number} was approved`).waitFor();
    }
  };
  try {
    const ours = () => timeRun(product, task);
    const times = await sideBySide(
      { ours: checked(100, ours), playwright: checked(100, () => timed(script)) },
      Math.min(ROUNDS, 3),
    );
    const many = [await checked(1000, ours)()];
    return [
      within('A loop over 100 rows of a web table', times.ours, 'Playwright', times.playwright, 2),
      within('The same over 1,000 rows', many, '100 rows', times.ours, 12),
    ];
  } finally {
    await browser.close();
    site.close();
  }
}
