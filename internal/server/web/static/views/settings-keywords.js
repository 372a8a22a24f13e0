// The settings' tab of keywords: the site's own sheet of what each page is meant to rank for.

import { ask } from '../api.js';
import { fill, h } from '../dom.js';
import { number } from '../format.js';
import { action, field, form } from '../forms.js';
import { card } from '../parts.js';
import * as Q from '../queries.js';
import { serverTable } from '../table.js';

/** @import { KeywordInput, SheetRow } from '../../types.js' */
/** @import { View } from '../view.js' */

const TYPING_PAUSE = 200;

/** A box for a page, which offers those whose URL or title has what is typed. @param {View} view */
function pagePicker(view) {
  const offers = h('datalist', { id: 'keyword-pages' });
  const box = h('input', {
    name: 'url', required: true, list: offers.id, autocomplete: 'off', spellcheck: 'false', placeholder: 'Its address, or words of its title',
  });
  const offer = async () => {
    const found = await view.ask(Q.PagesToPick, { text: box.value.trim() || null }).catch(() => null); // typing works without offers
    fill(offers, found?.pages.nodes.map((page) => h('option', { value: view.short(page.url) }, page.title)));
  };
  let timer = 0;
  box.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(offer, TYPING_PAUSE);
  });
  return { box, offers };
}

/** @param {View} view @param {SheetRow} row */
function remove(view, { url, keyword }) {
  return ask(Q.RemoveKeyword, { crawl: view.crawl.id, row: { url, keyword } });
}

/**
 * Saves a row in place of another. The new one goes in first, so a refusal loses nothing.
 * @param {View} view
 * @param {KeywordInput & {keyword: string}} row
 * @param {SheetRow | null} old
 */
async function replace(view, row, old) {
  await ask(Q.SetKeyword, { crawl: view.crawl.id, row });
  if (old && old.keyword.toLowerCase() !== row.keyword.toLowerCase()) await remove(view, old);
}

/** @param {View} view @param {() => void} changed */
function editor(view, changed) {
  const page = pagePicker(view);
  const keyword = h('input', { name: 'keyword', maxlength: 200, autocomplete: 'off' });
  const priority = h('input', { name: 'priority', type: 'number', required: true, min: 0, max: 10, value: 5 });
  const title = h('h2');
  const said = h('p', { class: 'good', role: 'status' });
  const cancel = h('button', { type: 'button', class: 'link', click: () => edit(null) }, 'Cancel the change');
  /** @type {SheetRow | null} */
  let editing = null;
  /** @param {SheetRow | null} row */
  const show = (row) => {
    editing = row;
    page.box.value = row ? view.short(row.url) : '';
    page.box.readOnly = Boolean(row);
    keyword.value = row?.keyword ?? '';
    priority.valueAsNumber = row?.priority ?? 5;
    cancel.hidden = !row;
    fill(title, row ? 'Change a keyword' : 'Add a keyword');
    fill(said);
  };
  /** @param {SheetRow | null} row */
  const edit = (row) => {
    show(row);
    (row ? keyword : page.box).focus();
  };
  const save = async () => {
    const words = keyword.value.trim().replace(/\s+/g, ' ');
    const url = page.box.value.trim();
    fill(said);
    await replace(view, { url: editing?.url ?? url, keyword: words, priority: priority.valueAsNumber }, editing);
    edit(null);
    fill(said, words ? `Saved “${words}” for ${url}` : `Saved the priority of ${url}`);
    changed();
  };
  show(null);
  const element = h('section', 'card stack', h('div', 'row apart', title, cancel),
    form('Save keyword', save,
      h('div', 'keyword-fields', field('Page', page.box), field('Keyword', keyword), field('Priority', priority), page.offers),
      h('p', 'muted small', 'Priority runs from 0, for a page that is never to be promoted, to 10. Without a keyword, only the priority is set.')),
    said);
  return { element, edit };
}

/** @param {View} view @param {() => void} changed @param {(row: SheetRow) => void} [edit] Absent for a viewer. */
function sheet(view, changed, edit) {
  const contains = () => view.get('q') || null;
  /** @param {SheetRow} row */
  const buttons = (row) => h('div', 'row actions', row.page && h('button', { click: () => edit?.(row) }, 'Edit'),
    action('Remove', () => remove(view, row).then(changed), {
      tone: 'danger', confirm: `Remove ${row.keyword ? `“${row.keyword}”` : 'the priority'} from ${view.short(row.url)}?`,
    }));
  return serverTable(view, {
    name: 'keywords',
    load: async ({ first, after }) => (await view.ask(Q.KeywordSheet, { contains: contains(), first, after })).keywords,
    question: () => ['keywords', { inSheet: true, contains: contains(), segment: null }],
    settings: [{ name: 'q', label: 'Keyword contains' }],
    none: ['No keywords to show', 'Add them one by one, or import a spreadsheet with the columns URL, Keyword and Priority.'],
    columns: [
      { label: 'Keyword', kind: 'text', cell: (row) => (row.keyword ? h('strong', {}, row.keyword) : h('span', 'muted', 'Priority only')) },
      {
        label: 'Page',
        kind: 'text',
        cell: (row) => (row.page ? view.titled(row.page) : [view.short(row.url), h('div', 'muted small', 'Not in this crawl')]),
      },
      { label: 'Priority', kind: 'number', cell: (row) => number(row.priority) },
      { label: 'Clicks', kind: 'number', cell: (row) => number(row.clicks), when: (rows) => rows.some((row) => row.clicks != null) },
      { label: 'Change', kind: 'number', cell: buttons, when: () => Boolean(edit) },
    ],
  });
}

/** @param {View} view */
export function keywordsTab(view) {
  const place = h('div');
  const draw = () => void fill(place, sheet(view, draw, own?.edit));
  const own = view.crawl.canRun ? editor(view, draw) : null;
  draw();
  return [
    own?.element,
    card('Your keywords',
      h('p', 'muted', 'Suggested links use these words first, and go first to pages with a high priority. ',
        'Importing a keyword sheet replaces them all. ',
        h('a', { href: view.href('keywords') }, 'See them beside Search Console’s queries'), '.'),
      place),
  ];
}
