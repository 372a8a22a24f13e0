// A site's figures over its last crawls.

import { sparkline } from '../charts.js';
import { h } from '../dom.js';
import { count, date, number } from '../format.js';
import * as Q from '../queries.js';

/** @import { Trend } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @typedef {NonNullable<Trend['crawl']>['summary']} Figures */

/** @type {[keyof Figures, string][]} */
const MEASURES = [['liveCount', 'Live pages'], ['orphanCount', 'Orphans'], ['deepCount', 'Deep pages'], ['brokenLinkCount', 'Broken links']];

/** @param {View} view */
export async function trend(view) {
  const { comparable, trend: points } = await view.ask(Q.TrendCrawls, {});
  const crawls = points.flatMap(({ id }) => view.app.crawls.filter((crawl) => crawl.id === id));
  const rule = `It takes the finished crawls that read at least 99% of their pages${comparable ? '' : ', which this one did not'}. `
    + 'A crawl with other filters than this one is left out.';
  if (crawls.length < 2) return h('p', 'muted', `Crawl this site again, and its trend shows here. ${rule}`);
  /** @type {Figures[]} */
  const summaries = [];
  for (const crawl of crawls) { // one at a time, since the server may have to load each
    summaries.push((await view.of(crawl).ask(Q.Trend, { model: null })).summary); // An old crawl may lack a model's data, and counts need none.
  }
  return [
    h('div', 'trends', MEASURES.map(([field, label]) => line(label, summaries.map((summary) => summary[field])))),
    h('p', 'muted small', `${count(crawls.length, 'crawl')} since ${date(crawls[0].startedAt)}. ${rule} `,
      h('a', { href: view.href('compare') }, 'See what changed')),
  ];
}

/** @param {string} label @param {number[]} values Oldest first. */
function line(label, values) {
  return h('div', 'stack',
    h('div', 'row apart', h('span', 'muted', label), `${number(values[0])} → ${number(values.at(-1))}`),
    sparkline(label, values));
}
