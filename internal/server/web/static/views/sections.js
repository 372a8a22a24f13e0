// The site's sections, by folder, page type or segment, and the matrix of the links between them.

import { h } from '../dom.js';
import { downloadTable } from '../download.js';
import { count, number, percent } from '../format.js';
import { control } from '../forms.js';
import { card, empty, heading, slot } from '../parts.js';
import * as Q from '../queries.js';
import { serverTable } from '../table.js';
import { advice, detail, figure, groupColumns, linkList, pageList, subset } from './behind.js';
import { PAGE_TYPES } from './page-columns.js';
import { MAX_POWER } from './sums.js';

/** @import { PageType, SectionCellRow, SectionKey, SectionRow } from '../../types.js' */
/** @import { Row } from '../api.js' */
/** @import { Setting } from '../forms.js' */
/** @import { View } from '../view.js' */

const OTHER = 'other'; // the server's name for the section of the remaining pages
const GRID_SECTIONS = 16; // more columns would not be read
const MOST_SECTIONS = 200; // that the server makes

/** @type {Setting} */
const GROUPING = { name: 'by', label: 'Group by', options: [['', 'Folder'], ['TYPE', 'Page type'], ['SEGMENT', 'Segment']] };
/** @type {Setting[]} */
const MATRIX_SETTINGS = [
  { name: 'measure', label: 'Show', options: [['', 'Links'], ['rank', 'Rank']] },
  { name: 'power', label: 'Steps', type: 'number', min: 1, max: MAX_POWER, placeholder: '1' },
];

/** @param {View} view @returns {SectionKey} */
function groupedBy(view) {
  return view.choice('by') || 'FOLDER';
}

/** @param {View} view @param {Row} [params] */
function sectionsHref(view, params) {
  return view.href('sections', { by: view.get('by'), ...params });
}

/** @param {View} view @param {string} name */
export function sectionLabel(view, name) {
  if (name === OTHER && view.segment) return 'The rest of the site';
  if (name === OTHER) return groupedBy(view) === 'TYPE' ? 'Not live' : 'Other pages';
  if (groupedBy(view) === 'TYPE') return PAGE_TYPES[/** @type {PageType} */ (name)] ?? name;
  return name === '/' && groupedBy(view) === 'FOLDER' ? 'Top level' : name;
}

/** @param {View} view */
export function sections(view) {
  if (view.get('name')) return sectionPages(view);
  if (view.get('from') || view.get('to')) return sectionLinks(view);
  const content = slot(() => sectionCards(view));
  return [
    heading('Sections', 'How each part of the site does, and how the parts link to each other.'),
    advice('Look for a section with many pages but little rank, and link to it from the sections that have most. '
      + 'If the site has few folders, group by page type.'),
    h('div', 'row controls', control(view, GROUPING, content.refresh)),
    content,
  ];
}

/** @param {View} view */
async function sectionCards(view) {
  if (groupedBy(view) === 'SEGMENT' && !await hasSegments(view)) return noSegments(view);
  const grid = slot(() => matrix(view));
  const settings = h('div', 'row controls', MATRIX_SETTINGS.map((setting) => control(view, setting, grid.refresh)));
  return [h('div', 'card', sectionTable(view)), card('From section to section', settings, grid)];
}

/** @param {View} view */
export async function hasSegments(view) {
  return (await view.ask(Q.SegmentNames, {})).site.segmentNames.length > 0;
}

/** @param {View} view */
export function noSegments(view) {
  return h('div', 'card', empty('The site has no segments yet', 'A segment is a saved choice of pages, such as all products.',
    h('a', { class: 'button', href: view.href('settings', { tab: 'segments' }) }, 'Set up segments')));
}

/** @param {View} view */
function sectionTable(view) {
  const by = groupedBy(view);
  /**
   * Under a segment, the remaining pages include all those outside it, which no list of the segment's can show.
   * @param {SectionRow} section @param {Row} [params]
   */
  const pagesHref = ({ name }, params) => !(name === OTHER && view.segment) && sectionsHref(view, { name, ...params });
  return serverTable(view, {
    name: 'sections',
    blocks: true,
    load: async (part) => {
      const { sections: found, warnings } = await view.ask(Q.Sections, { ...part, by });
      return { ...found, warnings };
    },
    question: () => ['sections', { by }],
    none: ['The crawl has no pages yet'],
    columns: [
      { label: 'Section', kind: 'text', cell: (row) => h(pagesHref(row) ? 'a' : 'span', { href: pagesHref(row) }, sectionLabel(view, row.name)) },
      ...groupColumns(pagesHref),
      { label: 'Links in', kind: 'number', cell: (row) => figure(row.linksIn, sectionsHref(view, { to: row.name })) },
      { label: 'Links out', kind: 'number', cell: (row) => figure(row.linksOut, sectionsHref(view, { from: row.name })) },
    ],
  });
}

/** @param {View} view */
async function matrix(view) {
  const parameters = { by: groupedBy(view), power: Number(view.get('power') || 1) };
  const { sectionMatrix: cells } = await view.ask(Q.SectionMatrix, { ...parameters, first: GRID_SECTIONS * MOST_SECTIONS });
  const total = Math.sqrt(cells.totalCount);
  if (!total) return empty('The crawl has no pages yet');
  const shown = Math.min(total, GRID_SECTIONS);
  const rows = Array.from({ length: shown }, (_, row) => cells.nodes.slice(row * total, row * total + shown));
  const download = () => downloadTable(view, 'section-matrix', ['sections', { ...parameters, matrix: view.get('measure') || 'links' }]);
  const cut = shown < total ? ` These are the ${shown} strongest of ${number(total)} sections; the download has all.` : '';
  return [
    heatTable(view, rows, parameters.power),
    h('div', { class: 'row apart', 'data-total': cells.totalCount },
      h('p', 'muted small prose', matrixCaption(view, parameters.power) + cut), h('button', { click: download }, 'Download CSV')),
  ];
}

/** @param {View} view @param {number} power */
function matrixCaption(view, power) {
  const way = 'from the row’s section to the column’s';
  if (view.get('measure')) return `The share of the site’s rank that goes ${way} in ${count(power, 'step')}.`;
  return power === 1 ? `Links ${way}. Choose a number to see them.` : `Chains of ${power} links ${way}, with each section taken as one page.`;
}

/** @param {View} view @param {SectionCellRow[][]} rows @param {number} power */
function heatTable(view, rows, power) {
  /** @param {SectionCellRow} cell */
  const valueOf = (cell) => (view.get('measure') ? cell.rankFlow : cell.links);
  const most = Math.max(...rows.flat().map(valueOf));
  /** @param {SectionCellRow} cell */
  const draw = (cell) => {
    const value = valueOf(cell);
    if (!value) return h('td', 'number muted', '0');
    const text = view.get('measure') ? percent(value) : number(value);
    const element = h('td', 'number', power === 1 ? h('a', { href: sectionsHref(view, { from: cell.from, to: cell.to }) }, text) : text);
    element.style.setProperty('--heat', String(Math.sqrt(value / most))); // The root keeps small values visible beside a menu's.
    return element;
  };
  const head = h('tr', {}, h('th', { scope: 'col' }, 'From ↓  to →'),
    rows[0].map((cell) => h('th', { scope: 'col', class: 'number' }, sectionLabel(view, cell.to))));
  const body = rows.map((row) => h('tr', {}, h('th', { scope: 'row' }, sectionLabel(view, row[0].from)), row.map(draw)));
  return h('div', { class: 'scroll', tabindex: 0, role: 'group', 'aria-label': 'Matrix of sections' },
    h('table', 'heat', h('thead', {}, head), h('tbody', {}, body)));
}

/** @param {View} view */
function sectionPages(view) {
  const { noun, where } = subset(view);
  const parameters = { name: view.get('name'), by: groupedBy(view), where };
  return detail(`${noun}: ${sectionLabel(view, parameters.name)}`, 'In this section, strongest first.', ['All sections', sectionsHref(view)],
    pageList(view, {
      load: async (part) => (await view.ask(Q.SectionPages, { ...part, ...parameters })).sectionPages,
      question: () => ['sections', parameters],
    }));
}

/** @param {View} view */
function sectionLinks(view) {
  const parameters = { from: view.get('from') || null, to: view.get('to') || null, by: groupedBy(view) };
  const [from, to] = [parameters.from, parameters.to].map((name) => (name ? sectionLabel(view, name) : 'the rest of the site'));
  return detail(`Links from ${from} to ${to}`, 'The links that pass rank, redirects and canonicals among them.',
    ['All sections', sectionsHref(view)], linkList(view, {
      load: async (part) => (await view.ask(Q.SectionLinks, { ...part, ...parameters })).sectionLinks,
      question: () => ['sections', parameters],
    }));
}
