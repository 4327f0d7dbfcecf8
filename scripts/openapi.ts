// Writes openapi.yaml from the routes' schemas, and task.schema.json. With --check, it fails if one is stale instead.
import { readFileSync, writeFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { buildApi } from '../apps/daemon/src/api.ts';
import type { DaemonParts } from '../apps/daemon/src/assemble.ts';
import { taskJsonSchema } from '../apps/daemon/src/features/tasks/json-schema.ts';

// No request is served, so none of the daemon's parts is used.
const app = await buildApi({} as DaemonParts, { token: '', host: '', allowedHosts: [], allowedOrigins: [] });
await app.ready();
const yaml = stringify(app.swagger(), { aliasDuplicateObjects: false, lineWidth: 0 });
const text = `# Generated from the route schemas by \`npm run openapi\`.\n${yaml}`;
await app.close();

const files = { 'openapi.yaml': text, 'task.schema.json': `${JSON.stringify(taskJsonSchema(), null, 2)}\n` };
for (const [name, content] of Object.entries(files)) {
  const file = new URL(`../${name}`, import.meta.url);
  if (!process.argv.includes('--check')) writeFileSync(file, content);
  else if (readFileSync(file, 'utf8') !== content) {
    console.error(`${name} is stale. Run: npm run openapi`);
    process.exitCode = 1;
  }
}
