// Serves the example shop on loopback, with markup in one page's title.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

const EXAMPLES = new URL('../examples/', import.meta.url);

/** The title of MARKED_PAGE. Taken for HTML, it would add an element that PLANTED finds. */
export const MARKUP = '</title><b id="planted">Tea</b> & <i>cake</i>';
export const MARKED_PAGE = '/gift-boxes.html';
export const PLANTED = '#planted';

async function fileAt(path) {
  const text = await readFile(new URL(`shop${path.replace(/\/$/, '/index.html')}`, EXAMPLES), 'utf8');
  const title = `<title>${MARKUP.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</title>`;
  return path === MARKED_PAGE ? text.replace(/<title>.*<\/title>/, title) : text;
}

/** Its delay, in milliseconds a request, may be changed at any time. */
export async function serveShop() {
  const server = createServer(async (request, response) => {
    shop.requests++;
    await sleep(shop.delay);
    const { pathname } = new URL(request.url, shop.url);
    const body = await fileAt(pathname).catch(() => null);
    response.writeHead(body === null ? 404 : 200, { 'Content-Type': pathname.endsWith('.css') ? 'text/css' : 'text/html' });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const shop = {
    url: `http://127.0.0.1:${server.address().port}`,
    delay: 0,
    requests: 0,
    /** The example's Search Console file, for this address. */
    searchConsole: async () => (
      await readFile(new URL('search-console.csv', EXAMPLES), 'utf8')).replaceAll('https://shop.example', shop.url),
    close: () => server.close().closeAllConnections(),
  };
  return shop;
}
