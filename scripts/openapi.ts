// Writes openapi.yaml from the routes' schemas. With --check, it fails if the file is stale instead.
import { readFileSync, writeFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { buildApi } from '../apps/daemon/src/api.ts';
import type { DaemonParts } from '../apps/daemon/src/assemble.ts';

const file = new URL('../openapi.yaml', import.meta.url);

// No request is served, so none of the daemon's parts is used.
const app = await buildApi({} as DaemonParts, { token: '', host: '', allowedHosts: [], allowedOrigins: [] });
await app.ready();
const yaml = stringify(app.swagger(), { aliasDuplicateObjects: false, lineWidth: 0 });
const text = `# Generated from the route schemas by \`npm run openapi\`.\n${yaml}`;
await app.close();

if (!process.argv.includes('--check')) writeFileSync(file, text);
else if (readFileSync(file, 'utf8') !== text) {
  console.error('openapi.yaml is stale. Run: npm run openapi');
  process.exitCode = 1;
}
