// Builds `reprise/client` into dist/client: a bundle for Node, one for browsers, and the type declarations of both.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { build } from 'esbuild';

const TYPES = 'dist/client/types';

/** The workspaces are not published, so an import of the schema becomes a path. Declarations import `.js` files. */
function resolvable(specifier, file) {
  const schema = /^@reprise\/schema(?:\/(.+))?$/.exec(specifier);
  if (!schema) return specifier.replace(/\.ts$/, '.js');
  return `./${relative(dirname(file), join(TYPES, 'schema/src', `${schema[1] ?? 'index'}.js`))}`;
}

function buildDeclarations() {
  const typescript = dirname(createRequire(import.meta.url).resolve('typescript/package.json'));
  execFileSync(process.execPath, [join(typescript, 'bin/tsc'), '-p', 'packages/client'], { stdio: 'inherit' });
  for (const name of readdirSync(TYPES, { recursive: true }).filter((it) => it.endsWith('.d.ts'))) {
    const file = join(TYPES, name);
    const text = readFileSync(file, 'utf8').replace(
      /(?<=(?:from |import\()['"])(?:\.|@reprise\/)[^'"]+/g,
      (specifier) => resolvable(specifier, file),
    );
    writeFileSync(file, text);
  }
}

export async function buildClient(external) {
  for (const platform of ['node', 'browser']) {
    await build({
      entryPoints: [`packages/client/src/published-${platform}.ts`],
      outfile: `dist/client/${platform}.js`,
      bundle: true,
      format: 'esm',
      platform,
      target: 'es2022',
      external,
      logLevel: 'warning',
    });
  }
  buildDeclarations();
}
