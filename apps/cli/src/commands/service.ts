import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { homeOf } from '@reprise/daemon/config/environment';
import { bundled } from '@reprise/engine/bundled';
import { connect } from '../connection.ts';
import { note, warn } from '../terminal/output.ts';

const [SESSION_UNIT, HEADLESS_UNIT] = ['reprise.service', 'reprise-headless.service'];
const TEMPLATES_FOLDER = bundled('../systemd');
const UNITS_FOLDER = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd/user');

/** One quoted word of a unit file, in which systemd would otherwise expand `%`. */
const quoteForUnit = (text: string): string => `"${text.replace(/[\\"]/g, '\\$&').replaceAll('%', '%%')}"`;

/** Runs a command, and returns its error message if it failed. */
function tryCommand(command: string, ...args: string[]): string | undefined {
  const { status, stderr, error } = spawnSync(command, args, { encoding: 'utf8' });
  return status === 0 ? undefined : (error?.message ?? stderr.trim());
}

function systemctl(...args: string[]): void {
  const fault = tryCommand('systemctl', '--user', ...args);
  if (fault !== undefined)
    throw new Error(`The units are in ${UNITS_FOLDER}, but \`systemctl --user ${args.join(' ')}\` failed: ${fault}`);
}

/**
 * systemd does not have the shell's PATH or variables, so the units get the full paths of Node, Reprise and its home.
 */
function writeUnits(): void {
  const command = [process.execPath, bundled('reprise.js')]
    .map((path) => quoteForUnit(path).replaceAll('$', '$$$$'))
    .join(' ');
  const home = `Environment=${quoteForUnit(`REPRISE_HOME=${homeOf(process.env)}`)}`;
  mkdirSync(UNITS_FOLDER, { recursive: true });
  for (const name of readdirSync(TEMPLATES_FOLDER)) {
    const unit = readFileSync(join(TEMPLATES_FOLDER, name), 'utf8');
    writeFileSync(
      join(UNITS_FOLDER, name),
      unit.replace('ExecStart=/usr/bin/env reprise', () => `${home}\nExecStart=${command}`),
    );
  }
}

export function install({ headless, start }: { headless?: boolean; start: boolean }): void {
  const [unit, other] = headless ? [HEADLESS_UNIT, SESSION_UNIT] : [SESSION_UNIT, HEADLESS_UNIT];
  writeUnits();
  if (!start) {
    note(`The units are in ${UNITS_FOLDER}. Start the daemon with: systemctl --user enable --now ${unit}`);
    return;
  }
  systemctl('daemon-reload');
  systemctl('disable', '--now', other);
  systemctl('enable', unit);
  systemctl('restart', unit);
  note(`${unit} is running. Its log: journalctl --user -u ${unit}`);
  if (headless) note('To keep it running while you are logged out: loginctl enable-linger');
}

export async function schedule(name: string, when: string, { start }: { start: boolean }): Promise<void> {
  const task = await connect().client.tasks.get(name);
  const instance = `reprise-task@${task.id}`;
  const [timer, folder] = [`${instance}.timer`, join(UNITS_FOLDER, `${instance}.timer.d`)];
  if (when === 'never') {
    if (start) systemctl('disable', '--now', timer);
    rmSync(folder, { recursive: true, force: true });
    return note(`"${task.name}" has no timer now.`);
  }
  const fault = tryCommand('systemd-analyze', 'calendar', '--', when);
  if (fault !== undefined || when.includes('\n')) throw new Error(`"${when}" is no calendar time: ${fault ?? ''}`);
  writeUnits();
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'schedule.conf'), `[Timer]\nOnCalendar=\nOnCalendar=${when}\n`);
  const required = Object.entries(task.params ?? {}).flatMap(([key, param]) =>
    param.default === undefined ? [key] : [],
  );
  if (required.length)
    warn(`It needs ${required.join(', ')}: set REPRISE_PARAM_NAME with \`systemctl --user edit ${instance}.service\``);
  if (!start) return note(`Start the timer with: systemctl --user enable --now ${timer}`);
  systemctl('daemon-reload');
  systemctl('enable', timer);
  systemctl('restart', timer);
  note(`"${task.name}" runs at ${when}. Its log: journalctl --user -u ${instance}.service`);
}

export function uninstall(): void {
  const isOurs = (name: string) => /^reprise(\.service|-headless\.service|-task@)/.test(name);
  const names = existsSync(UNITS_FOLDER) ? readdirSync(UNITS_FOLDER, { recursive: true, encoding: 'utf8' }) : [];
  const ours = names.filter((name) => isOurs(name.replace(/^[^/]+\.wants\//, '')));
  const fault = tryCommand('systemctl', '--user', 'stop', 'reprise-task@*.timer', SESSION_UNIT, HEADLESS_UNIT);
  if (fault !== undefined && ours.length) warn(`The units could not be stopped: ${fault}`);
  for (const name of ours) rmSync(join(UNITS_FOLDER, name), { recursive: true, force: true });
  tryCommand('systemctl', '--user', 'daemon-reload');
  note(`No unit of Reprise is installed now. Tasks and runs are still in ${homeOf(process.env)}.`);
}
