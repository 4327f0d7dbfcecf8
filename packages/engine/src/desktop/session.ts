// Finds the user's desktop from where its variables are not set: ssh, cron, a service, an MCP client.
import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { findShell } from './gnome/find-shell.ts';
import { connect } from './x11/server/connection.ts';

export interface Session {
  /** The given variables with the desktop's own. They include WAYLAND_DISPLAY only if the desktop is a Wayland one. */
  env: NodeJS.ProcessEnv;
  wayland: boolean;
  /** Where the display came from, in words. */
  source: string;
  /** Why Reprise cannot work on this Wayland desktop, and what to do about it. */
  obstacle?: string;
}

interface Candidate {
  name: string;
  pid: number;
  env: NodeJS.ProcessEnv;
}

const BORROWED =
  /^(DISPLAY|XAUTHORITY|DBUS_SESSION_BUS_ADDRESS|WAYLAND_DISPLAY|XDG_(RUNTIME_DIR|SESSION_TYPE|CURRENT_DESKTOP|(CONFIG|DATA)_DIRS)|XMODIFIERS|(GTK|QT)_IM_MODULE|LANG)$/;
/** These are started by the session itself, so their variables are the session's. */
const SESSION_PARTS =
  /^(.*-session.*|lxsession|xfwm4|xfce4-panel|gnome-shell|plasmashell|kwin.*|marco|cinnamon|openbox|fluxbox|icewm|i3|awesome)$/;

const numberOf = (display = '') => display.replace(/^unix:/, ':').replace(/\.\d+$/, '');
const isWayland = (env: NodeJS.ProcessEnv) => Boolean(env.WAYLAND_DISPLAY) || env.XDG_SESSION_TYPE === 'wayland';
const isVirtual = ({ env }: Candidate) => basename(env.XDG_RUNTIME_DIR ?? '').startsWith('reprise-desktop-');

/** This user's processes that are part of a local desktop, the likeliest first. One with another home is another's set-up. */
async function candidates(home: string | undefined): Promise<Candidate[]> {
  const found: Candidate[] = [];
  for (const pid of (await readdir('/proc').catch(() => [])).map(Number).filter(Boolean)) {
    try {
      if ((await stat(`/proc/${pid}`)).uid !== process.getuid?.()) continue;
      const variables = (await readFile(`/proc/${pid}/environ`, 'utf8')).split('\0');
      const env = Object.fromEntries(variables.map((it) => it.split(/=(.*)/s, 2)));
      if (!(numberOf(env.DISPLAY).startsWith(':') || isWayland(env)) || (home && env.HOME !== home)) continue;
      found.push({ name: (await readFile(`/proc/${pid}/comm`, 'utf8')).trim(), pid, env });
    } catch {
      // It has ended, or keeps its variables to itself.
    }
  }
  const rank = (it: Candidate) =>
    (isVirtual(it) ? 4 : 0) + (SESSION_PARTS.test(it.name) ? 0 : 2) + (it.env.DBUS_SESSION_BUS_ADDRESS ? 0 : 1);
  const number = (it: Candidate) => Number(numberOf(it.env.DISPLAY).slice(1));
  return found.sort((a, b) => rank(a) - rank(b) || number(a) - number(b) || b.pid - a.pid);
}

/** `undefined` when the display cannot be opened. */
async function probe(env: NodeJS.ProcessEnv): Promise<{ wayland: boolean } | undefined> {
  const connection = await connect(env).catch(() => undefined);
  try {
    return connection && { wayland: Boolean(await connection.extension('XWAYLAND')) };
  } finally {
    await connection?.close();
  }
}

function withUserBus(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const socket = env.XDG_RUNTIME_DIR && join(env.XDG_RUNTIME_DIR, 'bus');
  if (env.DBUS_SESSION_BUS_ADDRESS || !socket || !existsSync(socket)) return env;
  return { ...env, DBUS_SESSION_BUS_ADDRESS: `unix:path=${socket}` };
}

/** A Wayland session can only be GNOME's, through the extension. */
async function waylandSession(given: NodeJS.ProcessEnv, source: string): Promise<Session> {
  const env = withUserBus(given);
  const shell = await findShell(env);
  if (typeof shell === 'object') return { env: { ...env, DISPLAY: undefined, ...shell }, wayland: true, source };
  const cause = /gnome/i.test(env.XDG_CURRENT_DESKTOP ?? '')
    ? shell
    : 'Of the Wayland desktops, Reprise works only on GNOME';
  return { env, wayland: true, source, obstacle: `This is a Wayland session. ${cause}` };
}

function x11Session({ WAYLAND_DISPLAY: _, ...env }: NodeJS.ProcessEnv, source: string): Session {
  return { env: env.DISPLAY ? withUserBus(env) : env, wayland: false, source };
}

/**
 * A DISPLAY that is set is kept, unless ssh forwards it and the user has a desktop here. If it is a Wayland session's
 * Xwayland, that session is meant. With `virtual`, a virtual desktop of another Reprise process is taken where there
 * is no other.
 */
export async function detectSession(given: NodeJS.ProcessEnv, { virtual = false } = {}): Promise<Session> {
  const forwarded = Boolean(given.SSH_CONNECTION) && !numberOf(given.DISPLAY).startsWith(':');
  const chosen = forwarded ? '' : numberOf(given.DISPLAY);
  const direct = chosen ? await probe(given) : undefined;
  // A DISPLAY that is not the Shell's, such as an Xvfb that has yet to start, must not lead to the person's own desktop.
  const isMeant = ({ env }: Session) => !chosen || numberOf(env.DISPLAY) === chosen;
  // A login over ssh has a session bus too, which need not be the desktop's.
  const isComplete = given.DBUS_SESSION_BUS_ADDRESS && !given.SSH_CONNECTION;
  if (isComplete && direct && !direct.wayland) return x11Session(given, 'DISPLAY');
  if (isComplete && given.WAYLAND_DISPLAY && (direct || !chosen)) {
    const session = await waylandSession(given, 'WAYLAND_DISPLAY');
    // A service keeps the variables that it started with, which may be those of a session that has ended.
    if (isMeant(session) && (direct || !session.obstacle)) return session;
  }

  const tried = new Set<string>();
  let unusable: Session | undefined;
  for (const candidate of await candidates(given.HOME)) {
    const { DISPLAY, XAUTHORITY, XDG_RUNTIME_DIR, WAYLAND_DISPLAY } = candidate.env;
    // The Shell's own process has no DISPLAY, because it sets that only after it has started.
    const isChosen = numberOf(DISPLAY) === chosen || (!DISPLAY && (!direct || direct.wayland));
    if (chosen ? !isChosen : isVirtual(candidate) && !virtual) continue;
    const key = [DISPLAY, XAUTHORITY, XDG_RUNTIME_DIR, WAYLAND_DISPLAY].join();
    if (tried.has(key)) continue;
    tried.add(key);
    const borrowed = Object.entries(candidate.env).filter(([name]) => BORROWED.test(name));
    const env = { ...given, ...Object.fromEntries(borrowed), ...(given.LANG && { LANG: given.LANG }) };
    const source = `${candidate.name} (pid ${candidate.pid})`;
    const opened = DISPLAY ? await probe(env) : undefined;
    if (opened && !opened.wayland) return chosen ? x11Session(env, 'DISPLAY') : (unusable ?? x11Session(env, source));
    if (DISPLAY && !opened) continue;
    const session = await waylandSession(env, source);
    if (!isMeant(session)) continue;
    if (!session.obstacle) return session;
    // A process without a display that answers may be left over from a session that has ended.
    if (opened || SESSION_PARTS.test(candidate.name)) unusable ??= session;
  }
  if (unusable) return unusable;
  const source = given.DISPLAY ? 'DISPLAY' : 'none';
  if (!(chosen ? direct?.wayland : isWayland(given))) return x11Session(given, source);
  const session = await waylandSession(given, source);
  if (isMeant(session)) return session;
  return { env: given, wayland: true, source, obstacle: `DISPLAY ${chosen} is an Xwayland, but not GNOME Shell's own` };
}
