// What the tests of the X11 layer share: a desktop, the display under test, and apps whose text can be read.
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { CHROMIUM_FLAGS, startTestDesktop, type TestDesktop, until } from '../../../../tests/support/desktop.ts';
import { createPerson } from '../../../../tests/support/person.ts';
import type { Display } from '../../src/desktop/ports/display.ts';
import { openDisplay } from '../../src/desktop/x11/display.ts';
import { Progress } from '../../src/progress.ts';

export { sleep, until } from '../../../../tests/support/desktop.ts';

export const soon = () => new Progress(60_000);
export const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

export interface RunContext {
  desktop: TestDesktop;
  display: Display;
  person: ReturnType<typeof createPerson>;
}

export function useStage(options = {}) {
  const stage = {} as RunContext;
  beforeAll(async () => {
    stage.desktop = await startTestDesktop(options);
    stage.display = await openDisplay(stage.desktop.env);
    stage.person = createPerson(stage.desktop, { pauseMs: 20, restMs: 0, keyMs: 5 });
  });
  afterEach(() => stage.desktop.closeApps());
  afterAll(async () => {
    await stage.display?.close();
    await stage.desktop?.stop();
  });
  return stage;
}

/** Physical keys by keycode: `38` taps, `+50` presses and `-50` releases. */
export const keys = ({ desktop }: RunContext, codes: string) =>
  desktop.run('/usr/bin/python3', fixture('keys.py'), ...codes.split(' '));

export async function setLayout(stage: RunContext, layout: string) {
  await keys(stage, '50');
  await stage.desktop.run('setxkbmap', '-option', '', ...layout.split(' '));
}

export const keyboardState = async ({ desktop }: RunContext) =>
  [(await desktop.run('xset', 'q')).match(/LED mask: +\w+/), await desktop.run('xmodmap', '-pke')].join('\n');

const BOX: [number, number, number, number] = [40, 40, 700, 500];

async function textApp({ desktop }: RunContext, command: string, args: string[], title: RegExp, read: () => unknown) {
  const window = await desktop.open(command, args, title, BOX);
  const holds = async (text: string) => {
    await until('the text', async () => (await read()) === text, 15_000).catch(() => {});
    expect(await read()).toBe(text);
  };
  return { ...window, read, holds };
}

async function browser(stage: RunContext, command: string, args: string[]) {
  let latest = { n: 0, text: '' };
  const page = `<meta charset=utf-8><title>Loading</title><textarea autofocus rows=20 cols=60></textarea><script>
    let n = 0; const area = document.querySelector('textarea');
    area.oninput = () => { clearTimeout(area.timer); area.timer = setTimeout(() => fetch('/', {method: 'POST', body: JSON.stringify({n: ++n, text: area.value})}), 30); };
    setInterval(() => { if (document.hasFocus() && document.activeElement === area) document.title = 'Ready'; }, 50);</script>`;
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    if (body && JSON.parse(body).n > latest.n) latest = JSON.parse(body);
    response.setHeader('content-type', 'text/html').end(page);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening).unref());
  return textApp(stage, command, [...args, `http://127.0.0.1:${server.address().port}/`], /^Ready/, () => latest.text);
}

const shown = (stage: RunContext) => async () => (await stage.person.see({ role: 'text', focused: true })).text;

export const apps = {
  gtk: (stage: RunContext) => textApp(stage, 'mousepad', ['--disable-server'], /Mousepad/, shown(stage)),
  qt: (stage: RunContext) => textApp(stage, 'featherpad', ['--standalone'], /Untitled/, shown(stage)),
  tk: (stage: RunContext) => textApp(stage, 'wish', [fixture('pad.tcl')], /^Pad$/, () => stage.desktop.read('tk.txt')),
  xterm: (stage: RunContext) =>
    textApp(stage, 'xterm', ['-T', 'Term', '-e', 'sh', '-c', 'stty -icanon; cat > xterm.txt'], /^Term$/, () =>
      stage.desktop.read('xterm.txt'),
    ),
  chromium: (stage: RunContext) => browser(stage, 'chromium', CHROMIUM_FLAGS),
  firefox(stage: RunContext) {
    const preferences = {
      'browser.aboutwelcome.enabled': false,
      'browser.preonboarding.enabled': false,
      'termsofuse.bypassNotification': true,
      'datareporting.policy.dataSubmissionEnabled': false,
      'browser.startup.homepage_override.mstone': 'ignore',
      'network.dns.disabled': true,
      'network.proxy.type': 0,
    };
    const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
    stage.desktop.write('firefox/user.js', lines.join('\n'));
    return browser(stage, 'firefox-esr', ['--profile', `${stage.desktop.home}/firefox`]);
  },
};

/** What was seen, with text as it is and all else in angle brackets. */
export async function watched({ display }: RunContext, act, options = {}) {
  let seen = '';
  const watch = await display.watchInput((event) => {
    if (event.type === 'text') seen += event.text;
    if (event.type === 'key') seen += `<${event.keys}>`;
    if (event.type === 'wheel') seen += `<wheel ${event.direction}>`;
    if (event.type === 'button' && event.down) {
      seen += `<${[...event.modifiers, event.button].join('+')} ${event.point.x},${event.point.y}>`;
    }
  }, options);
  try {
    await act(() => seen);
  } finally {
    await watch.close();
  }
  return seen;
}
