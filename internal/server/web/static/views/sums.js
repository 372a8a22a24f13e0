// Active and passive sums: how many routes of some steps start and end on each page, and the role that this gives it.

import { h } from '../dom.js';
import { count, number } from '../format.js';
import { control } from '../forms.js';
import { badge, heading, slot, tile } from '../parts.js';
import * as Q from '../queries.js';
import { serverTable } from '../table.js';
import { advice, detail, figure } from './behind.js';

/** @import { Role } from '../../types.js' */
/** @import { View } from '../view.js' */

const DEFAULT_POWER = 3;
export const MAX_POWER = 32;

/** @type {Record<Role, {label: string, plural: string, note: string}>} */
const ROLES = {
  HUB: { label: 'Hub', plural: 'Hubs', note: 'Many routes start here' },
  DESTINATION: { label: 'Destination', plural: 'Destinations', note: 'Many routes end here' },
  CROSSROADS: { label: 'Crossroads', plural: 'Crossroads', note: 'Many start, and many end' },
  FRINGE: { label: 'Fringe', plural: 'Fringe', note: 'Few start, and few end' },
};

/** @param {View} view */
function power(view) {
  return Number(view.get('power') || DEFAULT_POWER);
}

/** @param {View} view */
export function sums(view) {
  if (view.get('url')) return routeEnds(view);
  const tiles = slot(() => roleTiles(view));
  const list = slot(async () => sumTable(view));
  const steps = control(view, { name: 'power', label: 'Steps', type: 'number', min: 1, max: MAX_POWER, placeholder: String(DEFAULT_POWER) },
    () => Promise.all([tiles.refresh(), list.refresh()]));
  /** @type {[string, string][]} */
  const roles = Object.entries(ROLES).map(([name, { plural }]) => [name, plural]);
  const role = control(view, { name: 'role', label: 'Role', options: [['', 'Any'], ...roles] }, list.refresh);
  return [
    heading('Sums and roles', 'A route is a chain of links. A page’s active sum counts the routes of so many steps that start on it, '
      + 'and its passive sum those that end on it. Its role says which are above the site’s mean.'
      + (view.model ? ' The rank model has no effect on them.' : '')),
    advice('If a page that matters is on the fringe, link to it from a destination or a crossroads, where many routes arrive.'),
    tiles,
    h('div', 'card stack', h('div', 'row controls', steps, role), list),
  ];
}

/** @param {View} view */
async function roleTiles(view) {
  const counts = await view.ask(Q.RoleCounts, { power: power(view) });
  return h('div', 'tiles', Object.entries(ROLES).map(([role, { plural, note }]) => (
    tile(plural, counts[/** @type {Role} */ (role)].totalCount, { note, href: view.href('sums', { role, power: view.get('power') }) }))));
}

/** @param {View} view */
function sumTable(view) {
  const parameters = { power: power(view), where: view.get('role') in ROLES ? `role == "${view.get('role')}"` : null };
  /** @param {string} url @param {string} [inward] */
  const ends = (url, inward) => view.href('sums', { url, inward, power: view.get('power') });
  return serverTable(view, {
    name: 'sums',
    blocks: true,
    load: async (part) => (await view.ask(Q.Sums, { ...part, ...parameters })).sums,
    question: () => ['sums', parameters],
    none: ['No page has this role', 'Try another role, or fewer steps.'],
    columns: [
      { label: 'Page', kind: 'text', sort: 'URL', cell: (page) => view.titled(page) },
      { label: 'Role', sort: 'ROLE', cell: (page) => page.role && badge(ROLES[page.role].label, page.role === 'FRINGE' ? '' : 'good') },
      { label: 'Active sum', kind: 'number', sort: 'ACTIVE_SUM', cell: (page) => figure(page.activeSum ?? 0, ends(page.url)) },
      { label: 'Passive sum', kind: 'number', sort: 'PASSIVE_SUM', cell: (page) => figure(page.passiveSum ?? 0, ends(page.url, '1')) },
    ],
  });
}

/** The pages behind one sum. A sum counts routes across the whole site, so no segment applies. @param {View} view */
function routeEnds(view) {
  const parameters = { url: view.get('url'), inward: Boolean(view.get('inward')), power: power(view) };
  const [way, sum] = parameters.inward ? ['to', 'passive'] : ['from', 'active'];
  const lead = [
    `Where on the whole site the routes of ${count(parameters.power, 'step')} ${way} `, view.link(parameters.url),
    ` ${parameters.inward ? 'start' : 'end'}. They add up to its ${sum} sum.`,
  ];
  return detail(`Routes ${way} a page`, lead, ['All sums', view.href('sums', { power: view.get('power') })], serverTable(view, {
    name: 'routes',
    load: async (part) => (await view.ask(Q.RouteEnds, { ...part, ...parameters })).routeEnds,
    question: () => ['routes', { ...parameters, segment: null }],
    none: ['It has no route of that many steps'],
    columns: [
      { label: 'Page', kind: 'text', cell: (end) => view.titled(end.page) },
      { label: 'Routes', kind: 'number', cell: (end) => number(end.routes) },
    ],
  }));
}
