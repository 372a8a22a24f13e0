// Whether the links that were added brought clicks.

import { h } from '../dom.js';
import { downloadTable } from '../download.js';
import { change, count, number } from '../format.js';
import { control } from '../forms.js';
import { badge, card, empty, facts, heading, notices, prose, slot } from '../parts.js';
import * as Q from '../queries.js';
import { crawlAgain } from './apply-report.js';
import { effectChart } from './effect-chart.js';
import { importCard } from './imports.js';

/** @import { MeasuredGroup } from '../../types.js' */
/** @import { View } from '../view.js' */

const GROUPS = { TARGETS: 'Pages that got links', SOURCES: 'Pages that the links are on' };

/** @type {Record<MeasuredGroup['verdict'], [label: string, tone: string]>} */
const VERDICTS = {
  GAIN: ['More clicks', 'good'],
  LOSS: ['Fewer clicks', 'bad'],
  UNCLEAR: ['No clear change', ''],
  TOO_EARLY: ['Too early to tell', 'warn'],
};

/** @param {View} view */
export function effect(view) {
  const importing = h('div', { hidden: true }, view.crawl.canRun && importCard(view, () => body.refresh()));
  const body = slot(() => measurement(view, importing));
  const days = control(view, { name: 'days', label: 'Days compared', type: 'number', min: 7, max: 182, placeholder: '28' }, body.refresh);
  return [
    heading('Effect', 'Whether the new links brought clicks from search, beside similar pages that got none.', h('div', 'row controls', days)),
    body, importing,
  ];
}

/** @param {View} view @param {HTMLElement} importing It shows once figures are found to be missing. */
async function measurement(view, importing) {
  const days = view.get('days') ? Number(view.get('days')) : undefined;
  const { impact } = await view.ask(Q.LinkImpact, { days });
  if (!impact.groups.length) return [...notices(impact.warnings), h('div', 'card', await nothingDone(view))];
  const lacksFigures = impact.groups.some((group) => group.verdict === 'TOO_EARLY');
  if (lacksFigures) importing.hidden = false;
  const groups = impact.groups.filter((group) => group.group === 'TARGETS' || group.pageCount > 0);
  const download = h('button', { click: () => downloadTable(view, 'effect', ['impact', { days }]) }, 'Download the figures');
  return [
    h('div', 'row apart', h('p', {}, impact.work), !lacksFigures && download),
    h('div', 'grid wide', groups.map(groupCard)),
    impact.warnings.length > 0 && noteList(impact.warnings),
    lacksFigures && whatToImport(),
  ];
}

/** @param {View} view */
async function nothingDone(view) {
  const { APPLIED, DONE } = await view.ask(Q.TasksByStatus, { segment: null });
  if (DONE.totalCount && view.segment) return empty('Nothing to measure in this segment', 'No link that is done starts or ends on one of its pages.');
  if (APPLIED.totalCount) {
    return empty('Nothing to measure yet', `A link counts once a crawl has seen it on the site. Waiting for that: ${count(APPLIED.totalCount, 'link')}.`,
      view.crawl.canRun && crawlAgain(view));
  }
  return empty('Nothing to measure yet', 'Accept some links, apply them, and crawl again. About a month later, Search Console’s figures show here what they did.',
    h('a', { class: 'button', href: view.href('review') }, 'Review suggested links'));
}

/** @param {MeasuredGroup} group */
function groupCard(group) {
  const measured = group.effect != null;
  const figures = facts([
    ['Effect', measured && [h('strong', {}, change(group.effect)), ` (95% interval: ${change(group.low)} to ${change(group.high)})`]],
    ['Clicks', group.clicksBefore != null && `${number(group.clicksBefore)} before, ${number(group.clicksAfter)} after`],
    ['Pages', number(group.pageCount) + (group.controlCount ? `, beside ${number(group.controlCount)} similar ones` : '')],
  ]);
  return h('section', 'card stack',
    h('div', 'row apart', h('h2', {}, GROUPS[group.group]), badge(...VERDICTS[group.verdict])),
    h('p', measured ? 'verdict' : 'prose', group.summary),
    group.curve.length > 1 && effectChart(group.curve, GROUPS[group.group]),
    figures, group.warnings.length > 0 && noteList(group.warnings));
}

/** @param {string[]} notes */
function noteList(notes) {
  return h('ul', 'notes muted small', notes.map((note) => h('li', {}, prose(note))));
}

function whatToImport() {
  return card('What to import',
    h('p', 'prose', 'This needs Search Console’s clicks ', h('strong', {}, 'by page and day'), ', for the whole site, in a file with the columns '
      + 'Date, Page and Clicks. The export on Search Console’s own Performance page has pages or dates but never both, so it can’t be used.'),
    h('ol', 'steps',
      h('li', {}, 'In Looker Studio, add Search Console as a data source, and choose “URL Impression”.'),
      h('li', {}, 'Make a table of Date, Landing Page and Url Clicks, for the days named above.'),
      h('li', {}, 'Export it as CSV, and import it here.')));
}
