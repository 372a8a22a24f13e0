// The files that a crawl can be exported as.

import { h } from '../dom.js';
import { sentence } from '../format.js';
import { card, heading } from '../parts.js';
import * as Q from '../queries.js';
import { table } from '../table.js';

/** @import { View } from '../view.js' */

/** An export's URL has the chosen model already. @param {View} view @param {string} path */
function withSegment(view, path) {
  const url = new URL(path, location.origin);
  if (view.segment) url.searchParams.set('segment', view.segment);
  return url.pathname + url.search;
}

/** @param {View} view */
export async function downloads(view) {
  const { exports } = await view.ask(Q.Exports, {});
  /** @param {typeof exports[number]} file @param {string} [tone] */
  const button = (file, tone = '') => h('a', { class: `button ${tone}`, href: withSegment(view, file.url), download: true }, `Download ${file.extension}`);
  const report = exports.find((file) => file.extension === '.html');
  return [
    heading('Downloads', `${view.segment ? 'The pages of the segment' : 'The whole crawl'}, for a client or another tool.`),
    report && h('section', 'card row apart', h('div', {}, h('h2', {}, 'The report'),
      h('p', 'muted', `${sentence(report.description)}. It is one file, which opens offline and prints.`)), button(report, 'primary')),
    card('Other files', table('Other files', [
      { label: 'What it holds', kind: 'text', cell: (file) => sentence(file.description) },
      { label: 'File', kind: 'number', cell: button },
    ], exports.filter((file) => file !== report))),
  ];
}
