// All that is known of one page.

import { h } from '../dom.js';
import { ORPHAN_REASONS, count, number, percent, sentence, words } from '../format.js';
import { badge, card, empty, facts, heading, notices, slot, statusBadge, tile } from '../parts.js';
import * as Q from '../queries.js';
import { somePages } from '../some-pages.js';
import { table } from '../table.js';
import { readable } from '../view.js';
import { PAGE_TYPES, yesOrNo } from './page-columns.js';
import { pageFindings, pageKeywords, pageLinks, pageTasks } from './page-lists.js';
import { GAIN, proposalColumns } from './proposals.js';

/** @import { PageDetail, Role, SomePages } from '../../types.js' */
/** @import { View } from '../view.js' */

const SUGGESTED = 5;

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
  const { page, customNames } = await view.ask(Q.OnePage, { url: view.get('url') });
  if (!page) return [heading('Page', view.get('url')), h('div', 'card', empty('This crawl has no such page'))];
  const { url } = page;
  const { warnings, keywords, tasksTo, tasksFrom } = await view.ask(Q.PageExtras, { url });
  const messages = [page.reason && sentence(page.reason), ...(page.orphan ? [orphanNotice(page), ...warnings] : [])];
  return [
    pageHeading(view, page),
    ...notices(messages.filter((text) => text != null)),
    page.pageRank != null && measures(page),
    h('div', 'grid wide', card('About', about(view, page, customNames)), card('Click path', clickPath(view, page.path))),
    page.live && card('Findings', pageFindings(view, url)),
    keywords.totalCount > 0 && card('Keywords', pageKeywords(view, url)),
    tasksTo.totalCount > 0 && card('Tasks: links to it', pageTasks(view, { to: [url] })),
    tasksFrom.totalCount > 0 && card('Tasks: links on it', pageTasks(view, { from: [url] })),
    page.indexable && card('Suggested links to it', slot(() => suggested(view))),
    card('Links to it', pageLinks(view, url, 'inlinks')),
    (page.live || page.redirectChain.length > 0) && card('Its links', pageLinks(view, url, 'outlinks')),
  ];
}

/** @param {View} view @param {PageDetail} page */
function pageHeading(view, page) {
  const lead = [
    h('a', { href: page.url, target: '_blank', rel: 'noreferrer' }, readable(page.url)), ' ', statusBadge(page.status, page.state), ' ',
    page.live && badge(page.indexable ? 'Indexable' : 'Not indexable', page.indexable ? 'good' : 'warn'),
  ];
  return heading(page.title || readable(view.short(page.url)), lead,
    page.pageRank != null && h('a', { class: 'button', href: view.href('map', { around: page.url }) }, 'Show on the map'),
    page.live && h('a', { class: 'button', href: view.href('whatif', { do: 'DELETE', from: view.short(page.url) }) }, 'What if…'),
    page.indexable && h('a', { class: 'button primary', href: view.href('review', { to: page.url }) }, 'Find links to it'));
}

/** @param {PageDetail} page */
function measures(page) {
  return h('div', 'tiles',
    tile('Score', page.score, { note: `of 100; it has ${percent(page.pageRank)} of the rank` }),
    tile('Depth', number(page.depth), { note: 'clicks from the start' }),
    tile('Linked from', page.inDegree, { note: `pages; it links to ${number(page.outDegree)}` }),
    tile('Editorially', page.editorialInDegree, { note: 'pages link to it in their text' }),
    tile('Active sum', page.activeSum, { note: 'routes of 3 clicks start here' }),
    tile('Passive sum', page.passiveSum, { note: 'routes of 3 clicks end here' }));
}

/** @param {View} view @param {string} url @param {SomePages} first @param {typeof Q.RedirectedFrom} query */
function referrers(view, url, first, query) {
  return first.totalCount > 0 && somePages(view, first, async (part) => (await view.ask(query, { ...part, url })).page?.list);
}

/** @param {View} view @param {PageDetail['redirectChain']} chain */
function redirects(view, chain) {
  return chain.length > 0 && chain.map((page) => h('div', {}, view.link(page.url), ' ', page.status && statusBadge(page.status)));
}

/** @param {PageDetail} page */
function language({ lang, detectedLang }) {
  return detectedLang && !lang?.startsWith(detectedLang) ? `${lang || 'Not declared'}; reads as ${detectedLang}` : lang;
}

/** @param {View} view @param {PageDetail} page @param {string[]} customNames */
function about(view, page, customNames) {
  const traffic = Object.entries({ click: page.clicks, impression: page.impressions, visit: page.visits, 'bot hit': page.botHits });
  return facts([
    ['Type', page.pageType && [PAGE_TYPES[page.pageType], h('div', 'muted small', sentence(page.pageTypeReason ?? ''))]],
    ['Role', page.role && [words(page.role), h('div', 'muted small', sentence(ROLES[page.role]))]],
    ['Worth promoting', page.live && yesOrNo(page.promotable)], ['In stock', yesOrNo(page.inStock)],
    ...customNames.map((name, i) => /** @type {[string, string | null]} */ ([name, page.customValues[i]])),
    ['Description', page.description], ['First h1', page.h1], ['Format', page.contentType],
    ['Language', language(page)],
    ['Length', page.wordCount != null && count(page.wordCount, 'word')],
    ['Answered in', page.responseMs != null && `${number(page.responseMs)} ms`],
    ['Traffic', traffic.flatMap(([noun, n]) => (n == null ? [] : count(n, noun))).join(', ')],
    ['Backlinks', page.referringDomains != null && count(page.referringDomains, 'referring domain')],
    ['Known from', page.sources.map(words).join(', ')], ['Robots', page.noindex && 'noindex'],
    ['Canonical', page.canonical && (page.canonical === page.url ? 'Itself' : view.link(page.canonical))],
    ['Canonical of', referrers(view, page.url, page.canonicalFrom, Q.CanonicalFrom)],
    ['Redirects to', redirects(view, page.redirectChain)],
    ['Redirected from', referrers(view, page.url, page.redirectedFrom, Q.RedirectedFrom)],
    ['Duplicates', page.indexable && slot(() => duplicates(view, page.url))],
  ]);
}

/** @param {View} view @param {string} url */
async function duplicates(view, url) {
  /** The page is a member of its own group, and is left out. @param {{first: number, after: string | null}} part */
  const load = async (part) => {
    const members = (await view.ask(Q.PageDuplicates, { ...part, url })).page?.duplicates?.members;
    return members && { ...members, totalCount: members.totalCount - 1, nodes: members.nodes.map(({ page }) => page).filter((page) => page.url !== url) };
  };
  const first = await load({ first: 10, after: null });
  return first ? somePages(view, first, load) : 'None';
}

/** @param {View} view @param {PageDetail['path']} path */
function clickPath(view, path) {
  if (!path) return h('p', 'muted', 'No click path leads here from the start page.');
  return h('ol', 'path', path.map((page) => h('li', {}, view.titled(page))));
}

/** @param {View} view */
async function suggested(view) {
  const url = view.get('url');
  const { suggestions: { rows: { nodes }, foundCount } } = await view.ask(Q.Suggestions, { url, limit: SUGGESTED });
  if (!nodes.length) return h('p', 'muted', 'No mention of this page was sure enough to suggest.');
  const { from, words: passage } = proposalColumns(view);
  return [
    table('Suggested links', [from, passage, GAIN], nodes),
    h('p', 'muted small', `${number(nodes.length)} of ${number(foundCount)}. `, h('a', { href: view.href('review', { to: url }) }, 'Review them all')),
  ];
}
