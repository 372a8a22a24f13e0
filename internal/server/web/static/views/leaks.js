// The links that waste rank, and the pages on which it is wasted.

import { h } from '../dom.js';
import { count, percent, words } from '../format.js';
import { badge, heading, slot, tile } from '../parts.js';
import * as Q from '../queries.js';
import { serverTable } from '../table.js';
import { advice, detail, figure, gapWarnings, linkList, pageList } from './behind.js';

/** @import { LeakRow, Sink } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @type {Record<Sink, {label: string, plural: string, tone: string}>} */
const SINKS = {
  ERROR: { label: 'Error', plural: 'Error pages', tone: 'bad' },
  REDIRECT: { label: 'Redirect', plural: 'Redirects', tone: 'warn' },
  NOINDEX: { label: 'Noindex', plural: 'Noindex pages', tone: '' },
  BLOCKED: { label: 'Blocked', plural: 'Blocked by robots.txt', tone: '' },
};

/** @param {View} view */
export function leaks(view) {
  if (view.get('url')) return leakLinks(view);
  if (view.get('pages') in SINKS) return sinkPages(view, view.choice('pages'));
  return [
    heading('Leaks', [
      'Links that send rank to pages that can’t use it. A link that repeats on many pages is one row.',
      view.segment && ' The tiles are of the whole site, and the list has the links on the segment’s pages.',
    ]),
    advice('Work down from the top, where most is wasted. A link in a menu or a footer is mended once, in its template.'),
    slot(() => sinkTiles(view)),
    h('div', 'card', leakTable(view)),
  ];
}

/** @param {View} view */
async function sinkTiles(view) {
  const { sinks } = await view.ask(Q.Sinks, {});
  return h('div', 'tiles', sinks.map(({ sink, pageCount, pageRank }) => tile(SINKS[sink].plural, pageCount, {
    note: `${percent(pageRank)} of the rank`, href: pageCount ? view.href('leaks', { pages: sink }) : undefined,
  })));
}

/** @param {View} view */
function leakTable(view) {
  const parameters = () => ({ sink: view.choice('sink') || null });
  /** @type {[string, string][]} */
  const kinds = Object.entries(SINKS).map(([sink, { plural }]) => [sink, plural]);
  /** @param {LeakRow} leak */
  const target = (leak) => [
    view.link(leak.to.url), ' ', badge(SINKS[leak.sink].label, SINKS[leak.sink].tone), h('div', 'muted small', view.short(leak.advice)),
  ];
  /** @param {LeakRow} leak */
  const source = (leak) => [
    view.link(leak.from.url), leak.sourceCount > 1 && ` and ${count(leak.sourceCount - 1, 'more page')}`,
    h('div', 'muted small', words(leak.via), leak.anchor && `: “${leak.anchor}”`),
  ];
  return serverTable(view, {
    name: 'leaks',
    load: async (part) => {
      const { leaks: found, complete } = await view.ask(Q.Leaks, { ...part, ...parameters() });
      return { ...found, warnings: gapWarnings(complete, 'there may be more leaks') };
    },
    question: () => ['leaks', parameters()],
    settings: [{ name: 'sink', label: 'Links to', options: [['', 'Any of these'], ...kinds] }],
    none: ['No leak found', 'None of the links that were checked passes rank to such a page.'],
    columns: [
      { label: 'Link to', kind: 'text', cell: target },
      { label: 'On', kind: 'text', cell: source },
      { label: 'Links', kind: 'number', cell: (leak) => figure(leak.linkCount, view.href('leaks', { url: leak.to.url, via: leak.via })) },
      { label: 'Rank wasted', kind: 'number', cell: (leak) => percent(leak.rankLost) },
    ],
  });
}

/** @param {View} view */
function leakLinks(view) {
  const parameters = { url: view.get('url'), via: view.choice('via') || null };
  const lead = ['The links that lead to ', view.link(parameters.url), ', or from the same template to URLs like it.'];
  return detail('The links of a leak', lead, ['All leaks', view.href('leaks')], linkList(view, {
    load: async (part) => (await view.ask(Q.LeakLinks, { ...part, ...parameters })).leakLinks,
    question: () => ['leaks', parameters],
  }));
}

/** @param {View} view @param {Sink} sink */
function sinkPages(view, sink) {
  return detail(SINKS[sink].plural, 'On the whole site, those that hold most rank first.', ['All leaks', view.href('leaks')], pageList(view, {
    load: async (part) => (await view.ask(Q.SinkPages, { ...part, sink })).sinkPages,
    question: () => ['leaks', { by: 'page', sink, segment: null }],
  }));
}
