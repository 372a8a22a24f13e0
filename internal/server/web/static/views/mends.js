// Links that lead to a redirect or an error, with the page that each should lead to.

import { decideAll, readAll } from '../batches.js';
import { h } from '../dom.js';
import { count } from '../format.js';
import { action } from '../forms.js';
import { badge } from '../parts.js';
import * as Q from '../queries.js';
import { serverTable } from '../table.js';
import { Ticks } from '../ticks.js';

/** @import { MendRow } from '../../types.js' */
/** @import { View } from '../view.js' */
/** @import { Changed } from './tasks.js' */

/** @type {Record<MendRow['reason'], string>} */
const REASONS = {
  REDIRECT: 'It redirects there',
  LONGER_SLUG: 'The server may only have completed the address',
  SAME_CONTENT: 'It has the old page’s content',
  SAME_SLUG: 'Its address ends in the same words',
  SAME_NAME: 'Its heading is the link’s text',
};

/** @param {View} view @param {Changed} changed */
export async function mendList(view, changed) {
  /** @param {{first: number, after: string | null}} part */
  const load = async ({ first, after }) => {
    const { mends } = await view.ask(Q.MendList, { first, after });
    return { ...mends.rows, warnings: mends.warnings.map((text) => text.replace('whose reason is not REDIRECT', 'that are marked so')) };
  };
  /** @type {Ticks<MendRow>} */
  const ticks = new Ticks(view, ['mends'], (mend) => `${mend.from.url} ${mend.replaces}`);
  /** @param {MendRow[]} rows @param {string} label @param {'accept' | 'reject'} verdict */
  const decide = (rows, label, verdict) => action(label, async () => {
    const warnings = await decideAll(view, verdict, rows.map(({ from, to, replaces }) => ({ from: from.url, to: to.url, replaces: [replaces] })));
    ticks.clear();
    await changed(`${verdict === 'accept' ? 'Accepted' : 'Rejected'} ${count(rows.length, 'link')} to mend.`, warnings);
  }, { tone: verdict === 'accept' ? 'primary' : '' });

  const { totalCount } = await load({ first: 0, after: null });
  const list = serverTable(view, {
    name: 'links to mend', load, question: () => ['mends', { segment: null }],
    columns: [
      { ...ticks.column((mend) => `Tick the link from ${view.short(mend.from.url)} to ${view.short(mend.replaces)}`), when: () => view.crawl.canRun },
      { label: 'On this page', kind: 'text', cell: (mend) => view.link(mend.from.url) },
      { label: 'Leads to', kind: 'text', cell: (mend) => view.link(mend.replaces) },
      { label: 'Should lead to', kind: 'text', cell: (mend) => view.link(mend.to.url) },
      { label: 'Why', kind: 'text', cell: ({ reason }) => [reason !== 'REDIRECT' && badge('A guess', 'warn'), ` ${REASONS[reason]}`] },
    ],
    none: ['No link can be mended', 'No link in a page’s own text leads to a permanent redirect, or to an error with a likely successor.'],
  });
  return [
    h('p', 'muted', 'These links lead to a redirect or an error. Accepted as tasks, they can be applied like any other.',
      view.segment && ' This list is of the whole site, whatever the segment.'),
    list,
    totalCount > 0 && view.crawl.canRun
      && ticks.bar(() => readAll(load), (rows) => [decide(rows, 'Reject', 'reject'), decide(rows, 'Accept as tasks', 'accept')]),
  ];
}
