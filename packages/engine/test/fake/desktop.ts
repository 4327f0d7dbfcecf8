// A desktop in memory, behind the same ports as a real one.

import { createHash } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { type Box, keysMean, normalizeKeys, type Point } from '@reprise/schema';
import type { Desktop } from '../../src/desktop/ports/desktop.ts';
import type { Display, Input, WindowInfo } from '../../src/desktop/ports/display.ts';
import { Failure } from '../../src/failure.ts';
import { contains, grow, intersect } from '../../src/geometry.ts';
import { ABSENT, type Observation } from '../../src/observation.ts';
import { FakeClock } from './clock.ts';
import { fakeTree } from './tree.ts';
import { descendants, type Widget } from './widgets.ts';
import { FakeWindow } from './window.ts';

const SCREEN = { x: 0, y: 0, width: 640, height: 480 };

export class FakeDesktop implements Desktop {
  readonly clock = new FakeClock();
  readonly lost = new Promise<void>(() => {});
  /** The topmost first. */
  readonly open: FakeWindow[] = [];
  /** Every input that reached an app: `click`, typed text or a chord. */
  readonly received: { input: string; widget?: Widget }[] = [];
  /** What starting each app does. */
  readonly installed: Record<string, () => void> = {};
  lock: Observation<string> = ABSENT;
  #pointer: Point = { x: 0, y: 0 };
  readonly #launches: { pid: number; pids: number[] }[] = [];
  #windowIds = 0;
  #activeSince = 0;
  readonly #events = new EventEmitter().setMaxListeners(0);

  constructor(readonly env: NodeJS.ProcessEnv = {}) {}

  /** Opens a window in front. One with an `owner` is its modal dialog, unless `kind` says otherwise. */
  show(title: string, widgets: Widget[], { owner, ...given }: Partial<WindowInfo> & { owner?: FakeWindow } = {}) {
    const id = ++this.#windowIds;
    const box = given.box ?? (owner ? { x: 200, y: 200, width: 240, height: 120 } : grow(SCREEN, -10));
    const own = { kind: 'normal', class: 'App', pid: 100 + id, modal: false } as const;
    const owned = owner && {
      kind: 'dialog',
      class: owner.info.class,
      pid: owner.info.pid,
      transientFor: owner.info.id,
      modal: true,
    };
    const info = { id, title, instance: 'app', visible: true, box, frame: box, ...own, ...owned, ...given };
    const window = new FakeWindow(this, info, widgets);
    this.open.unshift(window);
    this.#activeSince = this.clock.now();
    for (const it of this.open) if (it.info.pid === info.pid) it.repaint();
    return window;
  }

  changed(box: Box) {
    this.#events.emit('windows');
    this.#events.emit('damage', box);
  }

  focusMoved({ id }: Widget) {
    this.#events.emit('tree', { elementId: id, gained: true });
  }

  #on = (name: string) => (listener) => {
    this.#events.on(name, listener);
    return () => void this.#events.off(name, listener);
  };

  #byId = (id: number) => this.open.find(({ info }) => info.id === id);
  #at = (point: Point) => this.open.find(({ info }) => info.visible && contains(info.box, point));
  #active = () => this.open.find(({ info }) => info.visible && info.kind !== 'popup');

  #raise = async (id: number) => {
    const family = this.open.filter(({ info }) => info.id === id || info.transientFor === id);
    if (family[0] === this.open[0]) return;
    this.open.splice(0, this.open.length, ...family, ...this.open.filter((it) => !family.includes(it)));
    this.#activeSince = this.clock.now();
    this.changed(SCREEN);
  };

  /** Each widget is a patch whose colour depends on all that it shows. */
  #capture = async (wanted = SCREEN) => {
    const box = intersect(wanted, SCREEN);
    const words = new Uint32Array(box.width * box.height);
    const paint = (area: Box, content: unknown) => {
      const part = intersect(area, box);
      const colour = createHash('md5').update(JSON.stringify(content)).digest().readUIntLE(0, 3);
      for (let y = 0; part && y < part.height; y++) {
        const start = (part.y + y - box.y) * box.width + part.x - box.x;
        words.fill(colour, start, start + part.width);
      }
    };
    for (const { info, root } of this.open.toReversed()) {
      paint(info.box, info.kind);
      for (const it of descendants(root).filter(({ children }) => !children.length))
        paint(grow(it.box, -2), [it.name, it.text, Boolean(it.is.checked), Boolean(it.is.selected)]);
    }
    return { box, data: Buffer.from(words.buffer) };
  };

  /** The keyboard and mouse. Those of the person are heard by `watchInput`. */
  #devices(person: boolean): Input {
    const tell = (event) =>
      person && this.#events.emit('input', { time: this.clock.now(), point: this.#pointer, modifiers: [], ...event });
    const move = async (to: Point) => {
      this.#pointer = to;
      tell({ type: 'motion' });
    };
    const unsupported = async () => {
      throw new Error('The fake desktop has no such input');
    };
    return {
      pointer: 'shared',
      position: async () => this.#pointer,
      focused: async () => this.#active()?.info,
      focus: this.#raise,
      move,
      click: async (progress, at, { button = 'left' } = {}) => {
        await move(at);
        for (const down of [true, false]) tell({ type: 'button', button, down });
        await progress.sleep(1);
        const window = this.#at(at);
        if (window && window.info.kind !== 'popup') await this.#raise(window.info.id);
        this.#at(at)?.click(at);
      },
      press: async (progress, keys, { count = 1, guard }) => {
        for (let i = 0; i < count; i++) {
          await guard?.();
          tell({ type: 'key', keys });
          await progress.sleep(1);
          this.#active()?.key(normalizeKeys(keys));
        }
      },
      type: async (progress, text, { guard }) => {
        await guard?.();
        tell({ type: 'text', text });
        await progress.sleep(1);
        this.#active()?.type(text);
      },
      button: unsupported,
      drag: unsupported,
      scroll: async (at, direction, notches) => this.#at(at)?.onWheel(direction, notches, at),
      landMarker: async () => {},
      close: async () => {},
    };
  }

  readonly person = this.#devices(true);

  readonly display: Display = {
    capabilities: { ownPointer: false },
    lost: this.lost,
    windows: {
      all: () => this.open.map(({ info }) => info),
      get: (id) => this.#byId(id)?.info,
      active: () => this.#active()?.info,
      since: () => ({ asOf: this.clock.now(), activeSince: this.#activeSince }),
      at: (point) => this.#at(point)?.info,
      sync: async () => {},
      onChange: this.#on('windows'),
      activate: this.#raise,
      raise: this.#raise,
      move: async (id, to) => this.#byId(id).repaint({ box: { ...this.#byId(id).info.box, ...to } }),
      maximize: async (id) => this.#byId(id).repaint({ box: SCREEN }),
      close: async (id) => this.#byId(id)?.onCloseRequest(),
      showDesktop: async () => {},
      ping: async (progress, id) => {
        while (this.#byId(id)?.frozen && !progress.expired) await progress.sleep(100);
        return this.#byId(id)?.frozen ? 'silent' : 'answered';
      },
    },
    screen: {
      box: () => SCREEN,
      monitors: async () => [SCREEN],
      capture: this.#capture,
      onDamage: this.#on('damage'),
      lockedBy: async () => this.lock,
    },
    copies: () => 0,
    clockOffset: async () => 0,
    openInput: async ({ pointer = 'shared' } = {}) => {
      if (pointer === 'own') throw new Failure('pointer_unavailable', 'The fake desktop has one pointer');
      return this.#devices(false);
    },
    watchInput: async (listener) => {
      const stop = this.#on('input')(listener);
      return { close: async () => stop() };
    },
    watchPerson: (listener) =>
      this.display.watchInput((event) => {
        if (event.type === 'button' ? event.down : event.type !== 'motion')
          listener({ stopKey: event.type === 'key' && keysMean(event.keys, 'stopsRun') });
      }),
    recorded: async () => false,
    close: async () => {},
  };

  readonly accessibility = {
    available: async () => true,
    enable: async () => {},
    look: async (progress, { id }) => (this.#byId(id)?.showsTree ? fakeTree(progress, this.#byId(id)) : undefined),
    sees: async ({ id }) => this.#byId(id)?.showsTree === true,
    onChange: this.#on('tree'),
  };

  readonly browser = { canJudge: () => true, pageOf: async () => 'the window has no debugging port' };

  readonly apps = {
    launch: async ({ app }) => {
      if (!this.installed[app]) throw new Failure('app_not_started', `"${app}" is not installed`);
      const launch = { pid: this.#launches.length + 1, pids: [] };
      this.#launches.push(launch);
      this.clock.after(300, () => {
        const before = [...this.open];
        this.installed[app]();
        launch.pids = this.open.filter((it) => !before.includes(it)).map(({ info }) => info.pid);
      });
      return { pid: launch.pid, exitCode: null, signalCode: null, errorOutput: () => '' };
    },
    familyOf: (leader) => ({
      includes: (pid) => this.#launches[leader - 1]?.pids.includes(pid) === true,
      end: (pid) => this.open.find(({ info }) => info.pid === pid)?.crash(),
    }),
    commandOf: (window) => ({ command: [window.class.toLowerCase()] }),
    matcherFor: (app) => (window) => window.class.toLowerCase() === app,
    terminalSessions: () => [],
    terminalMode: async () => ({ echoes: true, readsLines: true }),
  };

  async close() {}
}
