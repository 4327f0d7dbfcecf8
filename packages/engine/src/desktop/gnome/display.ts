// The port `Display` for GNOME on Wayland, through Reprise's extension in the Shell.
import { LastPress } from '../pointer-gestures.ts';
import type { Display, Windows } from '../ports/display.ts';
import { readDesktopSettings } from '../settings.ts';
import { Watches } from './capture/watch.ts';
import { CLOCK_OFFSET, connectToShell, type ShellConnection } from './connection.ts';
import { openInput } from './input/input.ts';
import { Pinger } from './ping.ts';
import { createScreen } from './screen.ts';
import { showSign } from './sign.ts';
import { WindowModel } from './window-model.ts';

const REMEMBERED_COPIES = 64;

function countCopies(shell: ShellConnection): Display['copies'] {
  let copies = 0;
  const times: number[] = [];
  shell.on('copied', ({ time }) => {
    copies++;
    if (times.push(time) > REMEMBERED_COPIES) times.shift();
  });
  return (before = Number.POSITIVE_INFINITY) => copies - times.filter((time) => time >= before).length;
}

function createWindows(shell: ShellConnection, model: WindowModel, { ping }: Pinger): Windows {
  const { all, get, active, since, at, sync, onChange } = model;
  return {
    ...{ all, get, active, since, at, sync, onChange, ping },
    activate: (id) => shell.call('activate', { id }),
    raise: (id) => shell.call('raise', { id }),
    move: (id, { x, y }) => shell.call('move', { id, to: { x: Math.round(x), y: Math.round(y) } }),
    maximize: (id) => shell.call('maximize', { id }),
    close: (id) => shell.call('close', { id }),
    async showDesktop() {
      const showing = all().filter(({ visible, kind }) => visible && (kind === 'normal' || kind === 'dialog'));
      await Promise.all(showing.map(({ id }) => shell.call('minimize', { id })));
    },
  };
}

/** Connects to the Shell that `env` names. Rejects with `desktop_unavailable`, and the cause. */
export async function openGnomeDisplay(env: NodeJS.ProcessEnv): Promise<Display> {
  const settings = readDesktopSettings(env);
  const { shell, greeting, state } = await connectToShell(env);
  const model = new WindowModel(shell, state);
  const pinger = new Pinger(model, { ...env, ...greeting.variables });
  const windows = createWindows(shell, model, pinger);
  const watches = new Watches(shell, env);
  const context = { shell, windows, settings, lastPress: new LastPress(), doubleClickMs: greeting.doubleClickMs };
  // The extension takes a blank screen for a locked one, and a run opens its input before it asks about the lock.
  const wake = () => shell.call('wakeUnlessLocked');
  const closed = shell.lost.then(() => pinger.close());

  return {
    capabilities: { ownPointer: false },
    windows,
    screen: createScreen(shell, model),
    lost: shell.lost,
    copies: countCopies(shell),
    clockOffset: async () => CLOCK_OFFSET,
    openInput: (options) => wake().then(() => openInput(context, options)),
    watchInput: (listener, { from = 'anyone' } = {}) => watches.input(listener, from),
    watchPerson: (listener) => wake().then(() => watches.person(listener)),
    showSign: (hotkeys) => showSign(shell, hotkeys),
    recorded: () => shell.call('isRecording'),
    async close() {
      await shell.close();
      await closed;
    },
  };
}
