// The columns of the tables of pages.

import { h } from '../dom.js';
import { labelled, percent, sentence, words } from '../format.js';
import { badge, statusBadge } from '../parts.js';
import { CUSTOM, numberColumn } from '../table.js';

/** @import { PageField, PageRow, PageType } from '../../types.js' */
/** @import { Column } from '../table.js' */
/** @import { View } from '../view.js' */

/** @type {Record<PageType, string>} */
export const PAGE_TYPES = {
  HOME: 'Home page', ARTICLE: 'Article', PRODUCT: 'Product', CATEGORY: 'Category', ARCHIVE: 'Tag or archive', PAGINATION: 'Further page',
  FACET: 'Filtered list', SEARCH: 'Search results', UTILITY: 'Utility', PAGE: 'Other page',
};

/** @param {boolean | null} value */
export function yesOrNo(value) {
  return value == null ? null : value ? 'Yes' : 'No';
}

/**
 * A figure that was imported, which is shown only where there are any.
 * @param {string} label @param {'clicks' | 'impressions' | 'visits' | 'botHits' | 'referringDomains'} field @param {PageField} sort
 * @returns {Column<PageRow>}
 */
function figure(label, field, sort) {
  return { ...numberColumn(label, field, sort), when: (rows) => rows.some((row) => row[field] != null) };
}

/** @satisfies {Record<string, Column<PageRow>>} */
export const COLUMNS = {
  type: { label: 'Type', sort: 'PAGE_TYPE', cell: (page) => page.pageType && h('span', { title: page.pageTypeReason }, PAGE_TYPES[page.pageType]) },
  typeReason: { label: 'Why that type', kind: 'text', cell: (page) => sentence(page.pageTypeReason ?? '') },
  promotable: { label: 'Worth promoting', sort: 'PROMOTABLE', cell: (page) => page.live && yesOrNo(page.promotable) },
  inStock: { label: 'In stock', sort: 'IN_STOCK', cell: (page) => yesOrNo(page.inStock), when: (rows) => rows.some((row) => row.inStock != null) },
  status: { label: 'Status', sort: 'STATUS', cell: (page) => statusBadge(page.status, page.state) },
  sources: { label: 'Known from', cell: (page) => page.sources.map(words).join(', ') },
  words: numberColumn('Words', 'wordCount', 'WORD_COUNT'),
  depth: numberColumn('Depth', 'depth', 'DEPTH'),
  linkedFrom: numberColumn('Linked from', 'inDegree', 'IN_DEGREE'),
  editorial: numberColumn('Editorially', 'editorialInDegree', 'EDITORIAL_IN_DEGREE'),
  linksTo: numberColumn('Links to', 'outDegree', 'OUT_DEGREE'),
  rank: { label: 'Share of rank', kind: 'number', sort: 'PAGE_RANK', cell: (page) => percent(page.pageRank) },
  score: numberColumn('Score', 'score', 'SCORE'),
  clicks: figure('Clicks', 'clicks', 'CLICKS'),
  impressions: figure('Impressions', 'impressions', 'IMPRESSIONS'),
  visits: figure('Visits', 'visits', 'VISITS'),
  botHits: figure('Bot hits', 'botHits', 'BOT_HITS'),
  backlinks: figure('Referring domains', 'referringDomains', 'REFERRING_DOMAINS'),
};

/** @param {View} view @returns {Column<PageRow>} */
export function pageColumn(view) {
  return {
    label: 'Page', kind: 'text', sort: 'URL',
    cell: (page) => [
      ...view.titled({ ...page, title: page.title ?? labelled(page.reason ?? '') }), page.live && !page.indexable && badge('Not indexable', 'warn'),
    ],
  };
}

/** @param {string[]} names Of the values that the crawl extracted. @returns {Column<PageRow>[]} */
export function customColumns(names) {
  return names.map((name, i) => ({ label: name, kind: 'text', sort: /** @type {const} */ (`${CUSTOM}${name}`), cell: (page) => page.customValues[i] }));
}
