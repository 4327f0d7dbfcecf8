// Finds the user's desktop from where its variables are not set: ssh, cron, a service, an MCP client.
import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { connect } from './x11/server/connection.ts';

export interface Session {
  /** With DISPLAY, XAUTHORITY and DBUS_SESSION_BUS_ADDRESS, where they were found. */
  env: NodeJS.ProcessEnv;
  wayland: boolean;
  /** Where the display came from, in words. */
  source: string;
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
const isVirtual = ({ env }: Candidate) => basename(env.XDG_RUNTIME_DIR ?? '').startsWith('reprise-desktop-');

/** This user's processes that have a local display, the likeliest first. One with another home is another's set-up. */
async function candidates(home: string | undefined): Promise<Candidate[]> {
  const found: Candidate[] = [];
  for (const pid of (await readdir('/proc').catch(() => [])).map(Number).filter(Boolean)) {
    try {
      if ((await stat(`/proc/${pid}`)).uid !== process.getuid?.()) continue;
      const variables = (await readFile(`/proc/${pid}/environ`, 'utf8')).split('\0');
      const env = Object.fromEntries(variables.map((it) => it.split(/=(.*)/s, 2)));
      if (!numberOf(env.DISPLAY).startsWith(':') || (home && env.HOME !== home)) continue;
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

/**
 * A DISPLAY that is set is kept, unless ssh forwards it and the user has a desktop here.
 * With `virtual`, a virtual desktop of another Reprise process is taken where there is no other.
 */
export async function detectSession(given: NodeJS.ProcessEnv, { virtual = false } = {}): Promise<Session> {
  const forwarded = Boolean(given.SSH_CONNECTION) && !numberOf(given.DISPLAY).startsWith(':');
  const chosen = forwarded ? '' : numberOf(given.DISPLAY);
  const direct = chosen ? await probe(given) : undefined;
  const session = (env: NodeJS.ProcessEnv, source: string, wayland = false): Session => ({
    env: env.DISPLAY ? withUserBus(env) : env,
    wayland: wayland || (env.XDG_SESSION_TYPE === 'wayland' && (!chosen || !direct)),
    source,
  });
  // A login over ssh has a session bus too, which need not be the desktop's.
  if (direct && given.DBUS_SESSION_BUS_ADDRESS && !given.SSH_CONNECTION)
    return session(given, 'DISPLAY', direct.wayland);

  const tried = new Set<string>();
  for (const candidate of await candidates(given.HOME)) {
    const { DISPLAY, XAUTHORITY } = candidate.env;
    if (chosen ? numberOf(DISPLAY) !== chosen : isVirtual(candidate) && !virtual) continue;
    if (tried.has(`${DISPLAY} ${XAUTHORITY}`)) continue;
    tried.add(`${DISPLAY} ${XAUTHORITY}`);
    const borrowed = Object.entries(candidate.env).filter(([name]) => BORROWED.test(name));
    const env = { ...given, ...Object.fromEntries(borrowed), ...(given.LANG && { LANG: given.LANG }) };
    const opened = await probe(env);
    if (opened) return session(env, chosen ? 'DISPLAY' : `${candidate.name} (pid ${candidate.pid})`, opened.wayland);
  }
  return session(given, given.DISPLAY ? 'DISPLAY' : 'none', direct?.wayland);
}
