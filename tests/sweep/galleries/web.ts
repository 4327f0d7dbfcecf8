// Pages of four component libraries, in two browsers with no debugging port.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { WebSocketServer } from 'ws';
import { firefoxProfile } from '../../support/apps.ts';
import { CHROMIUM_FLAGS, type TestDesktop } from '../../support/desktop.ts';
import { until } from '../../support/wait.ts';
import type { Control, Eye } from '../eyes/eye.ts';
import type { Gallery } from './gallery.ts';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const CACHE = join(HERE, '../../../node_modules/.cache/sweep');
const PACKAGES = [
  'bootstrap@5.3.3',
  '@shoelace-style/shoelace@2.20.1',
  'vue@3.5.13',
  'element-plus@2.9.1',
  'react@18.3.1',
  'react-dom@18.3.1',
  '@mui/material@5.16.7',
];
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

async function installLibraries() {
  if (existsSync(join(CACHE, 'package-lock.json'))) return;
  await promisify(execFile)('npm', [
    'install',
    '--prefix',
    CACHE,
    '--ignore-scripts',
    '--no-audit',
    '--legacy-peer-deps',
    ...PACKAGES,
  ]);
}

/** Serves the pages, their eye and the libraries. */
async function startServer() {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://gallery');
    const file = [join(HERE, 'pages'), join(HERE, '../eyes'), join(CACHE, 'node_modules')]
      .map((it) => join(it, pathname))
      .find(existsSync);
    const type = TYPES[extname(pathname)];
    if (file && type) response.writeHead(200, { 'content-type': type }).end(readFileSync(file));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    sockets: new WebSocketServer({ server }),
  };
}

/** The page knows its viewport, and a move of the pointer shows where that is on the screen. */
async function pageEye(desktop: TestDesktop, window: number, socket): Promise<Eye> {
  async function ask(question: string) {
    socket.send(question);
    const [answer] = await once(socket, 'message', { signal: AbortSignal.timeout(20_000) });
    return JSON.parse(answer);
  }
  let turn = 0;
  const { origin, scale } = await until('the place of the page', async () => {
    const box = await desktop.boxOf(window);
    const spot = { x: box.x + 12, y: box.y + box.height - 60 - (turn++ % 2) };
    await desktop.run(
      'xdotool',
      'mousemove',
      spot.x,
      spot.y,
      'sleep',
      0.5,
      'mousemove',
      spot.x + 1,
      spot.y,
      'sleep',
      0.3,
    );
    const { pointer, scale } = await ask('pointer');
    return pointer && { origin: { x: spot.x + 1 - pointer.x * scale, y: spot.y - pointer.y * scale }, scale };
  });
  const onScreen = ({ box, ...control }: Control): Control => ({
    ...control,
    box: box && {
      x: Math.round(origin.x + box.x * scale),
      y: Math.round(origin.y + box.y * scale),
      width: Math.round(box.width * scale),
      height: Math.round(box.height * scale),
    },
  });
  return {
    list: async () => (await ask('list')).map(onScreen),
    look: async (id) => onScreen(await ask(id)),
    close: () => socket.terminate(),
  };
}

const BROWSERS = {
  Chromium(desktop: TestDesktop, url: string) {
    const profile = mkdtempSync(join(desktop.env.TMPDIR, 'profile-'));
    desktop.launch('chromium', [...CHROMIUM_FLAGS, `--user-data-dir=${profile}`, url]);
  },
  Firefox(desktop: TestDesktop, url: string) {
    desktop.launch('firefox-esr', ['--profile', firefoxProfile(desktop, url), url], { GNOME_ACCESSIBILITY: '1' });
  },
};

let server: Awaited<ReturnType<typeof startServer>>;

const web = (browser: keyof typeof BROWSERS, library: string): Gallery => ({
  toolkit: browser,
  name: library,
  drawsPopups: true,
  async start(desktop, drift) {
    await installLibraries();
    server ??= await startServer();
    const connected = once(server.sockets, 'connection');
    BROWSERS[browser](desktop, `${server.url}/${library}.html${drift === 'restyled' ? '#restyled' : ''}`);
    await desktop.place(/^Gallery/, drift === 'scaled' ? [30, 30, 2000, 1320] : [30, 30, 1400, 1000]);
    return { title: /^Gallery/, eye: async (window) => pageEye(desktop, window, (await connected)[0]) };
  },
});

export const WEB_GALLERIES = (['Chromium', 'Firefox'] as const).flatMap((browser) =>
  ['bootstrap', 'shoelace', 'element-plus', 'mui'].map((library) => web(browser, library)),
);
