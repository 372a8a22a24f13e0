// What the lists of suggested, planned and accepted links share.

import { h } from '../dom.js';
import { change } from '../format.js';

/** @import { Column } from '../table.js' */
/** @import { View } from '../view.js' */

/** @typedef {{anchor: string | null, context: string | null}} Words */
/** @typedef {Words & {from: {url: string}, to: {url: string}}} Proposal */

/** @type {Column<{relativeGain: number | null}>} */
export const GAIN = { label: 'Gain in rank', kind: 'number', cell: (link) => change(link.relativeGain) };

/** A link's words in their sentence, or what an editor has to write. @param {Words} link */
export function linkWords({ anchor, context }) {
  if (!anchor) return h('span', 'muted', context ? `Write a sentence for it, near “${context}”` : 'Write a sentence for it');
  const at = context?.indexOf(anchor) ?? -1;
  if (!context || at < 0) return [h('span', 'muted', 'Add the words '), h('mark', {}, anchor)];
  return [h('span', 'muted', context.slice(0, at)), h('mark', {}, anchor), h('span', 'muted', context.slice(at + anchor.length))];
}

/** @param {View} view @returns {Record<'from' | 'words' | 'to', Column<Proposal>>} */
export function proposalColumns(view) {
  return {
    from: { label: 'On this page', kind: 'text', cell: (link) => view.link(link.from.url) },
    words: { label: 'Link these words', kind: 'text', cell: linkWords },
    to: { label: 'To this page', kind: 'text', cell: (link) => view.link(link.to.url) },
  };
}

/** A link out of the app, such as to the site itself. @param {string} url @param {string} label */
export function outLink(url, label) {
  return h('a', { href: url, target: '_blank', rel: 'noopener noreferrer' }, label, h('span', { 'aria-hidden': 'true' }, '\u00a0↗'));
}

/** @param {View} view */
export function readOnlyNotice(view) {
  return !view.crawl.canRun && h('p', 'notice calm', 'Your role in this project lets you look. An admin can accept links and apply them.');
}
