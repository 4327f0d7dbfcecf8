import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { homeOf } from '@reprise/daemon/config/environment';
import { bundled } from '@reprise/engine/bundled';
import type { Task } from '@reprise/schema';
import { Client, taskPath } from '../connection.ts';
import { note, warn } from '../terminal/output.ts';

const [SESSION, HEADLESS] = ['reprise.service', 'reprise-headless.service'];
const TEMPLATES = bundled('../systemd');
const UNITS = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd/user');

const unitText = (text: string): string => `"${text.replace(/[\\"]/g, '\\$&').replaceAll('%', '%%')}"`;

/** Returns what went wrong, if anything did. */
function attempt(command: string, ...args: string[]): string | undefined {
  const { status, stderr, error } = spawnSync(command, args, { encoding: 'utf8' });
  return status === 0 ? undefined : (error?.message ?? stderr.trim());
}

function systemctl(...args: string[]): void {
  const fault = attempt('systemctl', '--user', ...args);
  if (fault !== undefined)
    throw new Error(`The units are in ${UNITS}, but \`systemctl --user ${args.join(' ')}\` failed: ${fault}`);
}

/** systemd has no shell's PATH, so the units name this very Node, this very script and this home. */
function writeUnits(): void {
  const command = [process.execPath, bundled('reprise.js')]
    .map((path) => unitText(path).replaceAll('$', '$$$$'))
    .join(' ');
  const home = `Environment=${unitText(`REPRISE_HOME=${homeOf(process.env)}`)}`;
  mkdirSync(UNITS, { recursive: true });
  for (const name of readdirSync(TEMPLATES)) {
    const unit = readFileSync(join(TEMPLATES, name), 'utf8');
    writeFileSync(
      join(UNITS, name),
      unit.replace('ExecStart=/usr/bin/env reprise', () => `${home}\nExecStart=${command}`),
    );
  }
}

export function install({ headless, start }: { headless?: boolean; start: boolean }): void {
  const [unit, other] = headless ? [HEADLESS, SESSION] : [SESSION, HEADLESS];
  writeUnits();
  if (!start) {
    note(`The units are in ${UNITS}. Start the daemon with: systemctl --user enable --now ${unit}`);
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
  const task = await new Client().get<Task>(taskPath(name));
  const instance = `reprise-task@${task.id}`;
  const [timer, folder] = [`${instance}.timer`, join(UNITS, `${instance}.timer.d`)];
  if (when === 'never') {
    if (start) systemctl('disable', '--now', timer);
    rmSync(folder, { recursive: true, force: true });
    return note(`"${task.name}" has no timer now.`);
  }
  const fault = attempt('systemd-analyze', 'calendar', '--', when);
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
  const names = existsSync(UNITS) ? readdirSync(UNITS, { recursive: true, encoding: 'utf8' }) : [];
  const ours = names.filter((name) => isOurs(name.replace(/^[^/]+\.wants\//, '')));
  const fault = attempt('systemctl', '--user', 'stop', 'reprise-task@*.timer', SESSION, HEADLESS);
  if (fault !== undefined && ours.length) warn(`The units could not be stopped: ${fault}`);
  for (const name of ours) rmSync(join(UNITS, name), { recursive: true, force: true });
  attempt('systemctl', '--user', 'daemon-reload');
  note(`No unit of Reprise is installed now. Tasks and runs are still in ${homeOf(process.env)}.`);
}
