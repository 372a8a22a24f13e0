// What some links would do together to rank and depth.

import { openDialog } from '../dialog.js';
import { h } from '../dom.js';
import { change, count, number } from '../format.js';
import { empty, notices, slot } from '../parts.js';
import * as Q from '../queries.js';
import { table } from '../table.js';

/** @import { EffectList, WhatifChange } from '../../types.js' */
/** @import { View } from '../view.js' */

const MOST_CHANGES = 1000; // what one what-if takes

/** @param {View} view @param {string} label @param {() => WhatifChange[] | Promise<WhatifChange[]>} links */
export function jointEffectButton(view, label, links) {
  return h('button', { click: () => openDialog(view, 'Their joint effect', slot(async () => effectOf(view, await links()))) }, label);
}

/** @param {View} view @param {WhatifChange[]} changes */
async function effectOf(view, changes) {
  if (changes.length > MOST_CHANGES) {
    return empty('Too many links at once', `These are ${number(changes.length)} links, and the effect can be worked out for ${number(MOST_CHANGES)}.`);
  }
  const { whatif } = await view.ask(Q.JointEffect, { changes });
  return [
    h('p', 'muted', `How rank and depth would change on the whole site, with ${count(changes.length, 'link')}. Nothing is stored.`),
    ...notices(whatif.warnings),
    h('div', 'grid', side(view, 'Winners', whatif.winners), side(view, 'Losers', whatif.losers)),
  ];
}

/** @param {View} view @param {string} name @param {EffectList} list */
function side(view, name, { totalCount, nodes }) {
  /** @param {EffectList['nodes'][number]} row */
  const rank = ({ pageRankChangePercent: by }) => h('span', by && by < 0 ? 'bad' : 'good', change(by == null ? by : by / 100));
  const rows = table(name, [
    { label: 'Page', kind: 'text', cell: (row) => view.link(row.url) },
    { label: 'Rank', kind: 'number', cell: rank },
    { label: 'Depth', kind: 'number', cell: (row) => depthChange(row) },
  ], nodes);
  const cut = totalCount > nodes.length ? `, of which these ${nodes.length} change most` : '';
  return h('div', 'stack', h('h3', {}, `${name}: ${count(totalCount, 'page')}${cut}`), totalCount > 0 && rows);
}

/** @param {{depth: number | null, depthAfter: number | null}} page */
export function depthChange({ depth, depthAfter }) {
  return [...new Set([depth, depthAfter])].map((clicks) => clicks ?? 'orphan').join(' → ');
}
