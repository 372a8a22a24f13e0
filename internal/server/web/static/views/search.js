// Searches the text of the site.

import { h } from '../dom.js';
import { ruleFilter, ruleOf } from '../filters.js';
import { heading } from '../parts.js';
import * as Q from '../queries.js';
import { NO_ROWS, serverTable } from '../table.js';

/** @import { Hit } from '../../types.js' */
/** @import { View } from '../view.js' */

const HINT = 'Type words that a page has. Quotes make a phrase.';

/** @param {Hit} hit */
function snippet({ snippet: text, highlights }) {
  const characters = [...text];
  const cuts = [0, ...highlights.flatMap(({ start, end }) => [start, end])];
  return cuts.map((cut, i) => h(i % 2 ? 'mark' : 'span', {}, characters.slice(cut, cuts[i + 1]).join('')));
}

/** @param {View} view */
export function search(view) {
  const parameters = () => ({ query: view.get('q'), notLinkingTo: view.get('not') || null, where: ruleOf(view) });
  return [heading('Search', 'Find the pages that mention a topic, or only those that do not yet link to it.'), h('div', 'card', serverTable(view, {
    name: 'search results', size: 20,
    question: () => ['search', parameters()],
    load: async (part) => (view.get('q') ? (await view.ask(Q.Search, { ...part, ...parameters() })).search : NO_ROWS),
    get none() { return /** @type {[string, string]} */ ([view.get('q') ? 'No results' : 'Search the site', HINT]); },
    settings: [{ name: 'q', label: 'Words' }, { name: 'not', label: 'Not linking to', placeholder: 'A URL or path' }, ruleFilter],
    columns: [
      { label: 'Page', kind: 'text', cell: (hit) => view.titled(hit) },
      { label: 'Passage', kind: 'text', cell: (hit) => h('div', { title: `Its place comes from: ${hit.explanation}` }, snippet(hit)) },
    ],
  }))];
}
