import { readFile } from 'node:fs/promises';
import { bundled } from '@reprise/engine/bundled';
import type { Api } from '../../http/route.ts';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const FILES = {
  'index.html': 'text/html',
  'dashboard.js': 'text/javascript',
  'editor.js': 'text/javascript',
  'dashboard.css': 'text/css',
  'icon.svg': 'image/svg+xml',
};

/** The dashboard's own files. They hold no data, so they need no token. */
export function dashboardRoutes(api: Api): void {
  for (const [name, type] of Object.entries(FILES)) {
    api.get(name === 'index.html' ? '/' : `/${name}`, { config: { public: true } }, async (_request, reply) =>
      reply
        .type(`${type}; charset=utf-8`)
        .headers({ 'content-security-policy': POLICY, 'cache-control': 'no-cache' })
        .send(await readFile(bundled(`dashboard/${name}`))),
    );
  }
}
