// The table of links.

import { h } from '../dom.js';
import { ruleFilter, ruleOf, settingButton } from '../filters.js';
import { REGIONS, words } from '../format.js';
import { badge, heading, inContext, statusBadge } from '../parts.js';
import * as Q from '../queries.js';
import { serverTable } from '../table.js';

/** @import { LinkFilter, LinkRow, Region } from '../../types.js' */
/** @import { Setting } from '../forms.js' */
/** @import { Column, Filter } from '../table.js' */
/** @import { View } from '../view.js' */

/** @type {Record<string, [string, LinkFilter]>} */
const KINDS = {
  '': ['All anchors', {}],
  editorial: ['Editorial', { editorial: true }],
  internal: ['Internal', { internal: true }],
  external: ['External', { internal: false }],
  broken: ['Broken', { broken: true }],
  nofollow: ['Nofollow', { nofollow: true }],
  redirects: ['Redirects', { kinds: ['REDIRECT'] }],
  canonicals: ['Canonicals', { kinds: ['CANONICAL'] }],
  hreflang: ['Hreflang', { kinds: ['ALTERNATE'] }],
  assets: ['Images, scripts, styles', { kinds: ['IMAGE', 'SCRIPT', 'STYLE'] }],
};

/** @type {Setting[]} */
export const LINK_SETTINGS = [
  { name: 'q', label: 'Text contains', placeholder: 'read more' },
  { name: 'from', label: 'From URL', placeholder: '/blog/' },
  { name: 'to', label: 'To URL', placeholder: '/shop/' },
  { name: 'kind', label: 'Show', options: Object.entries(KINDS).map(([key, [label]]) => [key, label]) },
  { name: 'region', label: 'Place on the page', options: [['', 'Anywhere'], ...Object.entries(REGIONS)] },
];

/** @type {Filter} */
export const linkRuleFilter = (view, changed) => ruleFilter(view, changed, 'Only links on pages where');

/** An exact text stands in quotes in the URL, since it may be empty. @param {string} text */
export function exactAnchor(text) {
  return { anchor: `"${text}"` };
}

/** Reads LINK_SETTINGS, the rule, and the row of Anchors that led here. @param {View} view @returns {{filter: LinkFilter, where: string | null}} */
export function linkParameters(view) {
  const filter = {
    ...KINDS[view.get('kind')]?.[1],
    regions: view.get('region') ? [view.choice('region')] : null,
    anchorContains: view.get('q') || null,
    anchorIs: view.get('anchor') ? view.get('anchor').slice(1, -1) : null,
    fromContains: view.get('from') || null,
    toContains: view.get('to') || null,
    domain: view.get('domain') || null,
  };
  return { filter, where: ruleOf(view) };
}

/** @param {LinkRow} link */
function placeOf({ kind, region, editorial }) {
  if (kind === 'ANCHOR') return editorial ? badge('Editorial', 'good') : REGIONS[region];
  return kind === 'ALTERNATE' ? 'Hreflang' : words(kind);
}

/** @param {View} view @returns {Record<'from' | 'to' | 'text' | 'place', Column<LinkRow>>} */
export function linkColumns(view) {
  return {
    from: { label: 'From', kind: 'text', sort: 'FROM', cell: (link) => view.link(link.from.url) },
    to: {
      label: 'To', kind: 'text', sort: 'TO',
      cell: (link) => [view.link(link.to.url), ' ', (link.toStatus ?? 0) >= 300 && statusBadge(link.toStatus)],
    },
    text: {
      label: 'Text', kind: 'text', sort: 'ANCHOR',
      cell: (link) => (link.kind === 'ANCHOR' && link.region === 'CONTENT' ? inContext(link) : link.anchor || link.hreflang),
    },
    place: { label: 'Place', sort: 'REGION', cell: (link) => [placeOf(link), ' ', link.nofollow && badge('nofollow', 'warn')] },
  };
}

/** Says which row of Anchors the list is narrowed to, since no control shows that. @param {View} view */
function narrowedTo(view) {
  const { anchorIs, domain } = linkParameters(view).filter;
  if (anchorIs == null && !domain) return null;
  const byText = anchorIs ? `whose text is exactly “${anchorIs}”` : 'without text';
  return h('p', 'notice calm', `Only the links ${domain ? `to ${domain}` : byText}. `, settingButton(view, 'Show the others too', { anchor: '', domain: '' }));
}

/** @param {View} view */
export function links(view) {
  return [
    heading('Links', 'Every link, with the words around it. An editorial one stands in a page’s own text.'),
    narrowedTo(view),
    h('div', 'card', serverTable(view, {
      name: 'links', settings: [...LINK_SETTINGS, linkRuleFilter], none: ['No link matches', 'Try fewer filters.'],
      question: () => ['links', linkParameters(view)],
      load: async (part) => (await view.ask(Q.Links, { ...part, ...linkParameters(view) })).links,
      columns: Object.values(linkColumns(view)),
    })),
  ];
}
