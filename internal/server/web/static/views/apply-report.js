// What a run changes, page by page, and what it skips.

import { h } from '../dom.js';
import { count, sentence } from '../format.js';
import { card, prose } from '../parts.js';
import { outLink } from './proposals.js';

/** @import { RunReport } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @typedef {RunReport['rows'][number]} ResultRow */

const UNFOLDED_ROWS = 10;

/** @param {View} view */
export function crawlAgain(view) {
  return h('a', { class: 'button primary', href: view.href('again') }, 'Crawl again to confirm');
}

/** A place is a file's name, or the address of a post's editor. @param {string} place */
function placeName(place) {
  return /^https?:\/\//.test(place) ? outLink(place, 'Edit in WordPress') : h('code', {}, place);
}

/** @param {RunReport['changes'][number]['excerpts'][number]} parts */
function excerpt(parts) {
  return h('p', 'excerpt', parts.map(({ text, kind }) => (kind === 'KEPT' ? text : h(kind === 'ADDED' ? 'ins' : 'del', {}, text))));
}

/** @param {View} view @param {string} title @param {RunReport} report */
export function changesCard(view, title, { rows, changes }) {
  const byPlace = Map.groupBy(rows.filter((row) => row.result !== 'SKIPPED'), (row) => row.place);
  const items = changes.map(({ place, excerpts }) => {
    const own = byPlace.get(place) ?? [];
    const header = h('div', 'row apart break',
      h('div', {}, own[0] && view.link(own[0].from), h('span', 'muted', ` · ${count(own.length, 'link')}`)), h('span', 'small', placeName(place)));
    return h('li', 'stack', header, excerpts.map(excerpt));
  });
  return items.length > 0 && card(title, h('ul', 'plain divided', items));
}

/** @param {View} view @param {RunReport} report */
export function skippedCard(view, { rows }) {
  const skipped = rows.filter((row) => row.result === 'SKIPPED');
  /** @param {ResultRow} row */
  const item = ({ from, to, place }) => h('li', 'break', view.link(from), ' → ', view.link(to), place && h('span', 'small', ' · ', placeName(place)));
  const groups = [...Map.groupBy(skipped, (row) => row.reason ?? '')].map(([reason, some]) => h('details', { open: some.length <= UNFOLDED_ROWS },
    h('summary', 'break', prose(sentence(reason)), h('span', 'muted', ` · ${count(some.length, 'link')}`)), h('ul', 'skipped', some.map(item))));
  return skipped.length > 0 && card(`Skipped: ${count(skipped.length, 'link')}`,
    h('p', 'muted', 'These tasks stay as they are. Make their change by hand, or ', h('a', { href: view.href('tasks') }, 'change or reject the task'), '.'),
    groups);
}
