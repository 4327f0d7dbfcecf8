// Makes docs/dashboard.png: it records a scripted person, replays the task, and photographs the run's page.
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { startBrowser } from '../tests/support/browser.ts';
import { startTestDesktop } from '../tests/support/desktop.ts';
import { saveNote } from '../tests/support/note.ts';
import { createProduct, TOKEN } from '../tests/support/product.ts';

const FILE = fileURLToPath(new URL('../docs/dashboard.png', import.meta.url));
const MOST_BYTES = 300_000;

const desktop = await startTestDesktop({ width: 900, height: 680 });
const product = await createProduct(desktop, { REPRISE_DESKTOP: 'office' });
const browser = await startBrowser();
try {
  await product.start();
  await desktop.open('mousepad', [], /Mousepad/);
  const task = await product.learn(() => saveNote(desktop, 'Call the dentist at nine'), {
    name: 'Save a note',
    params: { file: 'monday.txt' },
  });
  await desktop.closeApps();
  const run = await product.play(task, { params: { file: 'tuesday.txt' } });
  if (run.error) throw new Error(`The run did not pass: ${run.error.message}`);

  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, deviceScaleFactor: 1.5 });
  await page.goto(`${product.url}/#token=${TOKEN}`);
  await page.getByRole('link', { name: task.name }).click();
  await page.getByRole('button', { name: /Click the "Save As/ }).click();
  await page.locator('.mark').nth(1).waitFor();
  await page.getByRole('img', { name: 'The target as it was recorded' }).waitFor();
  const { size } = await sharp(await page.screenshot())
    .png({ palette: true, dither: 0 })
    .toFile(FILE);
  if (size > MOST_BYTES) throw new Error(`The picture has ${size} bytes, more than ${MOST_BYTES}`);
  console.log(`Wrote ${FILE}, ${Math.round(size / 1000)} KB`);
} finally {
  await browser.close();
  await product.stop();
  await desktop.closeApps();
  await desktop.stop();
}
