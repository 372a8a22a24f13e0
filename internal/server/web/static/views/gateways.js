// The pages that are the only way in to others.

import { h } from '../dom.js';
import { number, percent } from '../format.js';
import { heading } from '../parts.js';
import * as Q from '../queries.js';
import { NO_ROWS, serverTable } from '../table.js';
import { advice, detail, figure, gapWarnings, pageList } from './behind.js';
import { whatifHref } from './whatif.js';

/** @import { View } from '../view.js' */

/** @param {View} view */
export function gateways(view) {
  if (view.get('url')) return pagesBehind(view);
  return [
    heading('Gateways', 'Pages that are the only way in to others. If one breaks or loses its links, the pages behind it become orphans.'),
    advice('Give the pages behind a gateway a second way in, such as a link from a category or a related page. '
      + 'If they are the further pages of a list, link them all from its first.'),
    h('div', 'card', serverTable(view, {
      name: 'gateways',
      blocks: true,
      load: async (part) => {
        const { gateways: found, complete } = await view.ask(Q.Gateways, part);
        return { ...found, warnings: gapWarnings(complete, 'there may be other ways in') };
      },
      question: () => ['gateways', {}],
      none: ['There is no gateway', `No page ${view.segment ? 'of this segment' : 'but the start page'} is the only way in to another.`],
      columns: [
        { label: 'Gateway', kind: 'text', cell: (row) => view.titled(row.page) },
        { label: 'Depth', kind: 'number', cell: (row) => number(row.page.depth) },
        { label: 'Pages behind it', kind: 'number', cell: (row) => figure(row.behindCount, view.href('gateways', { url: row.page.url })) },
        { label: 'Their share of rank', kind: 'number', cell: (row) => percent(row.behindRank) },
        {
          label: 'Itself behind', kind: 'text', cell: (row) => row.onlyThrough && view.link(row.onlyThrough.url),
          when: (rows) => rows.some((row) => row.onlyThrough),
        },
      ],
    })),
  ];
}

/** A gateway's figures count all the pages behind it, so no segment applies to this list. @param {View} view */
function pagesBehind(view) {
  const url = view.get('url');
  const lead = [
    'Every click path to these pages goes through ', view.link(url), view.segment ? ', be they in the segment or not. ' : '. ',
    h('a', { href: whatifHref(view, [{ action: 'DELETE', from: url }]) }, 'See what deleting it would do'), '.',
  ];
  return detail('Pages behind a gateway', lead, ['All gateways', view.href('gateways')], pageList(view, {
    load: async (part) => (await view.ask(Q.PagesBehind, { ...part, url })).page?.gateway?.behind ?? NO_ROWS,
    question: () => ['gateways', { url, segment: null }],
  }));
}
