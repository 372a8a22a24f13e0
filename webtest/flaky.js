// A small site on loopback that can be made to misbehave, and that also takes a webhook's messages.

import { once } from 'node:events';
import { createServer } from 'node:http';

const PATHS = ['/a', '/b', '/c', '/d', '/e', '/f', '/g', '/h'];

function pageAt(path) {
  return `<title>Page ${path}</title><p>All about ${path}.</p>${PATHS.map((to) => `<a href="${to}">${to}</a>`).join(' ')}`;
}

/** Set `intercept` to answer a request in the site's place. It returns true if it did, or means to leave it hanging. */
export async function serveFlakySite() {
  const server = createServer(async (request, response) => {
    if (await site.intercept(request, response)) return;
    const found = ['/', ...PATHS].includes(request.url);
    response.writeHead(found ? 200 : 404, { 'Content-Type': 'text/html' }).end(found ? pageAt(request.url) : '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site = {
    url: `http://127.0.0.1:${server.address().port}`,
    intercept: () => false,
    close: () => server.close().closeAllConnections(),
  };
  return site;
}
