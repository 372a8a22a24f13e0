// What changed between two crawls.

import { h } from '../dom.js';
import { ORPHAN_REASONS, crawlName, evidence, number, percent, sentence, words } from '../format.js';
import { control } from '../forms.js';
import { card, empty, heading, nameBadge, notices, slot, tile } from '../parts.js';
import * as Q from '../queries.js';
import { serverTable } from '../table.js';
import { againButton } from './again.js';
import { lostPagesNotice, problemBadge, problemCard, redirectCard } from './migration.js';

/** @import { Change, Changes, ChangesVariables } from '../../types.js' */
/** @import { Query } from '../api.js' */
/** @import { Crawl, View } from '../view.js' */

/** @type {Record<string, [string, Query<Changes, ChangesVariables>, Partial<ChangesVariables>?]>} */
const LISTS = {
  '': ['All changes', Q.Changes],
  added: ['New pages', Q.Changes, { changes: ['ADDED'] }],
  removed: ['Lost pages', Q.Changes, { changes: ['REMOVED'] }],
  moved: ['Moved pages', Q.Changes, { changes: ['MOVED'] }],
  changed: ['Changed pages', Q.Changes, { changes: ['CHANGED'] }],
  problems: ['Pages with a problem', Q.Changes, { problems: true }],
  orphans: ['New orphans', Q.NewOrphans],
  rank: ['Largest changes of rank', Q.RankChanges],
};

/** The download's names for the lists that have a query of their own. @type {Record<string, string>} */
const SUMMARY_PARTS = { orphans: 'newOrphans', rank: 'rankChanges' };

const ROWS = 15; // Three lists share the screen.
const LEAD = 'What changed since an earlier crawl.';

/** @param {View} view */
export async function compare(view) {
  const others = view.app.crawls.filter((crawl) => crawl.id !== view.crawl.id);
  if (!others.length) {
    return [heading('Compare', LEAD), h('div', 'card', empty('There is only one crawl',
      'Crawl the site again after a change, or crawl its staging copy.', againButton(view)))];
  }
  if (!view.get('old')) view.set('old', (await view.ask(Q.PreviousCrawl, {})).previous?.id ?? '');
  const result = slot(async () => (others.some((crawl) => crawl.id === view.get('old')) ? changes(view) : noOldCrawl(view)));
  /** @param {Crawl} crawl */
  const elsewhere = (crawl) => Number(crawl.site.id !== view.crawl.site.id);
  /** @type {[string, string][]} */
  const crawls = others.sort((a, b) => elsewhere(a) - elsewhere(b)).map((crawl) => [crawl.id, crawlName(crawl)]);
  const chooser = control(view, { name: 'old', label: 'Compared with', options: [['', 'Choose a crawl…'], ...crawls] }, result.refresh);
  return [heading('Compare', LEAD, chooser), result];
}

/** @param {View} view */
function noOldCrawl(view) {
  if (view.get('old')) return h('div', 'card', empty('That crawl is not there to compare with', 'It may have been deleted. Choose another above.'));
  return h('div', 'card', empty('Choose a crawl to compare with',
    'By default it is the last earlier crawl of this site that finished and read at least 99% of its pages. '
    + 'You can choose any other above, such as that of the site before it moved.'));
}

/** @param {View} view */
async function changes(view) {
  const { diff } = await view.ask(Q.Diff, { old: view.get('old') });
  const backwards = view.app.crawls.some((old) => old.id === view.get('old') && old.startedAt > view.crawl.startedAt);
  /** @param {string} label @param {number} value @param {string} show */
  const listTile = (label, value, show) => tile(label, value, { href: view.href('compare', { old: view.get('old'), show }) });
  return [
    backwards && h('p', 'notice', 'The other crawl is the later one, so what is called new here is what the site has since lost.'),
    ...notices(diff.warnings),
    h('div', 'tiles',
      listTile('New pages', diff.addedCount, 'added'), listTile('Lost pages', diff.removedCount, 'removed'),
      listTile('Moved', diff.movedCount, 'moved'), listTile('Changed', diff.changedCount, 'changed'),
      listTile('New orphans', diff.newOrphans.totalCount, 'orphans')),
    diff.removedCount > 0 && await lostPagesNotice(view),
    diff.problems.length > 0 && problemCard(view, diff.problems),
    card('Pages', changeTable(view)),
    (diff.problems.length > 0 || diff.removedCount > 0) && redirectCard(view),
    card('New findings', findingTable(view)),
    card('Links', linkTable(view)),
  ];
}

/** @param {View} view */
function findingTable(view) {
  return serverTable(view, {
    name: 'new findings', none: ['No check found a new fault'], size: ROWS,
    question: () => ['diff', { old: view.get('old'), only: 'newFindings' }],
    load: async (part) => (await view.ask(Q.NewFindings, { ...part, old: view.get('old') })).diff.newFindings,
    columns: [
      { label: 'Severity', cell: (row) => nameBadge(row.severity) },
      { label: 'Check', cell: ({ check }) => h('a', { href: view.href('findings', { check }) }, words(check)) },
      { label: 'Page', kind: 'text', cell: (row) => view.link(row.url) },
      { label: 'Detail', kind: 'text', cell: (row) => evidence(view.short(row.detail)) },
    ],
  });
}

/** @param {(number | null)[]} values @param {(value: number) => string} write */
export function beforeAndAfter(values, write) {
  return [...new Set(values.map((value) => (value == null ? 'none' : write(value))))].join(' → ');
}

/** @param {View} view @param {Change} row */
function detail(view, row) {
  const reasons = new RegExp(`\\b(${Object.keys(ORPHAN_REASONS).join('|')})\\b`, 'g');
  return sentence(view.short(row.detail).replace(reasons, (name) => `(${words(name).toLowerCase()})`)) || (row.orphanAfter && ORPHAN_REASONS[row.orphanAfter]);
}

/** @param {View} view */
function changeTable(view) {
  return serverTable(view, {
    name: 'changes', none: ['No page in this list', 'A page can also gain faults and links. Those are listed below.'], size: ROWS,
    question: () => ['diff', { old: view.get('old'), ...LISTS[view.get('show')]?.[2], only: SUMMARY_PARTS[view.get('show')] }],
    load: async (part) => {
      const [, query, variables] = LISTS[view.get('show')] ?? LISTS[''];
      return (await view.ask(query, { ...part, ...variables, old: view.get('old') })).diff.list;
    },
    settings: [{ name: 'show', label: 'Show', options: Object.entries(LISTS).map(([key, [label]]) => [key, label]) }],
    columns: [
      { label: 'Page', kind: 'text', cell: (row) => (row.change === 'REMOVED' ? view.short(row.url) : view.link(row.urlAfter ?? row.url)) },
      { label: 'Change', cell: (row) => [nameBadge(row.change), ' ', row.problem && problemBadge(row.problem)] },
      { label: 'Detail', kind: 'text', cell: (row) => detail(view, row) },
      { label: 'Same content at', kind: 'text', cell: (row) => row.bestMatch && view.link(row.bestMatch), when: (rows) => rows.some((row) => row.bestMatch) },
      { label: 'Depth', kind: 'number', cell: (row) => beforeAndAfter([row.depth, row.depthAfter], number) },
      { label: 'Share of rank', kind: 'number', cell: (row) => beforeAndAfter([row.pageRank, row.pageRankAfter], percent) },
    ],
  });
}

/** @param {View} view */
function linkTable(view) {
  return serverTable(view, {
    name: 'changed links', none: ['No link was added or removed'], size: ROWS,
    question: () => ['diff', { old: view.get('old'), links: true }],
    load: async (part) => (await view.ask(Q.ChangedLinks, { ...part, old: view.get('old') })).diff.links,
    columns: [
      { label: 'From', kind: 'text', cell: (row) => (row.change === 'ADDED' ? view.link(row.from) : view.short(row.from)) },
      { label: 'To', kind: 'text', cell: (row) => view.short(row.to) },
      { label: 'Anchor', kind: 'text', cell: (row) => row.anchor },
      { label: 'Change', cell: (row) => nameBadge(row.change) },
    ],
  });
}
