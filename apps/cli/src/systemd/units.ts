// Reprise's user units. systemd does not have the shell's PATH or variables, so they get the full paths of Node,
// Reprise and its home.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { homeOf } from '@reprise/daemon/config/environment';
import { bundled } from '@reprise/engine/bundled';
import { quoteCommand, quoteValue } from './words.ts';

const TEMPLATES_FOLDER = bundled('../systemd');
export const UNITS_FOLDER = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd/user');

export const execStart = (...args: string[]): string =>
  `ExecStart=${quoteCommand([process.execPath, bundled('reprise.js'), ...args])}`;

export function writeUnits(): void {
  const home = `Environment=${quoteValue(`REPRISE_HOME=${homeOf(process.env)}`)}`;
  mkdirSync(UNITS_FOLDER, { recursive: true });
  for (const name of readdirSync(TEMPLATES_FOLDER)) {
    const unit = readFileSync(join(TEMPLATES_FOLDER, name), 'utf8');
    writeFileSync(
      join(UNITS_FOLDER, name),
      unit.replace('ExecStart=/usr/bin/env reprise', () => `${home}\n${execStart()}`),
    );
  }
}
