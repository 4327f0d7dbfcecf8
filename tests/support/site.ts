import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** Serves `pages`, and keeps every post. */
export async function startSite() {
  const site = { url: '', pages: {}, posts: [], close: () => server.close().closeAllConnections() };
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') site.posts.push(Object.fromEntries(new URLSearchParams(await text(request))));
    const [title, body] =
      request.method === 'POST' ? ['Received', 'Thank you'] : (site.pages[request.url] ?? ['Nothing', '']);
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' });
    response.end(`<!doctype html><html lang="en"><title>${title}</title><h1>${title}</h1>${body}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  site.url = `http://127.0.0.1:${server.address().port}`;
  return site;
}
