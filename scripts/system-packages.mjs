// Installs the packages of packages.txt that are missing, and says so first.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (command) => (process.env.PATH ?? '').split(delimiter).some((dir) => existsSync(join(dir, command)));

export const outputOf = (command, ...args) =>
  spawnSync(command, args, { encoding: 'utf8', maxBuffer: 2 ** 26, env: { ...process.env, LC_ALL: 'C' } }).stdout ?? '';

/** The packages of a group and of those above it, in the notation of packages.txt. */
export function packagesOf(group) {
  const text = readFileSync(new URL('packages.txt', import.meta.url), 'utf8').replace(/#.*/g, '');
  const groups = text.split('[').map((part) => part.split(']'));
  const last = groups.findIndex(([name]) => name === group);
  if (last < 0) throw new Error(`packages.txt has no group "${group}"`);
  return groups.slice(1, last + 1).flatMap(([, words]) => words.trim().split(/\s+/));
}

export function asRoot(...words) {
  const [command, ...args] = [
    ...(process.getuid() === 0 ? [] : ['sudo']),
    'env',
    'DEBIAN_FRONTEND=noninteractive',
    ...words,
  ];
  return spawnSync(command, args, { stdio: 'inherit' }).status === 0;
}

export function installSystemPackages(packages) {
  const needs = packages
    .map((word) => word.split('='))
    .map(([names, command]) => ({ names: names.split('|'), command }))
    .filter(({ command }) => !command || !onPath(command));
  const list = (some) => some.map(({ names }) => names[0]).join(' ');
  if (!onPath('apt-get')) {
    console.log(`This system has no apt-get. Make sure that it has what these Debian packages hold:\n  ${list(needs)}`);
    return;
  }
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is dpkg's own format
  const installed = new Set(outputOf('dpkg-query', '-W', '-f', '${Package} ${db:Status-Status}\n').split('\n'));
  const missing = needs.filter(({ names }) => !names.some((name) => installed.has(`${name} installed`)));
  if (!missing.length) return;

  console.log(`These system packages are missing, and will now be installed with apt-get:\n  ${list(missing)}`);
  if (!asRoot('apt-get', 'update', '-qq')) console.log('The package lists could not all be updated; going on.');
  const offered = (name) => /Candidate: \d/.test(outputOf('apt-cache', 'policy', name));
  const chosen = missing.map(({ names }) => names.find(offered) ?? names[0]);
  const install = ['apt-get', 'install', '-y', '-qq', '--no-install-recommends', ...chosen];
  if (!asRoot(...install, '-o', 'DPkg::Lock::Timeout=300')) {
    throw new Error(`They could not be installed. As root, run:\n  ${install.join(' ')}`);
  }
}
