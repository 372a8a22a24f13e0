// What the views of a site's structure share: their advice, and the lists of pages and links behind their figures.

import { h } from '../dom.js';
import { number, percent } from '../format.js';
import { heading, statusBadge } from '../parts.js';
import { numberColumn, serverTable } from '../table.js';
import { linkColumns } from './links.js';

/** @import { LinkRow, MemberRow, SectionRow } from '../../types.js' */
/** @import { Row } from '../api.js' */
/** @import { Child } from '../dom.js' */
/** @import { Column, List } from '../table.js' */
/** @import { View } from '../view.js' */

/** @template T @typedef {Pick<List<T>, 'load' | 'question'>} Source */

/** @param {Child[]} text */
export function advice(...text) {
  return h('p', 'advice prose', h('strong', {}, 'What to do. '), ...text);
}

/** A figure that leads to what it counts, unless that is nothing. @param {number} value @param {string | false} href */
export function figure(value, href) {
  return value > 0 && href ? h('a', { class: 'figure', href }, number(value)) : number(value);
}

/** A share of the site's rank, with a bar to compare it by. @param {number} share */
export function rankBar(share) {
  const bar = h('span', 'bar');
  bar.style.width = `${100 * share}%`;
  return h('span', 'share', percent(share), h('span', 'track', bar));
}

/** @param {boolean} complete @param {string} doubt What an incomplete crawl may have missed. */
export function gapWarnings(complete, doubt) {
  return complete ? [] : [`The crawl is incomplete, so ${doubt}.`];
}

/**
 * The frame of a list that a figure leads to.
 * @param {string} title
 * @param {Child} lead
 * @param {[label: string, href: string]} back
 * @param {Child} list
 */
export function detail(title, lead, [label, href], list) {
  return [heading(title, lead, h('a', { class: 'button', href }, label)), h('div', 'card', list)];
}

/** @param {View} view @param {Source<MemberRow>} source */
export function pageList(view, source) {
  return serverTable(view, {
    ...source,
    name: 'pages',
    blocks: true,
    none: ['There is no such page'],
    columns: [
      { label: 'Page', kind: 'text', cell: (page) => view.titled(page) },
      { label: 'Status', cell: (page) => statusBadge(page.status, page.state), when: (pages) => pages.some((page) => page.status !== 200) },
      numberColumn('Depth', 'depth'),
      numberColumn('Linked from', 'inDegree'),
      { label: 'Share of rank', kind: 'number', cell: (page) => percent(page.pageRank) },
    ],
  });
}

/** @param {View} view @param {Source<LinkRow>} source */
export function linkList(view, source) {
  const { from, to, text, place } = linkColumns(view);
  const columns = [from, to, text, place].map((column) => ({ ...column, sort: undefined }));
  return serverTable(view, { ...source, name: 'links', none: ['There is no such link'], columns });
}

/**
 * The pages of a section or a cluster that each of its figures counts, by the view's setting `only`.
 * @type {Record<string, {noun: string, where: string | null}>}
 */
const SUBSETS = {
  '': { noun: 'Pages', where: null },
  live: { noun: 'Live pages', where: 'live' },
  orphans: { noun: 'Orphans', where: 'indexable && depth == null' },
  deep: { noun: 'Deep pages', where: 'indexable && depth >= 4' },
};

/** @param {View} view */
export function subset(view) {
  return SUBSETS[view.get('only')] ?? SUBSETS[''];
}

/**
 * The figures that sections and clusters share.
 * @template {Pick<SectionRow, 'liveCount' | 'pageRank' | 'meanDepth' | 'orphanCount' | 'deepCount'>} Group
 * @param {(group: Group, params: Row) => string | false} href Of the group's pages.
 * @returns {Column<Group>[]}
 */
export function groupColumns(href) {
  return [
    { label: 'Live pages', kind: 'number', cell: (group) => figure(group.liveCount, href(group, { only: 'live' })) },
    { label: 'Share of rank', kind: 'number', cell: (group) => rankBar(group.pageRank) },
    { label: 'Mean depth', kind: 'number', cell: (group) => group.meanDepth?.toFixed(1) ?? number(null) },
    { label: 'Orphans', kind: 'number', cell: (group) => figure(group.orphanCount, href(group, { only: 'orphans' })) },
    { label: 'Deep pages', kind: 'number', cell: (group) => figure(group.deepCount, href(group, { only: 'deep' })) },
  ];
}
