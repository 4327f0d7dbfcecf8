// Writes openapi.yaml from the routes' schemas. With --check, it fails if the file is stale instead.
import { readFileSync, writeFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { buildApp } from '../apps/daemon/src/api.ts';
import type { Services } from '../apps/daemon/src/services.ts';

const file = new URL('../openapi.yaml', import.meta.url);

// No request is served, so no service is used.
const app = await buildApp({} as Services, { token: '', host: '', allowedHosts: [], allowedOrigins: [] });
await app.ready();
const yaml = stringify(app.swagger(), { aliasDuplicateObjects: false, lineWidth: 0 });
const text = `# Generated from the route schemas by \`npm run openapi\`.\n${yaml}`;
await app.close();

if (!process.argv.includes('--check')) writeFileSync(file, text);
else if (readFileSync(file, 'utf8') !== text) {
  console.error('openapi.yaml is stale. Run: npm run openapi');
  process.exitCode = 1;
}
