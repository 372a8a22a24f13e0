// The list of all crawls.

import { ask, askUnlessGone } from '../api.js';
import { h } from '../dom.js';
import { date } from '../format.js';
import { action } from '../forms.js';
import { badge, empty, heading, nameBadge } from '../parts.js';
import * as Q from '../queries.js';
import { numberColumn, table } from '../table.js';
import { href, reload } from '../view.js';

/** @import { CrawlRow } from '../../types.js' */
/** @import { Column } from '../table.js' */
/** @import { View } from '../view.js' */

/** @typedef {CrawlRow & {project?: {name: string} | null}} Listed */

/** @param {Listed} crawl */
function deleteButton(crawl) {
  const remove = () => askUnlessGone(Q.DeleteCrawl, { id: crawl.id }).then(reload);
  return crawl.canRun && crawl.state !== 'RUNNING'
    && action('Delete', remove, { tone: 'danger', confirm: `Delete crawl ${crawl.id} of ${crawl.site.name} for good?` });
}

/** @type {Column<Listed>[]} */
const COLUMNS = [
  { label: 'No.', kind: 'number', cell: (c) => c.id },
  {
    label: 'Site', kind: 'text',
    cell: (c) => h('a', { href: href(`crawl/${c.id}/${c.state === 'FINISHED' ? 'home' : 'live'}`) }, c.site.name),
  },
  { label: 'Project', cell: (c) => c.project?.name, when: (rows) => rows.some((c) => c.project) },
  { label: 'Started', cell: (c) => date(c.startedAt) },
  { label: 'State', cell: (c) => (c.state === 'FINISHED' && !c.complete ? badge('Incomplete', 'warn') : nameBadge(c.state)) },
  numberColumn('Pages', 'pageCount'),
  numberColumn('Links', 'linkCount'),
  { label: 'Actions', cell: deleteButton, when: (rows) => rows.some((c) => c.canRun) },
];

/** @param {Listed[]} rows */
export function crawlTable(rows) {
  return rows.length ? table('Crawls', COLUMNS, rows) : empty('No crawl yet', 'Each crawl is kept here, to look at and compare.');
}

/** @param {View} view */
export async function crawls(view) {
  const data = await ask(Q.Crawls, {}, view.signal);
  return [
    heading('All crawls', 'Newest first.', h('a', { class: 'button primary', href: href('new') }, 'New crawl')),
    h('div', 'card', crawlTable(data.crawls)),
  ];
}
