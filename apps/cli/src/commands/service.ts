import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { homeOf } from '@reprise/daemon/config/environment';
import { readSchedules, writeSchedule } from '../systemd/schedules.ts';
import { systemctl, tryCommand } from '../systemd/systemctl.ts';
import { UNITS_FOLDER, writeUnits } from '../systemd/units.ts';
import { note, warn } from '../terminal/output.ts';

const [SESSION_UNIT, HEADLESS_UNIT] = ['reprise.service', 'reprise-headless.service'];

export function install({ headless, start }: { headless?: boolean; start: boolean }): void {
  const [unit, other] = headless ? [HEADLESS_UNIT, SESSION_UNIT] : [SESSION_UNIT, HEADLESS_UNIT];
  writeUnits();
  // A schedule with parameters has the paths of Node and Reprise too, and they may have moved.
  for (const schedule of readSchedules()) writeSchedule(schedule);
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
