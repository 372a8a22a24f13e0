// A site of HTML files in a folder, served on loopback. Each plant's page names two others without linking to them.

import { once } from 'node:events';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';

const KINDS = ['Alpine', 'Marsh', 'Desert', 'Woodland', 'Meadow', 'Coastal'];
const GENERA = ['Aster', 'Fern', 'Poppy', 'Thistle', 'Orchid', 'Clover'];
const WORDS = 'shade frost gravel compost mulch drought clay chalk peat wind sunshine rain slugs bees moths seedlings roots'.split(' ');

export const PLANTS = KINDS.flatMap((kind) => GENERA.map((genus) => `${kind} ${genus}`));
export const pathOf = (plant) => `/${plant.toLowerCase().replace(' ', '-')}.html`;

function html(title, body) {
  return `<!doctype html>\n<html lang="en"><title>${title}</title>\n<nav><a href="/">Home</a></nav>\n<main><h1>${title}</h1>\n${body}\n</main></html>\n`;
}

/** The words differ from page to page, or they would count as the template's. */
function plantPage(plant, i) {
  const word = (step) => WORDS[(i * step + Math.floor(i / WORDS.length)) % WORDS.length];
  const other = (step) => PLANTS[(i + step) % PLANTS.length].toLowerCase();
  return html(plant, `<p>It likes ${word(1)} and ${word(2)}. For ${word(3)} try the ${other(7)} with ${word(4)} and <code>pH ${i}</code> soil.</p>
<p>Against ${word(5)}, we grow ${word(6)} and the ${other(14)} for ${word(7)} in the garden, as <a href="/old-advice.html">advised</a>.</p>`);
}

export async function serveGarden(folder) {
  const links = PLANTS.map((plant) => `<li><a href="${pathOf(plant)}">${plant}</a></li>`);
  const files = [
    ['/index.html', html('The garden', `<ul>${links.join('\n')}</ul>`)],
    ['/advice.html', html('Advice', '<p>Water in the morning.</p>')],
    ...PLANTS.map((plant, i) => [pathOf(plant), plantPage(plant, i)]),
  ];
  await mkdir(folder);
  await Promise.all(files.map(([path, text]) => writeFile(join(folder, path), text)));
  const read = (path) => readFile(join(folder, path === '/' ? 'index.html' : path), 'utf8');
  const server = createServer(async ({ url }, response) => {
    if (url === '/old-advice.html') return response.writeHead(301, { Location: '/advice.html' }).end();
    const body = await read(url).catch(() => null);
    response.writeHead(body === null ? 404 : 200, { 'Content-Type': 'text/html; charset=utf-8' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`, folder, read,
    /** The paths of the files that are not as they were written. */
    changed: async () => (await Promise.all(files.map(async ([path, text]) => await read(path) !== text && path))).filter(Boolean),
    close: () => server.close().closeAllConnections(),
  };
}
