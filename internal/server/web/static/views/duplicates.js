// The groups of pages whose content is the same, or nearly.

import { h } from '../dom.js';
import { badge, heading } from '../parts.js';
import * as Q from '../queries.js';
import { serverTable } from '../table.js';
import { advice } from './behind.js';
import { whatifHref } from './whatif.js';

/** @import { DuplicateRow } from '../../types.js' */
/** @import { View } from '../view.js' */

const DEFAULT_SIMILARITY = 90;

/** @param {View} view */
export function duplicates(view) {
  const least = () => Number(view.get('least') || DEFAULT_SIMILARITY);
  /** @param {DuplicateRow} row */
  const remedy = ({ keep, keepUrl, page }) => (keep ? badge('Keep', 'good') : [
    'Repeats ', view.link(keepUrl),
    h('div', 'small', h('a', { href: whatifHref(view, [{ action: 'REDIRECT', from: page.url, to: keepUrl }]) }, 'Try a redirect')),
  ]);
  return [
    heading('Duplicates', 'Indexable pages with the same content, or nearly, which compete in search. The largest group comes first.'),
    advice('Keep the page of each group that has most traffic and rank. Redirect the others to it, or if visitors need them, make it their canonical.'),
    h('div', 'card', serverTable(view, {
      name: 'duplicates',
      load: async (part) => (await view.ask(Q.DuplicatePages, { ...part, least: least() })).duplicatePages,
      question: () => ['duplicates', { minSimilarity: least() }],
      settings: [{ name: 'least', label: 'Alike from (%)', type: 'number', min: 50, max: 100, placeholder: String(DEFAULT_SIMILARITY) }],
      none: ['No duplicates found', 'No two indexable pages whose text was read are that alike. A lower percentage finds looser copies.'],
      columns: [
        { label: 'Group', cell: (row) => row.group },
        { label: 'Page', kind: 'text', cell: (row) => view.titled(row.page) },
        { label: 'Alike', kind: 'number', cell: (row) => !row.keep && `${row.similarity}%` },
        { label: 'Verdict', kind: 'text', cell: remedy },
      ],
    })),
  ];
}
