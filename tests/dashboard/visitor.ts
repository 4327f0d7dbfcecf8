// A person at the dashboard, and the checks that every screen has to pass.
import { join } from 'node:path';
import axe from 'axe-core';
import type { Browser } from 'playwright-core';
import { expect } from 'vitest';

const WIDE = { width: 1360, height: 860 };
const LOOKS = [
  ['phone', 'light', { width: 375, height: 740 }],
  ['dark', 'dark', WIDE],
  ['light', 'light', WIDE],
] as const;

export type Visitor = Awaited<ReturnType<typeof visit>>;

export async function visit(browser: Browser, url: string) {
  const page = await browser.newPage({ viewport: WIDE, reducedMotion: 'reduce' });
  page.setDefaultTimeout(40_000);
  const faults: string[] = [];
  const origins = new Set<string>();
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith('http') && origins.add(new URL(request.url()).origin));
  await page.goto(url);

  const button = (name: string) => page.getByRole('button', { name, exact: true });
  return {
    page,
    origins,
    button,
    press: (name: string) => button(name).click(),
    follow: (name: string | RegExp) => page.getByRole('link', { name, exact: true }).first().click(),
    see: (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    status: (text: string) =>
      page
        .getByRole('status')
        .getByText(text, { exact: true })
        .waitFor()
        .catch(async (cause) => {
          throw new Error(`The status is not ${text}:\n${await page.locator('main').innerText()}`, { cause });
        }),

    /** Replaces all that the editor holds. */
    async writeYaml(text: string) {
      await page.getByLabel('The task as YAML').press('Control+a');
      await page.keyboard.press('Backspace');
      await page.keyboard.insertText(text);
    },

    /** Resolves once the picture has been decoded. */
    async picture(name: string) {
      const image = page.getByRole('img', { name, exact: true }).first();
      await expect
        .poll(() => image.evaluate((it: HTMLImageElement) => it.naturalWidth), { timeout: 20_000 })
        .toBeTruthy();
      return image;
    },

    /** Checks the screen in each look. With SCREENSHOTS set to a folder, it leaves pictures of them there. */
    async inspect(name: string) {
      if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
      for (const [look, colorScheme, size] of LOOKS) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize(size);
        const only = look === 'dark' ? { runOnly: ['color-contrast'] } : {};
        const options = JSON.stringify({ ...only, preload: false, resultTypes: ['violations'] });
        const violations = await page.evaluate<axe.Result[]>(`axe.run(${options}).then((it) => it.violations)`);
        const serious = violations
          .filter(({ impact }) => impact === 'serious' || impact === 'critical')
          .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
        const { SCREENSHOTS } = process.env;
        if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}-${look}.png`), fullPage: true });
        const width = await page.evaluate('document.documentElement.scrollWidth');
        expect
          .soft({ serious, width, faults }, `${name}, ${look}`)
          .toEqual({ serious: [], width: size.width, faults: [] });
      }
    },
  };
}
