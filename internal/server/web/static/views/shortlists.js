// The tables of orphans and of deep pages.

import { h } from '../dom.js';
import { PAGE_SETTING, ruleFilter, ruleOf, settingButton } from '../filters.js';
import { ORPHAN_REASONS, count, number } from '../format.js';
import { heading } from '../parts.js';
import * as Q from '../queries.js';
import { serverTable } from '../table.js';
import { COLUMNS, pageColumn } from './page-columns.js';

/** @import { PageList, PageRow } from '../../types.js' */
/** @import { Setting } from '../forms.js' */
/** @import { Column, Connection, None } from '../table.js' */
/** @import { View } from '../view.js' */

const DEEP = 4;

/** @type {Setting} */
const ALL_SETTING = { name: 'all', label: 'Also those that are not indexable', type: 'tick' };

/** @param {View} view */
function parameters(view) {
  return { all: Boolean(view.get('all')), filter: { urlOrTitle: view.get('q') || null }, where: ruleOf(view) };
}

/** Marks the pages that top jobs and plans pass over, or a plan without them would look faulty. @param {PageRow} page */
function typeAndWorth(page) {
  const isPassedOver = page.indexable && !page.promotable;
  return [COLUMNS.type.cell(page), isPassedOver && h('div', 'muted small', page.inStock === false ? 'Sold out: not promoted' : 'Not worth promoting')];
}

/** @param {View} view @param {Column<PageRow>[]} own @returns {Column<PageRow>[]} */
function columns(view, ...own) {
  const { clicks, impressions, visits, backlinks } = COLUMNS;
  const type = { ...COLUMNS.type, cell: typeAndWorth };
  return [pageColumn(view), type, ...own, clicks, impressions, visits, backlinks, {
    label: 'Next step', kind: 'text', when: (rows) => rows.some((page) => page.indexable),
    cell: (page) => page.indexable && h('a', { class: 'button', href: view.href('review', { to: page.url }) }, 'Find links'),
  }];
}

/**
 * Adds to a list what it leaves out, so that an empty one never passes for a site without the fault.
 * @param {View} view
 * @param {string} noun
 * @param {{list: PageList, unfiltered: {totalCount: number}}} answer
 * @returns {Connection<PageRow>}
 */
function explained(view, noun, { list, unfiltered }) {
  const filteredOut = unfiltered.totalCount - list.totalCount;
  const lead = [
    filteredOut > 0 && h('p', 'muted', `Left out by ${narrowers(view)}: ${number(filteredOut)} of the site’s ${count(unfiltered.totalCount, noun)}.`),
    list.others > 0 && h('p', 'muted', `Left out as not indexable: ${count(list.others, noun)}. `, settingButton(view, 'Show those too', { all: '1' })),
  ];
  /** @type {None | undefined} */
  let none;
  if (filteredOut > 0) none = [`No ${noun} matches`];
  else if (list.others > 0) none = [`No ${noun} is indexable`];
  return { ...list, lead, none };
}

/** @param {View} view */
function narrowers(view) {
  const hasFilter = view.get('q') || ruleOf(view);
  return [view.segment && 'the segment', hasFilter && 'the filter'].filter(Boolean).join(' and ');
}

/** @param {View} view */
function planButton(view) {
  return h('a', { class: 'button primary', href: view.href('plan') }, 'Plan links to them');
}

/** @param {View} view */
export function orphans(view) {
  return [
    heading('Orphans', 'Live pages that no visitor can reach by clicking from the start page.', planButton(view)),
    h('div', 'card', serverTable(view, {
      name: 'orphans', settings: [PAGE_SETTING, ALL_SETTING, ruleFilter],
      question: () => ['orphans', parameters(view)],
      load: async (part) => explained(view, 'orphan', await view.ask(Q.Orphans, { ...part, ...parameters(view) })),
      none: ['No orphans found', 'A page that nothing links to shows only if a sitemap or an imported file names it.',
        view.crawl.canRun && h('a', { class: 'button', href: view.href('settings', { tab: 'imports' }) }, 'Add a Search Console or log file')],
      columns: columns(view, { label: 'Why', kind: 'text', cell: (page) => page.orphan && ORPHAN_REASONS[page.orphan] }, COLUMNS.sources),
    })),
  ];
}

/** @param {View} view */
export function deep(view) {
  const deepParameters = () => ({ ...parameters(view), minDepth: Number(view.get('depth') || DEEP) });
  return [
    heading('Deep pages', 'Pages that lie many clicks down get few visitors, and little attention from search engines.', planButton(view)),
    h('div', 'card', serverTable(view, {
      name: 'deep pages',
      settings: [PAGE_SETTING, { name: 'depth', label: 'From depth', type: 'number', placeholder: String(DEEP) }, ALL_SETTING, ruleFilter],
      question: () => ['deep', deepParameters()],
      load: async (part) => explained(view, 'deep page', await view.ask(Q.DeepPages, { ...part, ...deepParameters() })),
      none: ['No page lies that deep'],
      columns: columns(view, COLUMNS.depth, COLUMNS.linkedFrom, COLUMNS.editorial, COLUMNS.score),
    })),
  ];
}
