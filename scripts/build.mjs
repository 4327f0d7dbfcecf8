// Bundles the workspaces into dist/. Every `NAME.entry.ts` becomes `dist/NAME.js`.
// The root's `dependencies` stay outside the bundle; all else, dbus-next included, goes in.
// The root package is the one that is published, so it holds every version, and the workspaces ask for "*".
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildClient } from './build-client.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const entryPoints = ['packages/engine/src', 'apps/daemon/src', 'apps/cli/src']
  .flatMap((dir) => readdirSync(dir, { recursive: true }).map((file) => join(dir, file)))
  .filter((file) => file.endsWith('.entry.ts'))
  .map((file) => ({ in: file, out: basename(file, '.entry.ts') }));

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints,
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: [...Object.keys(dependencies), 'usocket'],
  banner: {
    js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
await buildClient(Object.keys(dependencies));
cpSync('apps/daemon/migrations', 'dist/migrations', { recursive: true });
const forBrowsers = { outdir: 'dist/dashboard', bundle: true, minify: true, target: 'es2022', logLevel: 'warning' };
await build({
  ...forBrowsers,
  entryPoints: ['dashboard.tsx', 'report.tsx', 'index.html', 'icon.svg'].map((file) => `apps/dashboard/src/${file}`),
  loader: { '.html': 'copy', '.svg': 'copy' },
});
await build({ ...forBrowsers, entryPoints: ['apps/dashboard/src/editor/editor.ts'], format: 'esm' });
// It is not minified, so that people can read what they are asked to install.
await build({
  entryPoints: ['packages/gnome-extension/src/extension.ts'],
  outdir: 'dist/gnome-extension',
  bundle: true,
  format: 'esm',
  target: 'firefox128',
  external: ['gi://*', 'resource://*'],
  logLevel: 'warning',
});
cpSync('packages/gnome-extension/metadata.json', 'dist/gnome-extension/metadata.json');
