// Runs the tests of tests/gnome against a headless GNOME Shell: this machine's if the extension supports its version,
// and otherwise that of a Debian 13 system, which is made once in the user's cache. Arguments are passed to vitest.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { asRoot, installSystemPackages, outputOf, packagesOf } from './system-packages.mjs';

/** No test reads these, and leaving them out shortens the set-up. */
const UNUSED_FOLDERS = ['doc', 'man', 'help', 'locale'];

const wordsIn = (file) => readFileSync(file, 'utf8').replace(/#.*/g, '').trim().split(/\s+/);

function hasSupportedShell() {
  const major = outputOf('gnome-shell', '--version').match(/\d+/)?.[0];
  return JSON.parse(readFileSync('packages/gnome-extension/metadata.json', 'utf8'))['shell-version'].includes(major);
}

/** This machine's mirror of Debian, and how apt reaches it. On another distribution mmdebstrap chooses the mirror. */
function aptOfThisMachine() {
  const mirrors = outputOf('apt-get', 'indextargets', '--format', '$(REPO_URI)', 'Origin: Debian', 'Label: Debian');
  const settings = outputOf('apt-config', 'dump').match(/^Acquire::(https?::|Check-).*$/gim) ?? [];
  return { mirror: mirrors.match(/^https?:\S+/m) ?? [], settings };
}

/** The folder of a Debian 13 system that has these packages. A changed list gives a new folder. */
function debianWith(packages) {
  const names = packages.map((word) => word.split(/[|=]/)[0]).join();
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'reprise');
  const folder = join(cache, `debian-13-${createHash('sha256').update(names).digest('hex').slice(0, 12)}`);
  if (existsSync(folder)) return folder;

  installSystemPackages(['mmdebstrap=mmdebstrap', 'debian-archive-keyring']);
  console.log(`Making a Debian 13 system with GNOME Shell in ${folder}. It takes a few minutes and 1.5 GB, once.`);
  mkdirSync(cache, { recursive: true });
  // The folder gets its name only when it is complete, so that an interrupted set-up is not taken for a finished one.
  const unfinished = `${folder}.unfinished`;
  const { mirror, settings } = aptOfThisMachine();
  const options = [
    '--variant=apt',
    ...['Acquire::Retries "5"', ...settings].map((setting) => `--aptopt=${setting}`),
    '--dpkgopt=force-unsafe-io',
    ...UNUSED_FOLDERS.map((name) => `--dpkgopt=path-exclude=/usr/share/${name}/*`),
    `--include=${names}`,
  ];
  const made =
    asRoot('rm', '-rf', '--one-file-system', unfinished) &&
    asRoot('mmdebstrap', ...options, 'trixie', unfinished, ...mirror) &&
    asRoot('mv', '-T', unfinished, folder);
  if (!made) throw new Error('The Debian 13 system could not be made, so the GNOME tests cannot run');
  return folder;
}

/** Runs Node with the programs of `system`, and with a network, /tmp and /run of its own. Returns its exit code. */
function runNodeIn(system, args) {
  const sandbox = [
    ...['usr', 'etc', 'var'].flatMap((name) => ['--ro-bind', join(system, name), `/${name}`]),
    ...['bin', 'sbin', 'lib', 'lib64'].flatMap((name) => ['--symlink', `usr/${name}`, `/${name}`]),
    ...['--proc', '/proc', '--dev', '/dev', '--ro-bind', '/sys', '/sys', '--perms', '1777', '--tmpfs', '/tmp'],
    // The Shell has a lock screen only where this folder says that systemd runs.
    ...['--dir', '/run/systemd/seats', '--perms', '1777', '--dir', '/tmp/.X11-unix'],
    // The checkout's own path may lie under /var or /usr, where no folder can be made for it.
    ...['--bind', process.cwd(), '/checkout', '--chdir', '/checkout'],
    ...['--ro-bind', realpathSync(process.execPath), '/opt/node/node'],
    ...['--clearenv', '--setenv', 'PATH', '/opt/node:/usr/bin:/usr/sbin', '--setenv', 'HOME', '/tmp'],
    ...['CI', 'TERM', 'NO_COLOR'].flatMap((name) => (process.env[name] ? ['--setenv', name, process.env[name]] : [])),
    ...(process.env.SHOTS ? ['--bind', process.env.SHOTS, '/shots', '--setenv', 'SHOTS', '/shots'] : []),
    ...['--unshare-net', '--unshare-pid', '--die-with-parent'],
  ];
  return spawnSync('bwrap', [...sandbox, 'node', ...args], { stdio: 'inherit' }).status ?? 1;
}

try {
  process.chdir(fileURLToPath(new URL('..', import.meta.url)));
  const compilers = packagesOf('build');
  const forDaemon = packagesOf('run').filter((word) => !compilers.includes(word));
  const packages = [...forDaemon, ...wordsIn('scripts/gnome-packages.txt')];
  const ownShell = hasSupportedShell();
  installSystemPackages(['bubblewrap=bwrap', ...(ownShell ? packages : [])]);
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--config', 'tests/gnome/vitest.config.mjs'];
  process.exitCode = runNodeIn(ownShell ? '/' : debianWith(packages), [...vitest, ...process.argv.slice(2)]);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
