import type { Box } from '@reprise/schema';
import type { CDPSession, Browser as Connection, Page as PlaywrightPage } from 'playwright-core';
import { contains, pointIn } from '../../geometry.ts';
import type { Progress } from '../../progress.ts';
import type { Browser, Page } from '../ports/browser.ts';
import type { WindowInfo } from '../ports/display.ts';
import { reportedArea } from '../surface.ts';
import { canJudge, findElements, othersLike } from './elements.ts';
import { debuggingAddress } from './port.ts';
import type { Tab } from './tab.ts';

const CONNECT_MS = 15_000;
const TAB_MS = 1500;
const RETRY_MS = 10_000;
/** In device-independent pixels. More than this round a page means a side panel or docked developer tools. */
const WIDEST = { border: 24, toolbars: 230 };

const factsOfPage = () => ({
  visible: document.visibilityState === 'visible',
  focused: document.hasFocus(),
  title: document.title.replace(/\s+/g, ' ').trim(),
  ratio: devicePixelRatio,
  pinched: (visualViewport?.scale ?? 1) !== 1,
  outer: { x: screenX, y: screenY, width: outerWidth, height: outerHeight },
  inner: { width: innerWidth, height: innerHeight },
});

async function connect(address: string): Promise<Connection> {
  const answer = await fetch(`http://${address}/json/version`, { signal: AbortSignal.timeout(CONNECT_MS) });
  const { webSocketDebuggerUrl } = (await answer.json()) as { webSocketDebuggerUrl: string };
  const { chromium } = await import('playwright-core');
  const endpoint = `ws://${address}${new URL(webSocketDebuggerUrl).pathname}`;
  // Playwright would otherwise change the browser's colours and downloads, and dismiss its dialogs.
  const browser = await chromium.connectOverCDP(endpoint, { noDefaults: true, timeout: CONNECT_MS });
  for (const context of browser.contexts()) context.on('dialog', () => {});
  return browser;
}

const scaled = ({ x, y, width, height }: Box, by: number): Box => ({
  x: x * by,
  y: y * by,
  width: width * by,
  height: height * by,
});

const fitsWindow = (page: Box, window: Box): boolean =>
  contains(window, pointIn(page)) &&
  (['x', 'y', 'width', 'height'] as const).every((it) => Math.abs(page[it] - window[it]) < 100);

/** The connections to browsers that have a debugging port: one for each, kept for as long as the browser lives. */
export class CdpBrowser implements Browser {
  private readonly connections = new Map<number, Promise<Connection | undefined>>();
  private readonly sessions = new WeakMap<PlaywrightPage, Promise<CDPSession>>();

  readonly canJudge = canJudge;

  async pageOf(progress: Progress, window: WindowInfo): Promise<Page | string> {
    const tab = await this.tabOf(progress, window);
    if (typeof tab === 'string') return tab;
    return { find: (target) => findElements(tab, target), othersLike: (target) => othersLike(tab, target) };
  }

  /** The tab, or why there is none to be had. */
  private async tabOf(progress: Progress, window: WindowInfo): Promise<Tab | string> {
    const browser = window.pid && (await progress.race(this.browserOf(window.pid)));
    if (!browser) return 'the window has no debugging port';
    const pages = browser.contexts().flatMap((context) => context.pages());
    const asking = pages.map(async (page) => {
      const shown = await progress.within(TAB_MS).race(this.shownIn(page, window).catch(() => undefined));
      return shown ?? Promise.reject();
    });
    // A sleeping tab may never answer, so the one with the focus does not wait for the others.
    const focused = await Promise.any(asking.map(async (it) => ((await it).focused ? it : Promise.reject()))).catch(
      () => {},
    );
    progress.check();
    const all = focused
      ? [focused]
      : (await Promise.allSettled(asking)).flatMap((it) => ('value' in it ? [it.value] : []));
    return all.length === 1 && all[0] ? all[0].tab : 'no page can be tied to the window';
  }

  /** Leaves the browsers running. */
  async close(): Promise<void> {
    const connections = [...this.connections.values()];
    this.connections.clear();
    await Promise.all(connections.map(async (connection) => (await connection)?.close()));
  }

  private async browserOf(pid: number): Promise<Connection | undefined> {
    const address = this.connections.has(pid) ? undefined : await debuggingAddress(pid);
    if (address && !this.connections.has(pid)) {
      const forget = () => this.connections.delete(pid);
      const connecting = connect(address).then(
        (browser) => browser.on('disconnected', forget),
        () => void setTimeout(forget, RETRY_MS).unref(),
      );
      this.connections.set(pid, connecting);
    }
    return this.connections.get(pid);
  }

  private async shownIn(
    page: PlaywrightPage,
    window: WindowInfo,
  ): Promise<{ tab: Tab | string; focused: boolean } | undefined> {
    const { visible, focused, title, ratio, pinched, outer, inner } = await page.evaluate(factsOfPage);
    if (!visible || !window.title.includes(title.slice(0, 100))) return undefined;
    const session = this.sessions.get(page) ?? page.context().newCDPSession(page);
    this.sessions.set(page, session);
    const zoom = (await (await session).send('Page.getLayoutMetrics')).cssVisualViewport.zoom ?? 1;
    const box = window.surface ? reportedArea(outer, window) : scaled(outer, ratio / zoom);
    if (!box || !fitsWindow(box, window.box)) return undefined;
    const scale = box.width / outer.width;
    const border = (outer.width - inner.width * zoom) / 2;
    const toolbars = outer.height - inner.height * zoom - border;
    if (pinched || border < -zoom || border > WIDEST.border || toolbars < -zoom || toolbars > WIDEST.toolbars) {
      return { focused, tab: 'where the page lies in the window cannot be told' };
    }
    return {
      focused,
      tab: { page, ratio: scale * zoom, origin: { x: box.x + border * scale, y: box.y + toolbars * scale } },
    };
  }
}
