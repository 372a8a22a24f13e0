// The lists in the view of one page.

import { h } from '../dom.js';
import { evidence, words } from '../format.js';
import { badge, nameBadge } from '../parts.js';
import * as Q from '../queries.js';
import { NO_ROWS, serverTable } from '../table.js';
import { KEYWORD_FIGURES } from './keywords-list.js';
import { linkColumns } from './links.js';
import { STATUSES } from './tasks.js';

/** @import { LinkFilter, LinkKind } from '../../types.js' */
/** @import { Row } from '../api.js' */
/** @import { Column } from '../table.js' */
/** @import { View } from '../view.js' */

const FIRST_ROWS = 10;

/** A page's lists are whole, whichever segment is chosen. */
const WHOLE_SITE = { segment: null };

/** @type {LinkKind[]} */
const PAGE_KINDS = ['ANCHOR', 'FRAME', 'REDIRECT', 'CANONICAL', 'ALTERNATE'];

/**
 * Whatever leads to a page is among its inlinks, or it would be reached and counted with nothing to show for it.
 * @type {Record<'inlinks' | 'outlinks', {query: typeof Q.Inlinks, own: string, other: 'from' | 'to', kinds: LinkKind[]}>}
 */
const DIRECTIONS = {
  inlinks: { query: Q.Inlinks, own: 'to', other: 'from', kinds: [...PAGE_KINDS, 'IMAGE', 'SCRIPT', 'STYLE'] },
  outlinks: { query: Q.Outlinks, own: 'from', other: 'to', kinds: PAGE_KINDS },
};

/** The view's URL has room for one order, so none of its lists is sorted. @template {Row} T @param {Column<T>[]} columns */
function unsorted(columns) {
  return columns.map((column) => ({ ...column, sort: undefined }));
}

/** @param {View} view @param {string} url @param {keyof DIRECTIONS} name */
export function pageLinks(view, url, name) {
  const { query, own, other, kinds } = DIRECTIONS[name];
  const columns = linkColumns(view);
  /** @returns {LinkFilter} */
  const filter = () => ({ kinds, self: false, editorial: view.get(name) ? true : null });
  return serverTable(view, {
    name, size: FIRST_ROWS, settings: [{ name, label: 'Only editorial links', type: 'tick' }],
    get none() { return /** @type {[string]} */ ([view.get(name) ? 'No editorial links' : 'No links']); },
    question: () => ['links', { ...WHOLE_SITE, [own]: url, filter: filter() }],
    load: async (part) => (await view.ask(query, { ...part, url, filter: filter() })).page?.list ?? NO_ROWS,
    columns: unsorted([columns[other], columns.text, columns.place]),
  });
}

/** @param {View} view @param {string} url */
export function pageFindings(view, url) {
  return serverTable(view, {
    name: 'findings', size: FIRST_ROWS, none: ['No check found a fault on this page'],
    question: () => ['issues', { ...WHOLE_SITE, filter: { urls: [url] }, by: 'finding' }],
    load: async (part) => (await view.ask(Q.PageFindings, { ...part, url })).page?.findings ?? NO_ROWS,
    columns: [
      { label: 'Severity', cell: (finding) => nameBadge(finding.severity) },
      { label: 'Check', kind: 'text', cell: ({ check }) => h('a', { href: view.href('findings', { check }) }, words(check)) },
      { label: 'Evidence', kind: 'text', cell: (finding) => evidence(view.short(finding.detail)) },
    ],
  });
}

/** @param {View} view @param {string} url */
export function pageKeywords(view, url) {
  return serverTable(view, {
    name: 'keywords', size: FIRST_ROWS, none: ['No keywords'],
    question: () => ['keywords', { ...WHOLE_SITE, url }],
    load: async (part) => (await view.ask(Q.KeywordList, { ...part, ...WHOLE_SITE, url })).keywords,
    columns: [
      { label: 'Keyword', kind: 'text', cell: ({ keyword }) => keyword && h('a', { href: view.href('keywords', { q: keyword }) }, keyword) },
      ...unsorted(KEYWORD_FIGURES),
    ],
  });
}

/** @param {View} view @param {{from: string[]} | {to: string[]}} ends */
export function pageTasks(view, ends) {
  return serverTable(view, {
    name: 'tasks', size: FIRST_ROWS, none: ['No tasks'],
    question: () => ['tasks', { ...WHOLE_SITE, ...ends }],
    load: async (part) => (await view.ask(Q.PageTasks, { ...part, ...ends })).tasks,
    columns: [
      { label: 'Status', cell: ({ status }) => h('a', { href: view.href('tasks', { status }) }, badge(STATUSES[status].label, STATUSES[status].tone)) },
      { label: 'to' in ends ? 'From' : 'To', kind: 'text', cell: (task) => view.link('to' in ends ? task.from : task.to) },
      { label: 'On the words', kind: 'text', cell: (task) => task.anchor },
    ],
  });
}
