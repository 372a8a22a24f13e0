// The parts of the review: the page that gets a link, the page that it leads to, and places for a new sentence.

import { ask } from '../api.js';
import { h } from '../dom.js';
import { count, number, percent } from '../format.js';
import { action } from '../forms.js';
import { badge, card, facts } from '../parts.js';
import * as Q from '../queries.js';
import { outLink } from './proposals.js';

/** @import { LinkTarget, SuggestionRow } from '../../types.js' */
/** @import { Child } from '../dom.js' */
/** @import { View } from '../view.js' */

const PLACES = 10;
const LONGEST_OPENING = 320;

/** @param {View} view @param {string} role @param {{url: string, title: string | null}} page */
function pageHeader(view, role, { url, title }) {
  return h('div', 'break', h('div', 'eyebrow', role), h('h2', { dir: 'auto' }, title || view.short(url)),
    h('div', 'row small', view.link(url), outLink(url, 'Open on the site')));
}

/** @param {number} confidence */
function confidenceInWords(confidence) {
  const label = confidence >= 0.85 ? 'Very likely right' : confidence >= 0.7 ? 'Likely right' : 'Read it with care';
  return [badge(label, confidence >= 0.7 ? 'good' : 'warn'), ` About ${Math.round(100 * confidence)}% likely to suit an editor.`];
}

/** @param {SuggestionRow} row */
function gainInWords({ gain, relativeGain }) {
  if (gain === 0) return 'No more rank, as a menu or list on this page leads there already. It still helps readers.';
  if (relativeGain == null) return 'The page that it leads to has no rank yet, and would get its first.';
  return ['The page that it leads to gets ', h('strong', {}, `${percent(relativeGain)} more rank`), '.'];
}

/** @param {View} view @param {SuggestionRow} row @param {Child[]} paragraph */
export function sourceCard(view, row, ...paragraph) {
  return h('section', 'card source', pageHeader(view, 'On this page', row.from), h('div', 'stack', ...paragraph),
    facts([['Confidence', row.anchor && confidenceInWords(row.confidence)], ['Gain', gainInWords(row)]]));
}

/** @param {string} text */
function shortened(text) {
  return text.length > LONGEST_OPENING ? `${text.slice(0, LONGEST_OPENING).replace(/\s\S{0,30}$/, '')}…` : text;
}

/** @param {View} view @param {NonNullable<LinkTarget['crawl']>} target */
export function targetCard(view, { page, keywords }) {
  if (!page) return null;
  const about = page.description || page.paragraph?.runs.map((run) => run.text).join('');
  const more = keywords.totalCount - keywords.nodes.length;
  const phrases = keywords.nodes.map(({ keyword }) => keyword).filter(Boolean).join(', ');
  return h('section', 'card stack target', pageHeader(view, 'Link to', page),
    about && h('p', { class: 'muted break', dir: 'auto' }, shortened(about)),
    facts([
      ['Depth', page.depth == null ? 'An orphan: no clicks lead to it' : `${count(page.depth, 'click')} from the start`],
      ['Linked from', `${count(page.inDegree ?? 0, 'page')} (${number(page.editorialInDegree)} in running text)`],
      ['Search clicks', page.clicks != null && number(page.clicks)],
      ['Keywords', phrases && [phrases, more > 0 && [', and ', h('a', { href: view.href('keywords', { url: page.url }) }, `${number(more)} more`)]].flat()],
    ]));
}

/** @param {View} view @param {SuggestionRow} place */
function placeItem(view, { from, to, context }) {
  const add = action('Add as a task', async () => {
    await ask(Q.AddTasks, { crawl: view.crawl.id, tasks: [{ from: from.url, to: to.url, context }] });
    add.replaceWith(h('span', { role: 'status' }, badge('Added to the tasks', 'good')));
  });
  return h('li', 'stack', h('div', 'row apart', h('div', 'break', view.titled(from)), view.crawl.canRun && add),
    h('p', { class: 'passage', dir: 'auto' }, context));
}

/** For a page that no other has the words for. @param {View} view @param {string} url */
export async function placesCard(view, url) {
  const { suggestions } = await view.ask(Q.SentencePlaces, { url, limit: PLACES });
  const { foundCount, related, rows: { nodes } } = suggestions;
  const keywordHint = h('p', 'muted', 'If other pages call it by another name, ',
    h('a', { href: view.href('settings', { tab: 'keywords' }) }, 'add that name as a keyword'), ', and they will be suggested.');
  if (!nodes.length) {
    return card('Where a new sentence fits',
      h('p', {}, `No paragraph is on its subject. ${related.length ? 'These pages come closest:' : ''}`),
      related.length > 0 && h('ul', 'plain stack', related.map((page) => h('li', 'break', view.titled(page)))), keywordHint);
  }
  return card('Where a new sentence fits',
    h('p', 'muted', 'These paragraphs are on its subject. Add a sentence with the link to one of them, in your site’s editor.',
      foundCount > nodes.length && ` They are the best ${nodes.length} of ${number(foundCount)}.`),
    h('ul', 'plain divided', nodes.map((place) => placeItem(view, place))), keywordHint);
}
