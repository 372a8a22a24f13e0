// The files that a crawl can be exported as.

import { h } from '../dom.js';
import { sentence } from '../format.js';
import { heading } from '../parts.js';
import { table } from '../table.js';

/** @import { View } from '../view.js' */

/** @param {View} view */
export async function downloads(view) {
  const { exports } = await view.ask('exports { extension description url }');
  return [heading('Downloads', 'The whole crawl, for a client or another tool.'), h('div', 'card', table('Downloads', [
    { label: 'File', cell: (file) => h('a', { href: file.url, download: true }, file.extension) },
    { label: 'What it holds', kind: 'text', cell: (file) => sentence(file.description) },
  ], exports))];
}
