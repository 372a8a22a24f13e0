// Try changes to the site, and see what they would do to rank, depth and orphans. The changes live in the view's URL.

import { fill, h } from '../dom.js';
import { downloadTable } from '../download.js';
import { ORPHAN_REASONS, REGIONS, change as signed, number, percent } from '../format.js';
import { field, form, select } from '../forms.js';
import { badge, card, empty, heading, notices, slot, tile } from '../parts.js';
import * as Q from '../queries.js';
import { NO_ROWS, serverTable } from '../table.js';
import { advice } from './behind.js';

/** @import { OutcomeRow, WhatifAction, WhatifChange } from '../../types.js' */
/** @import { Column, Part } from '../table.js' */
/** @import { View } from '../view.js' */

/** @typedef {'winners' | 'losers' | 'newOrphans' | 'rows'} ListName */

/**
 * What each action is called, the labels of its two pages, and the words before each of them in a sentence.
 * @type {Record<WhatifAction, {label: string, from: string, to?: string, wording: string[], placed?: boolean}>}
 */
const ACTIONS = {
  REMOVE: { label: 'Remove links', from: 'On the page', to: 'That lead to', wording: ['Remove the links on ', ' to '], placed: true },
  DELETE: { label: 'Delete a page', from: 'The page', wording: ['Delete '] },
  REDIRECT: { label: 'Redirect a page', from: 'The page', to: 'To the page', wording: ['Redirect ', ' to '] },
  ADD: { label: 'Add a link', from: 'On the page', to: 'To the page', wording: ['Add a link on ', ' to '], placed: true },
};


/** @type {Record<ListName, string>} */
const LISTS = { winners: 'Gain rank', losers: 'Lose rank', newOrphans: 'New orphans', rows: 'All pages' };

const NO_LIST = { winners: false, losers: false, newOrphans: false, rows: false };

/** The address of this view with some changes made. @param {View} view @param {WhatifChange[]} changes */
export function whatifHref(view, changes) {
  return view.href('whatif', { changes: JSON.stringify(changes) });
}

/** @param {View} view @returns {WhatifChange[]} */
function changesOf(view) {
  try {
    /** @type {WhatifChange[]} */
    const changes = JSON.parse(view.get('changes') || '[]');
    if (changes.every(({ action, from }) => Object.hasOwn(ACTIONS, action ?? 'ADD') && typeof from === 'string')) return changes;
  } catch {
    // Text that is no list in JSON gets the same message as a wrong change.
  }
  throw new Error('The changes in this address can’t be read. It may have been cut short when it was copied.');
}

/** @param {View} view */
export function whatif(view) {
  const list = h('ol', { class: 'changes', 'aria-label': 'Changes' });
  const result = slot(() => outcome(view));
  /** @param {WhatifChange[]} changes */
  const set = (changes) => {
    view.set('changes', changes.length ? JSON.stringify(changes) : '');
    drawList();
    result.refresh();
  };
  /** @param {number} place */
  const drop = (place) => {
    set(changesOf(view).filter((_, i) => i !== place));
    editor.querySelector('select')?.focus();
  };
  const drawList = () => fill(list, changesOf(view).map((change, i) => h('li', {}, h('div', 'row apart', describe(view, change),
    h('button', { 'aria-label': `Take back change ${i + 1}`, click: () => drop(i) }, 'Take back')))));
  const editor = changeForm(view, async (change) => {
    const changes = [...changesOf(view), change];
    await view.ask(Q.Outcome, { changes, ...NO_LIST }).catch((error) => {
      throw new Error(error.message.replace(`change ${changes.length}: `, '')); // A refused change stays in the form, and gets no number.
    });
    set(changes);
  });
  return [
    heading('What if', 'Try changes before you make them, and see what they would do to rank and depth. Nothing is changed or stored.'),
    advice('Before you trim a menu or delete pages, check that no page that matters loses much rank or becomes an orphan.'),
    card('Changes', drawList(), editor),
    result,
  ];
}

/** @param {View} view @param {WhatifChange} change */
function describe(view, { action, from, to, region }) {
  const [first, second] = ACTIONS[action ?? 'ADD'].wording;
  /** @param {string} pattern */
  const pages = (pattern) => h('strong', {}, pattern === '*' ? 'every page' : view.short(pattern));
  return h('span', 'break', first, pages(from), second, to && pages(to), region && ` (${REGIONS[region].toLowerCase()})`);
}

/** @param {View} view @param {(change: WhatifChange) => Promise<unknown>} add */
function changeForm(view, add) {
  const fields = h('div', 'row controls');
  /** @param {WhatifAction} name @param {string} typed What the first page's box holds. */
  const drawFields = (name, typed) => {
    const { from, to, placed } = ACTIONS[name];
    const regions = Object.entries(REGIONS);
    const place = select(name === 'ADD' ? regions : [['', 'Anywhere'], ...regions], '', { name: 'region' });
    return fill(fields, pageField(view, from, 'from', typed), to && pageField(view, to, 'to', ''), placed && field('Place on the page', place));
  };
  const first = view.get('do') in ACTIONS ? view.choice('do') : 'REMOVE';
  const action = select(Object.entries(ACTIONS).map(([name, { label }]) => [name, label]), first, {
    name: 'action', change: (event) => drawFields(event.target.value, fields.querySelector('input')?.value ?? ''),
  });
  /** @param {FormData} values */
  const submit = async (values) => {
    const given = [...values].map(([name, value]) => [name, String(value).trim()]).filter(([, value]) => value);
    await add(/** @type {WhatifChange} */ (Object.fromEntries(given)));
    for (const box of fields.querySelectorAll('input')) box.value = '';
  };
  return form('Try this change', submit, h('div', 'row controls', field('Change', action), drawFields(first, view.get('from'))),
    h('p', 'muted small', 'Type a part of a title and pick the page, or give its path. A * stands for any text, so /tag/* means all tag pages, and * alone every page.'));
}

/** A box that offers the pages whose URL or title has what is typed. @param {View} view @param {string} label @param {string} name @param {string} value */
function pageField(view, label, name, value) {
  const choices = h('datalist', { id: `pages-${name}` });
  const offer = async () => {
    const typed = box.value;
    const { pages } = await view.ask(Q.PageChoices, { filter: { urlOrTitle: typed } });
    if (typed === box.value) fill(choices, pages.nodes.map(({ url, title }) => h('option', { value: view.short(url) }, title)));
  };
  let timer = 0;
  const box = h('input', {
    name, value, required: true, list: choices.id, placeholder: 'Title or path', autocomplete: 'off', spellcheck: 'false', autocapitalize: 'none',
    input: () => {
      clearTimeout(timer);
      timer = setTimeout(() => offer().catch(() => fill(choices)), 250); // The box works without its choices.
    },
  });
  return h('div', 'page-field', field(label, box), choices);
}

/** @param {View} view */
async function outcome(view) {
  const changes = changesOf(view);
  if (!changes.length) return h('div', 'card', empty('No change yet', 'Try one above. You can add more, and they take effect in order.'));
  const { whatif: found } = await view.ask(Q.Outcome, { changes, ...NO_LIST });
  /** @type {Record<ListName, number>} */
  const counts = {
    winners: found.winnerCount.totalCount, losers: found.loserCount.totalCount,
    newOrphans: found.newOrphanCount.totalCount, rows: found.rowCount.totalCount,
  };
  const warnings = notices(found.warnings.map((text) => view.short(text).replace(/^change/, 'Change')));
  const names = /** @type {ListName[]} */ (Object.keys(LISTS));
  const shown = names.find((name) => name === view.get('show')) ?? (counts.newOrphans ? 'newOrphans' : 'rows');
  const tiles = names.map((name) => {
    const element = tile(LISTS[name], counts[name], { href: view.href('whatif', { changes: view.get('changes'), show: name }) });
    return Object.assign(element, { ariaCurrent: name === shown ? 'true' : null });
  });
  const download = () => downloadTable(view, 'what-if', ['whatif', { changes: changes.map((change) => JSON.stringify(change)) }]);
  return [
    ...warnings,
    h('div', 'tiles', tiles),
    h('section', 'card stack',
      h('div', { class: 'row apart', 'data-total': counts.rows }, h('h2', {}, LISTS[shown]),
        h('div', 'row', shown !== 'rows' && h('span', 'muted small', 'The file has all pages'), h('button', { click: download }, 'Download CSV'))),
      outcomeTable(view, changes, shown)),
  ];
}

/** @param {View} view @param {WhatifChange[]} changes @param {ListName} name */
function outcomeTable(view, changes, name) {
  /** @param {Part} part */
  const load = async (part) => (await view.ask(Q.Outcome, { ...part, changes, ...NO_LIST, [name]: true })).whatif[name] ?? NO_ROWS;
  /** @type {Column<OutcomeRow>[]} */
  const columns = [
    { label: 'Page', kind: 'text', cell: (row) => view.titled(row) },
    { label: 'Change in rank', kind: 'number', cell: rankChange },
    { label: 'Share of rank', kind: 'number', cell: (row) => fromTo([row.pageRank, row.pageRankAfter], percent) },
    { label: 'Depth', kind: 'number', cell: (row) => fromTo([row.depth, row.depthAfter], number) },
    { label: 'Afterwards', cell: fate, when: (rows) => rows.some(fate) },
  ];
  return serverTable(view, { name: 'pages', blocks: true, load, columns, none: ['There is no such page'] });
}

/** @param {(number | null)[]} values Before and after. @param {(value: number) => string} write */
function fromTo(values, write) {
  const [before, after] = values.map((value) => (value == null ? 'none' : write(value)));
  return before === after ? before : `${before} → ${after}`;
}

/** @param {OutcomeRow} row */
function rankChange({ pageRankChangePercent: by }) {
  return by ? h('span', by < 0 ? 'bad' : 'good', signed(by / 100)) : percent(by);
}

/** @param {OutcomeRow} row */
function fate({ pageRankAfter, orphanAfter }) {
  if (pageRankAfter == null) return badge('No longer found', 'bad');
  return orphanAfter && [badge('Orphan', 'warn'), h('div', 'muted small', ORPHAN_REASONS[orphanAfter])];
}
