// The side bar: the choice of site and crawl, the menu, the segment and rank model, and the theme.

import { fill, h } from './dom.js';
import { date, words } from './format.js';
import { field, select } from './forms.js';
import { CRAWL_VIEWS, FOLDS, OTHER_VIEWS } from './routes.js';
import { MODELS } from './scope.js';
import { crawlsOf, openingPath } from './sites.js';
import { href, reload } from './view.js';

/** @import { Route } from './routes.js' */
/** @import { View } from './view.js' */

const side = /** @type {HTMLElement} */ (document.getElementById('side'));

/** The groups of the menu that the user has unfolded. @type {Set<string>} */
const unfolded = new Set();

/** Draws the bar again, once a view has learned that its crawl's state has changed. */
export let redrawSide = () => {};

/** @param {View} view @param {string[]} segments The names that its site has. @param {Route | undefined} current */
export function drawSide(view, segments, current) {
  redrawSide = () => drawSide(view, segments, current);
  const staysOpen = side.classList.toggle('open', side.classList.contains('open') && focusedChooser() !== '');
  const toggle = h('button', { class: 'menu', 'aria-expanded': String(staysOpen) }, 'Menu');
  toggle.onclick = () => (toggle.ariaExpanded = String(side.classList.toggle('open')));
  fill(side,
    h('a', { class: 'brand', href: href('') }, h('img', { src: '/app/icon.svg', alt: '', width: 22, height: 22 }), 'sitegraph'),
    toggle,
    view.crawl && h('div', 'choosers', siteChooser(view), crawlChooser(view, current),
      h('a', { class: 'add folding small', href: href('new') }, '+ Add a site')),
    menu(view, current),
    view.crawl && h('div', 'choosers folding', segmentChooser(view, segments), modelChooser(view)),
    themeChooser());
}

/** The ID of the side bar's chooser that has the focus, or ''. Each choice draws the bar anew, and must not cost a keyboard its place. */
export function focusedChooser() {
  return side.querySelector('select:focus')?.id ?? '';
}

/** @param {View} view */
function siteChooser({ app, crawl }) {
  const names = new Map(app.crawls.map(({ site }) => [site.id, site.name]));
  const options = [...names].sort(([, a], [, b]) => a.localeCompare(b));
  return select(options, crawl.site.id, {
    id: 'side-site', 'aria-label': 'Site', change: (event) => location.assign(openingPath(app, event.target.value)),
  });
}

/** @param {View} view @param {Route | undefined} current */
function crawlChooser(view, current) {
  const [name] = [...CRAWL_VIEWS].find(([, route]) => route === current && route.group != null) ?? ['home'];
  /** @type {[string, string][]} */
  const options = crawlsOf(view.app, view.crawl.site.id).map(({ id, startedAt, state }) => (
    [id, `${date(startedAt)} · ${state === 'FINISHED' ? `#${id}` : words(state).toLowerCase()}`]));
  return select(options, view.crawl.id, {
    id: 'side-crawl', class: 'folding', 'aria-label': 'Crawl',
    change: (event) => location.assign(href(`crawl/${event.target.value}/${name}`, view.scope)),
  });
}

/** @param {View} view @param {string[]} segments */
function segmentChooser(view, segments) {
  const wanted = view.segment ?? '';
  const chosen = segments.find((name) => name.toLowerCase() === wanted.toLowerCase()) ?? wanted;
  /** @type {[string, string][]} */
  const options = [...new Set(['', ...segments, chosen])].map((name) => [name, name || 'The whole site']);
  return field('Segment', select(options, chosen, {
    id: 'side-segment', change: (event) => view.choose({ segment: event.target.value || null }),
  }));
}

/** @param {View} view */
function modelChooser(view) {
  return field('Rank model', select([...MODELS].map(([name, { label }]) => [name, label]), view.model ?? '', {
    id: 'side-model', change: (event) => view.choose({ model: event.target.value || null }),
  }));
}

/** @param {View} view @param {Route | undefined} current */
function menu(view, current) {
  const { crawl, app } = view;
  const entries = [
    ...(crawl ? [...CRAWL_VIEWS] : []).map(([name, route]) => ({
      to: view.href(name), route, group: name === 'live' && crawl.state !== 'FINISHED' ? '' : route.group,
    })),
    ...[...OTHER_VIEWS].map(([name, route]) => ({ to: href(name), route, group: name === 'account' && app.viewer ? 'Workspace' : route.group })),
  ];
  /** @param {string} group */
  const links = (group) => entries.filter((entry) => entry.group === group)
    .map(({ to, route }) => h('a', { href: to, 'aria-current': route === current && 'page' }, route.title));
  return h('nav', { class: 'folding', 'aria-label': 'Views' },
    h('div', {}, links('')),
    h('div', {}, FOLDS.map((group) => fold(group, links(group), !crawl))),
    app.viewer && h('span', 'break', `Signed in as ${app.viewer.name}`));
}

/** @param {string} group @param {HTMLElement[]} links @param {boolean} alone Whether the menu has nothing else. */
function fold(group, links, alone) {
  const open = alone || unfolded.has(group) || links.some((link) => link.ariaCurrent);
  const remember = () => (details.open ? unfolded.delete(group) : unfolded.add(group)); // The click comes before it turns.
  const details = h('details', { open }, h('summary', { click: remember }, group), h('div', {}, links));
  return links.length > 0 && details;
}

function themeChooser() {
  return select([['', 'System theme'], ['light', 'Light theme'], ['dark', 'Dark theme']], localStorage.theme ?? '', {
    id: 'side-theme', class: 'folding', 'aria-label': 'Theme',
    change: (event) => {
      localStorage.theme = event.target.value;
      applyTheme();
      if (location.hash.includes('/map')) reload(); // pictures bring their own colours
    },
  });
}

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.theme ?? '';
}
