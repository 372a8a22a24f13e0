// Says above a view which segment and rank model it is under, or why it can't be.

import { h } from './dom.js';
import { empty } from './parts.js';
import * as Q from './queries.js';
import { MODELS } from './scope.js';

/** @import { Route } from './routes.js' */
/** @import { View } from './view.js' */

/** What to import for the models that rest on imported figures. */
const IMPORTS_NEEDED = new Map([
  ['CLICKS', 'clicks on its pages. Import the Pages report of Search Console'],
  ['BACKLINKS', 'backlinks to its pages. Import them from Search Console, Ahrefs, Semrush or Majestic'],
]);

/** @param {View} view @param {string} tone */
const wholeSiteButton = (view, tone) => h('button', { class: tone, click: () => view.choose({ segment: null }) }, 'Show the whole site');
/** @param {View} view @param {string} tone */
const standardButton = (view, tone) => h('button', { class: tone, click: () => view.choose({ model: null }) }, 'Use the standard model');

/** @param {View} view @param {Route} route */
export function scopeLine(view, route) {
  const model = view.model && MODELS.get(view.model);
  const name = h('strong', {}, view.segment);
  const segment = route.wholeSite
    ? h('p', {}, 'This view is about the whole site, so the segment ', name, ' does not apply.')
    : h('p', {}, 'Only the segment ', name, '. ', wholeSiteButton(view, 'link'));
  return (view.segment || model) && h('div', 'notice calm scope',
    view.segment && segment,
    model && h('p', {}, 'Rank model: ', h('strong', {}, model.label), `. ${model.meaning} `, standardButton(view, 'link')));
}

/**
 * Returns what to show in place of a view whose segment is gone, or whose model can't be computed, or else null.
 * @param {View} view
 * @param {Route} route
 * @param {string[]} segments The names that the site has.
 */
export async function obstacle(view, route, segments) {
  const { segment, model } = view;
  if (segment && !route.wholeSite && !segments.some((name) => name.toLowerCase() === segment.toLowerCase())) {
    return h('div', 'card', empty(`This site has no segment “${segment}”`, 'It may have been renamed or deleted.',
      h('div', 'row', wholeSiteButton(view, 'primary'), settingsLink(view, 'segments', 'Edit the segments'))));
  }
  if (model && !MODELS.has(model)) {
    return h('div', 'card', empty(`There is no rank model “${model}”`, 'The address may be mistyped.', standardButton(view, 'primary')));
  }
  if (model && IMPORTS_NEEDED.has(model) && await lacksFigures(view)) {
    const advice = `This crawl knows of no ${IMPORTS_NEEDED.get(model)}, or choose another model.`;
    return h('div', 'card', empty(`The rank model “${MODELS.get(model)?.label}” needs more data`, advice,
      h('div', 'row', standardButton(view, 'primary'), view.crawl.canRun && settingsLink(view, 'imports', 'Import a file'))));
  }
  return null;
}

/** @param {View} view @param {string} tab @param {string} label */
function settingsLink(view, tab, label) {
  return h('a', { class: 'button', href: view.href('settings', { tab }) }, label);
}

/** Any question that needs ranks is refused under such a model. Other errors are left for the view to report. @param {View} view */
function lacksFigures(view) {
  return view.ask(Q.Warnings, {}).then(() => false, (error) => error.cause?.code === 'NOT_FOUND');
}
