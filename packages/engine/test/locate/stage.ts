// A real desktop on which a test records targets, changes what is shown, and asks locators for them.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { CHROMIUM_FLAGS, startTestDesktop, until } from '../../../../tests/support/desktop.ts';
import { createPerson } from '../../../../tests/support/person.ts';
import { openDesktop } from '../../src/desktop/open.ts';
import { relativeTo } from '../../src/geometry.ts';
import { Progress } from '../../src/progress.ts';
import { changedBox } from '../../src/vision/diff.ts';
import { toPng } from '../../src/vision/images.ts';

export type RunContext = Awaited<ReturnType<typeof startStage>>;

export async function startStage(options = {}) {
  const machine = await startTestDesktop(options);
  const desktop = await openDesktop(machine.env);
  const { windows, screen } = desktop.display;
  const input = await desktop.display.openInput();
  const pages = new Map<string, string>();
  const server = createServer((request, response) => {
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' });
    response.end(pages.get(request.url) ?? '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  let shown = 0;

  async function front() {
    await windows.sync();
    return windows.active();
  }

  /** The front window's pixels, once they have stopped changing. */
  async function still() {
    let before = await screen.capture((await front()).box);
    let calm = 0;
    return until('the window to be painted', async () => {
      const now = await screen.capture((await front()).box);
      calm = changedBox(before, now) ? 0 : calm + 1;
      before = now;
      return calm >= 3 ? now : undefined;
    });
  }

  function setPage(body: string) {
    const title = `Page ${++shown}.`;
    const style = 'body { font: 16px sans-serif } input, button, select { font: inherit } td { padding: 4px 16px }';
    // The title is set once the page has been painted.
    const announce = `onload = () => requestAnimationFrame(() => setTimeout(() => { document.title = '${title}' }))`;
    pages.set('/', `<!doctype html><style>${style}</style><script>${announce}</script><body>${body}`);
    return new RegExp(`^${title}`);
  }

  return {
    machine,
    desktop,
    person: createPerson(machine, { pauseMs: 0, restMs: 0 }),
    pages,
    port,
    still,

    async openBrowser(body: string, flags = ['--remote-debugging-port=0']) {
      const profile = `--user-data-dir=${join(machine.home, `my profile ${shown}`)}`;
      const args = [...CHROMIUM_FLAGS, profile, ...flags, `http://127.0.0.1:${port}/`];
      await machine.open('chromium', args, setPage(body));
      await still();
    },

    async show(body: string) {
      const title = setPage(body);
      await machine.run('xdotool', 'key', 'F5');
      await machine.window(title);
      await still();
    },

    /** A target with the box and the pixels that a recording would have given it. */
    async record(target, { x, y, width, height }) {
      const box = { x, y, width, height };
      return {
        target: { ...target, box: relativeTo(box, (await front()).box) },
        image: await toPng(await screen.capture(box)),
      };
    },

    async look(locator, sought) {
      const window = await front();
      const popups = windows.all().filter(({ kind }) => kind === 'popup');
      const search = {
        desktop,
        window,
        popups,
        input,
        description: '',
        retargeted: false,
        confidence: 0.85,
        explain: true,
      };
      return locator.locate(new Progress(60_000), { ...search, ...sought });
    },

    async stop() {
      server.close().closeAllConnections();
      await input.close();
      await desktop.close();
      await machine.stop();
    },
  };
}
