// Serves the example shop on loopback, with markup in two pages' titles.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';

const EXAMPLES = new URL('../examples/', import.meta.url);

/** The title of MARKED_PAGE. Taken for HTML, it would add an element that PLANTED finds. */
export const MARKUP = '</title><b id="planted">Tea</b> & <i>cake</i>';
export const MARKED_PAGE = '/delivery.html';
const MARKED_ORPHAN = '/gift-boxes.html';
export const PLANTED = '#planted';

async function fileAt(path) {
  const text = await readFile(new URL(`shop${path.replace(/\/$/, '/index.html')}`, EXAMPLES), 'utf8');
  const title = `<title>${MARKUP.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</title>`;
  return [MARKED_PAGE, MARKED_ORPHAN].includes(path) ? text.replace(/<title>.*<\/title>/, title) : text;
}

export async function serveShop() {
  let gate = { after: Infinity };
  const server = createServer(async (request, response) => {
    if (++shop.requests > gate.after) await gate.opened;
    const { pathname } = new URL(request.url, shop.url);
    const body = await fileAt(pathname).catch(() => null);
    response.writeHead(body === null ? 404 : 200, { 'Content-Type': pathname.endsWith('.css') ? 'text/css' : 'text/html' });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const shop = {
    url: `http://127.0.0.1:${server.address().port}`,
    requests: 0,
    /** Keeps the requests after so many waiting, until the function that it returns is called. */
    holdAfter(requests) {
      let open;
      gate = { after: requests, opened: new Promise((resolve) => (open = resolve)) };
      return open;
    },
    /** The example's Search Console file, for this address. */
    searchConsole: async () => (
      await readFile(new URL('search-console.csv', EXAMPLES), 'utf8')).replaceAll('https://shop.example', shop.url),
    close: () => server.close().closeAllConnections(),
  };
  return shop;
}
