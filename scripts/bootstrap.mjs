// Takes a fresh clone to a built product: system packages, npm's packages, the build. It needs nothing but Node.
// Usage: node scripts/bootstrap.mjs build|run|demo|test
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { installSystemPackages, packagesOf } from './system-packages.mjs';

const readJson = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined);

function run(command, ...args) {
  if (spawnSync(command, args, { stdio: 'inherit' }).status !== 0)
    throw new Error(`${command} ${args.join(' ')} failed`);
}

/** The locked versions and the workspaces' links are there, and SQLite's add-on was built for this Node. */
function modulesAreCurrent() {
  const { packages } = readJson('package-lock.json');
  const wanted = Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies });
  const isCurrent = (name) =>
    readJson(`node_modules/${name}/package.json`)?.version === packages[`node_modules/${name}`].version;
  const workspaceLinks = Object.keys(packages).filter((path) => packages[path].link);
  return (
    wanted.every(isCurrent) &&
    workspaceLinks.every((path) => existsSync(path)) &&
    spawnSync(process.execPath, ['-e', 'new (require("better-sqlite3"))(":memory:")']).status === 0
  );
}

try {
  process.chdir(fileURLToPath(new URL('..', import.meta.url)));
  if (process.platform !== 'linux') throw new Error('Reprise runs on Linux only');
  if (Number.parseInt(process.versions.node, 10) < 20)
    throw new Error(`Reprise needs Node 20 or later, not ${process.version}`);
  installSystemPackages(packagesOf(process.argv[2] ?? 'run'));
  if (!modulesAreCurrent()) {
    console.log('Running npm ci. Where SQLite has to be compiled, this takes about two minutes.');
    run('npm', 'ci', '--include=dev', '--no-audit', '--no-fund');
  }
  run(process.execPath, 'scripts/build.mjs');
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
