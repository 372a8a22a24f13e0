// Writes a site whose lists are longer than a screen, and whose URLs are in several scripts.

import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

export const BASE = 'https://tea.test';
export const POSTS = 140;
export const DEAD_LINKS = 430;
/** So many posts share a title, link to one missing page, or are the target of one anchor. */
export const REPEATS = 12;

const times = (n, make) => Array.from({ length: n }, (_, i) => make(i + 1));
const link = (path, text) => `<a href="${path}">${text}</a>`;
const page = (title, body, head = '') => `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title>${head}
  <main><h1>${title}</h1><p>${body}</p></main>`;

function post(n) {
  const repeats = n > POSTS - REPEATS;
  const title = repeats ? 'Untitled' : n === 1 ? 'Post One' : `Entry ${n}`;
  const links = repeats ? `${link('/gone.html', 'the old list')} and ${link(`/posts/${n - REPEATS}.html`, 'os')}` : link('/', 'most of the teas');
  return page(title, `Green tea number ${n} costs <span class="price">€${n}</span>, and you can read about ${links} when you have time.`);
}

function files() {
  const ways = ['/čaje/', '/商品/', '/posts/', '/dead.html', '/old.html', '/deep/1.html'].map((path) => link(path, path));
  return {
    'index.html': page('Tea', ways.join(' '), '<link rel="alternate" hreflang="de" href="/de.html">'),
    'čaje/index.html': page('Czech', link('/posts/1.html', 'os')),
    '商品/index.html': page('Japanese', link('https://www.friend.example/', 'A friend')),
    'posts/index.html': page('Posts', times(POSTS, (n) => link(`/posts/${n}.html`, `Read entry ${n}`)).join(' ')),
    ...Object.fromEntries(times(POSTS, (n) => [`posts/${n}.html`, post(n)])),
    ...Object.fromEntries(times(6, (n) => [`deep/${n}.html`, page(`Step ${n}`, n < 6 ? link(`/deep/${n + 1}.html`, 'Next') : 'The end')])),
    'dead.html': page('Dead ends', times(DEAD_LINKS, (n) => link(`/missing/${n}.html`, `Missing ${n}`)).join(' ')),
    '_redirects': '/old.html /moved.html 301\n',
    'moved.html': page('Moved', 'It is here now.'),
    'de.html': page('Tee', 'Nur hreflang nennt diese Seite.'),
    'lost.html': page('Lost', 'Nothing links here.'),
    'hidden.html': page('Hidden', 'Nor here.', '<meta name="robots" content="noindex">'),
  };
}

async function write(folder, contents) {
  for (const [path, text] of Object.entries(contents)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
}

export function writeLargeSite(folder) {
  return write(folder, files());
}

/** A staging site: it has an orphan and a deep page, and all of it is noindex. */
export function writeNoindexSite(folder) {
  const hidden = (title, body) => page(title, body, '<meta name="robots" content="noindex">');
  return write(folder, {
    'index.html': hidden('Staging', link('/1.html', 'First')),
    ...Object.fromEntries(times(4, (n) => [`${n}.html`, hidden(`Step ${n}`, n < 4 ? link(`/${n + 1}.html`, 'Next') : '')])),
    'lost.html': hidden('Lost', ''),
  });
}
