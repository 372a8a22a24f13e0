// The tables of pages grouped by their content, and of links grouped by their text.

import { h } from '../dom.js';
import { carried, ruleFilter, ruleOf } from '../filters.js';
import { heading } from '../parts.js';
import * as Q from '../queries.js';
import { somePages } from '../some-pages.js';
import { numberColumn, serverTable } from '../table.js';
import { LINK_SETTINGS, exactAnchor, linkParameters, linkRuleFilter } from './links.js';

/** @import { SomePages } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @typedef {{text: string, pages: SomePages}} Group */

/** @param {View} view */
export function content(view) {
  const grouping = () => ({ by: view.choice('by') || 'TITLE', where: ruleOf(view) });
  const parameters = () => ({ ...grouping(), textContains: view.get('q') });
  /** @param {Group} group */
  const members = (group) => somePages(view, group.pages, async (part) => (
    (await view.ask(Q.ContentPages, { ...part, ...grouping(), textIs: group.text })).content.nodes[0]?.pages));
  return [heading('Content', 'Pages that share a title, description, heading or alt text.'), h('div', 'card', serverTable(view, {
    name: 'content', none: ['No page has such a text'],
    question: () => ['content', parameters()],
    load: async (part) => (await view.ask(Q.Content, { ...part, ...parameters() })).content,
    settings: [
      { name: 'q', label: 'Text contains' },
      { name: 'by', label: 'Group by', options: [['', 'Title'], ['DESCRIPTION', 'Description'], ['H1', 'First h1'], ['ALT', 'Image alt']] },
      ruleFilter,
    ],
    columns: [
      { label: 'Text', kind: 'text', sort: 'TEXT', cell: (group) => group.text },
      numberColumn('Pages', 'count', 'COUNT'),
      { label: 'Which', kind: 'text', cell: members },
    ],
  }))];
}

/** @param {View} view */
function byDomain(view) {
  return view.get('by') === 'domain';
}

/** A group's text, which opens the very links that its row counts. @param {View} view @param {Group} group */
function groupLink(view, { text }) {
  const settings = carried(view, 'where', ...LINK_SETTINGS.map(({ name }) => name));
  if (byDomain(view) && settings.kind === 'internal') settings.kind = ''; // grouping by domain overrules it
  const row = byDomain(view) ? { domain: text } : exactAnchor(text);
  return h('a', { href: view.href('links', { ...settings, ...row }) }, text || '(no text)');
}

/** @param {View} view @param {Group} group */
function targets(view, { text, pages }) {
  return somePages(view, pages, async (part) => {
    const { filter, where } = linkParameters(view);
    const row = byDomain(view) ? { domain: text } : { anchorIs: text };
    const { groups } = await view.ask(byDomain(view) ? Q.DomainTargets : Q.AnchorTargets, { ...part, where, filter: { ...filter, ...row } });
    return groups.nodes[0]?.pages;
  });
}

/** @param {View} view */
export function anchors(view) {
  const parameters = () => ({ ...linkParameters(view), ambiguous: view.get('by') === 'ambiguous' });
  return [heading('Anchors', 'The words that links are put on, commonest first.'), h('div', 'card', serverTable(view, {
    name: 'anchors', none: ['No link matches', 'Try fewer filters.'],
    question: () => ['anchors', { ...parameters(), by: byDomain(view) ? 'DOMAIN' : 'TEXT' }],
    load: async (part) => (await view.ask(byDomain(view) ? Q.Domains : Q.Anchors, { ...part, ...parameters() })).groups,
    settings: [
      ...LINK_SETTINGS,
      { name: 'by', label: 'Group by', options: [['', 'Text'], ['ambiguous', 'Text with several targets'], ['domain', 'External domain']] },
      linkRuleFilter,
    ],
    columns: [
      { label: 'Text', kind: 'text', sort: 'TEXT', cell: (group) => groupLink(view, group) },
      numberColumn('Links', 'count', 'COUNT'), numberColumn('On pages', 'sourceCount'), numberColumn('Nofollow', 'nofollowCount'),
      { label: 'Leads to', kind: 'text', cell: (group) => targets(view, group) },
    ],
  }))];
}
