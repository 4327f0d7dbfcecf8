// One desktop, daemon and web site for a file of tests, with no app open at the start of each.
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { CHROMIUM_FLAGS, startTestDesktop, type TestDesktop } from '../support/desktop.ts';
import { createPerson } from '../support/person.ts';
import { type Product, startProduct } from '../support/product.ts';
import { startSite } from '../support/site.ts';
import { until } from '../support/wait.ts';

export function useStage(options = {}) {
  const stage = {} as {
    desktop: TestDesktop;
    product: Product;
    person: ReturnType<typeof createPerson>;
    site: Awaited<ReturnType<typeof startSite>>;
  };
  beforeAll(async () => {
    stage.desktop = await startTestDesktop(options);
    stage.person = createPerson(stage.desktop);
    [stage.product, stage.site] = await Promise.all([startProduct(stage.desktop), startSite()]);
  });
  afterEach(async (context) => {
    if (process.env.SHOTS && context.task.result?.state === 'fail') {
      await stage.desktop.run(
        'import',
        '-window',
        'root',
        join(process.env.SHOTS, `${context.task.name.slice(0, 20)}.png`),
      );
    }
    await stage.desktop.closeApps();
    stage.site.posts.length = 0;
  });
  afterAll(async () => {
    stage.site?.close();
    await stage.product?.stop();
    await stage.desktop?.stop();
  });
  return stage;
}

export async function openChromium({ desktop, site, person }, title: string) {
  const profile = `--user-data-dir=${mkdtempSync(join(desktop.env.TMPDIR, 'profile-'))}`;
  await desktop.open(
    'chromium',
    [...CHROMIUM_FLAGS, profile, `${site.url}/`],
    new RegExp(`^${title}`),
    [60, 40, 1000, 700],
  );
  await person.see({ role: 'heading', name: title });
}

let visits = 0;

/** Has the open browser load another page in place of the first. */
export async function visit({ desktop, site, person }, page: string[]) {
  const mark = `Visit ${++visits}`;
  site.pages['/'] = [page[0], `${page[1]}<h2>${mark}</h2>`];
  await person.press('ctrl+l');
  await desktop.run('xdotool', 'type', '--delay', '2', `${site.url}/`);
  await person.press('Delete', 'Return');
  await person.see({ role: 'heading', name: mark });
  await desktop.window(new RegExp(`^${page[0]}`));
}

export function useZenity(stage: ReturnType<typeof useStage>) {
  const answer = () => stage.desktop.read('answer');
  return {
    async zenity(args: string) {
      await stage.desktop.closeApps();
      await stage.desktop.open('sh', ['-c', `zenity --title Ask ${args} > answer; echo $? >> answer`], /^Ask/);
      await stage.person.see({ focused: true });
    },
    answer: () => until('the answer', () => /\d\n$/.test(answer()) && answer()),
  };
}

const story = (run) => run.steps.map((it) => `${it.status} ${it.description} ${it.log.join(' / ')}`).join('\n');

export function expectPassed(run) {
  expect(run.error, story(run)).toBeNull();
  expect(run.status).toBe('passed');
}

export function expectFailed(run, code: string) {
  expect(run.error?.code, `${run.error?.message}\n${story(run)}`).toBe(code);
  expect(run.status).toBe('failed');
}

export const descriptions = (task) => task.steps.map((step) => step.description);

let tasks = 0;
export const handWritten = ({ product }, steps, params = {}) =>
  product.create({ name: `Task ${++tasks}`, params, steps });

/** The names of the daemon's files that hold the text. */
export function storedAnywhere({ product }, secret: string) {
  const files = readdirSync(product.home, { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
  return files
    .filter((it) => readFileSync(join(it.parentPath, it.name), 'latin1').includes(secret))
    .map((it) => it.name);
}
