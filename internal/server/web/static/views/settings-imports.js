// The settings' tab of imports: what the site has, and what more it takes.

import { h } from '../dom.js';
import { date } from '../format.js';
import { card, empty, slot } from '../parts.js';
import * as Q from '../queries.js';
import { numberColumn, table } from '../table.js';
import { IMPORT_KINDS, importCard } from './imports.js';

/** @import { ImportKind } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @type {{kind: ImportKind, source: string, gives: string}[]} */
const FILES = [
  {
    kind: 'SEARCH_CONSOLE',
    source: 'In Search Console, open Performance and choose Export. Use the ZIP or the workbook as it comes.',
    gives: 'Clicks and impressions, so that pages that earn traffic come first.',
  },
  {
    kind: 'QUERIES',
    source: 'A table with both a page and a query in each row, as Looker Studio or Search Analytics for Sheets exports it.',
    gives: 'The words that each page is found by, which make good link text.',
  },
  {
    kind: 'DAYS',
    source: 'A table with a page, a date and clicks in each row, from the same tools.',
    gives: 'The history that shows what your new links did.',
  },
  { kind: 'ANALYTICS', source: 'In Google Analytics 4, download the report Pages and screens, by page path.', gives: 'Visits.' },
  { kind: 'LOG', source: 'The access log of your web server, from your host.', gives: 'Visits, and how often search engines come by.' },
  {
    kind: 'BACKLINKS',
    source: 'An export of Ahrefs, Semrush or Majestic, or the Links report of Search Console.',
    gives: 'How many other sites link to each page.',
  },
  {
    kind: 'KEYWORDS',
    source: 'Your own spreadsheet, with the columns URL, Keyword and Priority.',
    gives: 'The site’s keywords, in place of all that it has.',
  },
  { kind: 'LIST', source: 'A sitemap, or any text or table with URLs.', gives: 'Pages that no link leads to, which may be orphans.' },
];

/** @param {View} view */
async function importsSoFar(view) {
  const { site } = await view.ask(Q.SiteImports, {});
  const imports = site.imports.filter((one) => one.pageCount > 0); // keywords that were typed in have a date, but no file
  if (!imports.length) return empty('Nothing is imported yet', 'Without traffic figures, every page counts the same.');
  const newestFirst = imports.toSorted((a, b) => b.importedAt.localeCompare(a.importedAt));
  return [
    h('p', 'muted', 'The site keeps these for its next crawl. A new file replaces the figures of its own kind, and days add up.'),
    table('Imports', [
      { label: 'What', kind: 'text', cell: (one) => [IMPORT_KINDS[one.kind], h('div', 'muted small', `Last imported ${date(one.importedAt)}`)] },
      numberColumn('Pages', 'pageCount'),
    ], newestFirst),
  ];
}

/** @param {View} view */
export function importsTab(view) {
  const list = slot(() => importsSoFar(view));
  return [
    view.crawl.canRun && importCard(view, list.refresh, 'Import files'),
    card('Imported so far', list),
    card('Files that are understood',
      h('p', 'muted', 'A file is recognised by what it holds. Tables may be CSV or Excel workbooks, and any file may be in a ZIP or gzip.'),
      table('Files that are understood', [
        { label: 'File', kind: 'text', cell: (file) => h('strong', {}, IMPORT_KINDS[file.kind]) },
        { label: 'Where to get it', kind: 'text', cell: (file) => file.source },
        { label: 'What it adds', kind: 'text', cell: (file) => file.gives },
      ], FILES)),
  ];
}
