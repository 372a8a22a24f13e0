// The table of pages.

import { h } from '../dom.js';
import { PAGE_SETTING, ruleFilter, ruleOf } from '../filters.js';
import { heading } from '../parts.js';
import * as Q from '../queries.js';
import { serverTable } from '../table.js';
import { COLUMNS, PAGE_TYPES, customColumns, pageColumn } from './page-columns.js';

/** @import { PageFilter, PageRow } from '../../types.js' */
/** @import { Column, Filter } from '../table.js' */
/** @import { View } from '../view.js' */

/** @type {Record<string, [string, PageFilter]>} */
const KINDS = {
  '': ['Pages of the site', {}],
  live: ['Live', { live: true }],
  indexable: ['Indexable', { indexable: true }],
  promotable: ['Worth promoting', { promotable: true }],
  hidden: ['Live, not indexable', { live: true, indexable: false }],
  underlinked: ['Much traffic, little rank', { underlinked: true }],
  broken: ['Broken', { all: true, broken: true }],
  failed: ['Failed', { all: true, state: 'FAILED' }],
  blocked: ['Blocked by robots.txt', { state: 'BLOCKED' }],
  skipped: ['Skipped', { state: 'SKIPPED' }],
  external: ['External', { all: true, internal: false }],
  all: ['Everything, with assets', { all: true }],
};

/** @param {string[]} customNames @returns {Record<string, [string, Column<PageRow>[]]>} */
function columnSets(customNames) {
  const { type, typeReason, promotable, inStock, status, words, depth, linkedFrom, editorial, linksTo, rank, score } = COLUMNS;
  const { clicks, impressions, visits, botHits, backlinks } = COLUMNS;
  return {
    '': ['Links', [type, status, depth, linkedFrom, editorial, linksTo, clicks, score]],
    traffic: ['Traffic and rank', [clicks, impressions, visits, botHits, backlinks, depth, rank, score]],
    content: ['Type and content', [type, typeReason, promotable, inStock, words]],
    ...(customNames.length > 0 && { custom: ['Extracted values', [...customColumns(customNames), depth, score]] }),
  };
}

/** @param {View} view @param {string} name */
function optionalNumber(view, name) {
  return view.get(name) ? Number(view.get(name)) : null;
}

/** @param {View} view @returns {{filter: PageFilter, where: string | null}} */
function parameters(view) {
  const depth = optionalNumber(view, 'depth');
  const filter = {
    ...KINDS[view.get('kind')]?.[1], urlOrTitle: view.get('q') || null, type: view.choice('type') || null,
    status: optionalNumber(view, 'status'), minDepth: depth, maxDepth: depth,
  };
  return { filter, where: ruleOf(view) };
}

/** @param {Record<string, [string, unknown]>} choices @returns {[string, string][]} */
function labels(choices) {
  return Object.entries(choices).map(([key, [label]]) => [key, label]);
}

/** @param {View} view */
export async function pages(view) {
  const sets = columnSets((await view.ask(Q.CustomNames, {})).customNames);
  /** @type {Filter[]} */
  const settings = [
    PAGE_SETTING,
    { name: 'kind', label: 'Show', options: labels(KINDS) },
    { name: 'type', label: 'Type', options: [['', 'Any'], ...Object.entries(PAGE_TYPES)] },
    { name: 'status', label: 'Status', type: 'number', placeholder: 'Any' },
    { name: 'depth', label: 'Depth', type: 'number', placeholder: 'Any' },
    { name: 'columns', label: 'Columns', options: labels(sets) },
    ruleFilter,
  ];
  return [
    heading('Pages', 'Every page of the site, strongest first. “Editorially” counts the pages that link to it in their own text, not in a menu or a list.'),
    h('div', 'card', serverTable(view, {
      name: 'pages', settings, none: ['No page matches', 'Try fewer filters.'],
      question: () => ['pages', parameters(view)],
      load: async (part) => (await view.ask(Q.Pages, { ...part, ...parameters(view) })).pages,
      get columns() {
        const [, chosen] = sets[view.get('columns')] ?? sets[''];
        return [pageColumn(view), ...chosen];
      },
    })),
  ];
}
