// The table of keywords: the site's own sheet, and the queries of Search Console.

import { h } from '../dom.js';
import { ruleFilter, ruleOf } from '../filters.js';
import { heading } from '../parts.js';
import * as Q from '../queries.js';
import { numberColumn, serverTable } from '../table.js';

/** @import { KeywordField, KeywordListRow } from '../../types.js' */
/** @import { Column, None } from '../table.js' */
/** @import { View } from '../view.js' */

/** @param {'priority' | 'clicks' | 'impressions' | 'position'} field @returns {(rows: KeywordListRow[]) => boolean} */
function anyHas(field) {
  return (rows) => rows.some((row) => row[field] != null);
}

/** @param {string} label @param {'priority' | 'clicks' | 'impressions'} field @param {KeywordField} sort @returns {Column<KeywordListRow>} */
function figure(label, field, sort) {
  return { ...numberColumn(label, field, sort), when: anyHas(field) };
}

/** @type {Column<KeywordListRow>[]} */
export const KEYWORD_FIGURES = [
  figure('Priority', 'priority', 'PRIORITY'), figure('Clicks', 'clicks', 'CLICKS'), figure('Impressions', 'impressions', 'IMPRESSIONS'),
  { label: 'Position', kind: 'number', sort: 'POSITION', when: anyHas('position'), cell: (row) => row.position?.toFixed(1) ?? '–' },
];

/** @param {View} view */
function parameters(view) {
  const show = view.get('show');
  return { contains: view.get('q') || null, url: view.get('url') || null, striking: show === 'striking', inSheet: show === 'sheet', where: ruleOf(view) };
}

/** @param {View} view @returns {None} */
function none(view) {
  if (Object.values(parameters(view)).some(Boolean)) return ['No keyword matches', 'Try fewer filters.'];
  return [`The ${view.segment ? 'segment' : 'site'} has no keywords yet`, 'They come from your own list, or from Search Console’s figures by page and query.',
    view.crawl.canRun && h('a', { class: 'button', href: view.href('settings', { tab: 'keywords' }) }, 'Add keywords')];
}

/** @param {View} view */
export function keywordList(view) {
  return [
    heading('Keywords', 'What each page is meant to rank for, and what Google shows it for. Links pay most at positions 4 to 20.',
      h('a', { class: 'button', href: view.href('findings', { check: 'competing-pages' }) }, 'Competing pages')),
    h('div', 'card', serverTable(view, {
      name: 'keywords',
      question: () => ['keywords', parameters(view)],
      load: async (part) => ({ ...(await view.ask(Q.KeywordList, { ...part, ...parameters(view) })).keywords, none: none(view) }),
      none: ['No keyword matches'],
      settings: [
        { name: 'q', label: 'Keyword contains' },
        { name: 'url', label: 'Of the page', placeholder: 'A URL or path' },
        { name: 'show', label: 'Show', options: [['', 'All'], ['striking', 'At positions 4 to 20'], ['sheet', 'My own list']] },
        ruleFilter,
      ],
      columns: [
        { label: 'Keyword', kind: 'text', sort: 'KEYWORD', cell: (row) => row.keyword },
        { label: 'Page', kind: 'text', sort: 'URL', cell: (row) => view.link(row.url) },
        ...KEYWORD_FIGURES,
        { label: 'Next step', cell: (row) => h('a', { class: 'button', href: view.href('review', { to: row.url }) }, 'Find links') },
      ],
    })),
  ];
}
