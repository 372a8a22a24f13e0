// One crawl in figures, each of which opens the rows that it counted. What to do about them is on the site's home.

import { bars } from '../charts.js';
import { h } from '../dom.js';
import { count, date, number, percent } from '../format.js';
import { card, heading, notices, prose, statusTone, tile } from '../parts.js';
import * as Q from '../queries.js';
import { numberColumn, table } from '../table.js';
import { sectionLabel } from './sections.js';

/** @import { Overview } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @typedef {NonNullable<Overview['crawl']>} Figures */
/** @typedef {Figures['summary']} Summary */

const MOST_BARS = 9;
const DEEP = 4;

/** @param {View} view */
export async function overview(view) {
  const { crawl } = view;
  const { summary, warnings, notes, linkCount, sections, pages } = await view.ask(Q.Overview, { rows: MOST_BARS });
  return [
    heading('Overview', `${crawl.site.name}, as crawled ${date(crawl.startedAt)} · ${count(linkCount, 'link')} in all`),
    crawl.state !== 'FINISHED' && h('p', 'notice calm', `This crawl is ${crawl.state.toLowerCase()}. `,
      h('a', { href: view.href('live') }, 'See its progress')),
    ...notices(warnings),
    tiles(view, summary, warnings.length > 0),
    h('div', 'grid',
      card('Live pages by depth', depthBars(view, summary.byDepth)),
      card('Pages by status', bars(summary.byStatus.map(({ status, count: n }) => (
        { label: String(status), value: n, text: number(n), tone: statusTone(status), href: view.href('pages', { status }) })))),
      card('Rank by section', sectionBars(view, sections))),
    pages.nodes.length > 0 && card('Pages with the most rank', strongest(view, pages.nodes)),
    notes.length > 0 && card('Notes from the crawl', notes.map((/** @type {string} */ note) => h('p', 'muted break', prose(note)))),
  ];
}

/** @param {View} view @param {Summary} summary @param {boolean} unsure */
function tiles(view, summary, unsure) {
  return h('div', 'tiles',
    tile('Live pages', summary.liveCount, { note: 'answer with a page', href: view.href('pages', { kind: 'live' }) }),
    tile('Indexable', summary.indexableCount, { note: 'open to search engines', href: view.href('pages', { kind: 'indexable' }) }),
    tile('Orphans', summary.orphanCount, { note: unsure ? 'as far as this crawl shows' : 'no click reaches them', href: view.href('orphans') }),
    tile('Deep pages', summary.deepCount, { note: `${DEEP} or more clicks down`, href: view.href('deep') }),
    tile('Broken links', summary.brokenLinkCount, { note: 'to pages with errors', href: view.href('links', { kind: 'broken' }) }));
}

/** @param {View} view @param {Figures['sections']} sections */
function sectionBars(view, { nodes, totalCount }) {
  return [
    bars(nodes.map((section) => ({ label: sectionLabel(view, section.name), value: section.pageRank, text: percent(section.pageRank) }))),
    totalCount > nodes.length && h('p', 'small', h('a', { href: view.href('sections') }, `All ${count(totalCount, 'section')}`)),
  ];
}

/** @param {View} view @param {Figures['pages']['nodes']} pages */
function strongest(view, pages) {
  return table('Pages with the most rank', [
    { label: 'Page', kind: 'text', cell: (page) => view.titled(page) },
    numberColumn('Linked from', 'inDegree'),
    { label: 'Share of rank', kind: 'number', cell: (page) => percent(page.pageRank) },
  ], pages);
}

/** The last bar gathers all greater depths. @param {View} view @param {Summary['byDepth']} depths */
function depthBars(view, depths) {
  return bars(depths.slice(0, MOST_BARS).map(({ depth, count: n }, i) => {
    const gathers = i === MOST_BARS - 1 && depths.length > MOST_BARS;
    const value = gathers ? depths.slice(i).reduce((sum, row) => sum + row.count, 0) : n;
    const label = gathers ? `${depth} or more` : depth ? count(depth, 'click') : 'Start';
    const href = gathers ? view.href('deep', { depth, all: 1 }) : view.href('pages', { kind: 'live', depth });
    return { label, value, text: number(value), tone: depth >= DEEP ? 'warn' : '', href };
  }));
}
