// All that is known of one page.

import { h } from '../dom.js';
import { ORPHAN_REASONS, count, evidence, number, percent, sentence, words } from '../format.js';
import { badge, card, empty, facts, heading, nameBadge, notices, slot, statusBadge, tile } from '../parts.js';
import * as Q from '../queries.js';
import { NO_ROWS, serverTable, table } from '../table.js';
import { linkColumns } from './links.js';
import { GAIN, proposalColumns } from './proposals.js';

/** @import { PageDetail, Role } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @type {Record<Role, string>} */
const ROLES = {
  HUB: 'offers many routes', DESTINATION: 'many routes end here', CROSSROADS: 'many routes start and end here', FRINGE: 'few routes pass it',
};

/** @param {PageDetail} page */
function orphanNotice(page) {
  const reason = page.orphan && `${ORPHAN_REASONS[page.orphan]}.`;
  return page.indexable ? `An orphan. ${reason}` : `${reason} It is not indexable, so it doesn't count among the orphans.`;
}

/** @param {View} view */
export async function pageDetail(view) {
  const { page } = await view.ask(Q.OnePage, { url: view.get('url') });
  if (!page) return [heading('Page', view.get('url')), h('div', 'card', empty('This crawl has no such page'))];
  const doubts = page.orphan ? (await view.ask(Q.Warnings, {})).warnings : [];
  const inGraph = page.pageRank != null;
  return [
    heading(page.title || view.short(page.url), [
      h('a', { href: page.url, target: '_blank', rel: 'noreferrer' }, page.url), ' ', statusBadge(page.status, page.state), ' ',
      page.live && badge(page.indexable ? 'Indexable' : 'Not indexable', page.indexable ? 'good' : 'warn'),
    ], inGraph && h('a', { class: 'button', href: view.href('map', { around: page.url }) }, 'Show on the map')),
    ...notices([page.reason && sentence(page.reason), page.orphan && orphanNotice(page), ...doubts].filter((text) => text != null)),
    inGraph && measures(page),
    h('div', 'grid wide', card('About', about(view, page)), card('Click path', clickPath(view, page.path))),
    page.live && card('Findings', slot(() => findings(view))),
    page.indexable && card('Suggested links to it', slot(() => suggested(view))),
    card('Links to it', linkTable(view, 'inlinks', Q.Inlinks, 'from')),
    page.live && card('Its links', linkTable(view, 'outlinks', Q.Outlinks, 'to')),
  ];
}

/** @param {PageDetail} page */
function measures(page) {
  return h('div', 'tiles',
    tile('Score', page.score, { note: `of 100; it has ${percent(page.pageRank)} of the rank` }),
    tile('Depth', number(page.depth), { note: 'clicks from the start' }),
    tile('Linked from', page.inDegree, { note: `pages; it links to ${number(page.outDegree)}` }),
    tile('Active sum', page.activeSum, { note: 'routes of 3 clicks start here' }),
    tile('Passive sum', page.passiveSum, { note: 'routes of 3 clicks end here' }),
    tile('Role', h('span', 'word', words(page.role)), { note: page.role ? ROLES[page.role] : '' }));
}

/** @param {View} view @param {{url: string, status?: number | null}[]} pages @param {number} [total] */
function pageList(view, pages, total = pages.length) {
  return total > 0 && h('div', {}, pages.map((page) => h('div', {}, view.link(page.url), ' ', page.status && statusBadge(page.status))),
    total > pages.length && h('div', 'muted', `and ${number(total - pages.length)} more`));
}

/** @param {PageDetail} page */
function language({ lang, detectedLang }) {
  return detectedLang && !lang?.startsWith(detectedLang) ? `${lang || 'Not declared'}; reads as ${detectedLang}` : lang;
}

/** @param {View} view @param {PageDetail} page */
function about(view, page) {
  const traffic = Object.entries({ click: page.clicks, impression: page.impressions, visit: page.visits, 'bot hit': page.botHits });
  return facts([
    ['Description', page.description], ['First h1', page.h1], ['Type', page.contentType],
    ['Language', language(page)],
    ['Length', page.wordCount != null && count(page.wordCount, 'word')],
    ['Answered in', page.responseMs != null && `${number(page.responseMs)} ms`],
    ['Traffic', traffic.flatMap(([noun, n]) => (n == null ? [] : count(n, noun))).join(', ')],
    ['Backlinks', page.referringDomains != null && count(page.referringDomains, 'referring domain')],
    ['Known from', page.sources.map(words).join(', ')], ['Robots', page.noindex && 'noindex'],
    ['Canonical', page.canonical && (page.canonical === page.url ? 'Itself' : view.link(page.canonical))],
    ['Canonical of', pageList(view, page.canonicalFrom.nodes, page.canonicalFrom.totalCount)],
    ['Redirects to', pageList(view, page.redirectChain)],
    ['Redirected from', pageList(view, page.redirectedFrom.nodes, page.redirectedFrom.totalCount)],
    ['Duplicates', page.indexable && slot(() => duplicates(view))],
  ]);
}

/** @param {View} view */
async function duplicates(view) {
  const { page } = await view.ask(Q.PageDuplicates, { url: view.get('url') });
  if (!page?.duplicates) return 'None';
  const others = page.duplicates.members.nodes.map((member) => member.page).filter(({ url }) => url !== page.url);
  return pageList(view, others, page.duplicates.pageCount - 1);
}

/** @param {View} view @param {PageDetail['path']} path */
function clickPath(view, path) {
  if (!path) return h('p', 'muted', 'No click path leads here from the start page.');
  return h('ol', 'path', path.map((page) => h('li', {}, view.titled(page))));
}

/** @param {View} view */
async function findings(view) {
  const nodes = (await view.ask(Q.PageFindings, { url: view.get('url') })).page?.findings.nodes ?? [];
  return nodes.length ? table('Findings', [
    { label: 'Severity', cell: (finding) => nameBadge(finding.severity) },
    { label: 'Check', cell: ({ check }) => h('a', { href: view.href('findings', { check }) }, words(check)) },
    { label: 'Evidence', kind: 'text', cell: (finding) => evidence(view.short(finding.detail)) },
  ], nodes) : h('p', 'muted', 'No check found a fault on this page.');
}

/** @param {View} view */
async function suggested(view) {
  const url = view.get('url');
  const { suggestions } = await view.ask(Q.Suggestions, { url, limit: 5 });
  if (!suggestions.rows.nodes.length) return h('p', 'muted', 'No mention of this page was sure enough to suggest.');
  const { from, words: passage } = proposalColumns(view);
  return [table('Suggested links', [from, passage, GAIN], suggestions.rows.nodes),
    h('a', { href: view.href('strategy', { url }) }, 'See more, and their joint effect')];
}

/** @param {View} view @param {string} name @param {typeof Q.Inlinks} query @param {'from' | 'to'} end The column of the other page. */
function linkTable(view, name, query, end) {
  const columns = linkColumns(view);
  return serverTable(view, {
    name, size: 10, none: ['No links'],
    question: () => ['links', { [end === 'from' ? 'to' : 'from']: view.get('url') }],
    load: async (part) => (await view.ask(query, { ...part, url: view.get('url') })).page?.list ?? NO_ROWS,
    columns: [columns[end], columns.text, columns.place].map((column) => ({ ...column, sort: undefined })),
  });
}
