// The settings' tab of segments: the saved ones, and a form that counts a rule's pages while it is typed.

import { ask } from '../api.js';
import { fill, h } from '../dom.js';
import { count, number, sentence } from '../format.js';
import { action, field, form } from '../forms.js';
import { card, empty, messageOf, prose } from '../parts.js';
import * as Q from '../queries.js';
import { table } from '../table.js';
import { reload } from '../view.js';

/** @import { SavedSegments } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @typedef {NonNullable<SavedSegments['crawl']>} Saved */
/** @typedef {{name: string, rule: string}} Draft */

const TYPING_PAUSE = 250;

/** @type {Draft[]} */
const EXAMPLES = [
  { name: 'Articles', rule: 'pageType == "ARTICLE"' },
  { name: 'Products', rule: 'pageType == "PRODUCT"' },
  { name: 'Blog folder', rule: 'path startsWith "/blog/"' },
  { name: 'Guides', rule: 'lower(title) contains "guide"' },
  { name: 'Buried pages', rule: 'indexable and depth > 3' },
  { name: 'Few links in', rule: 'indexable and inDegree < 3' },
  { name: 'Seen but not clicked', rule: 'impressions >= 100 and clicks < 5' },
];

const OPERATORS = [
  { to: 'Compare', examples: ['depth > 3', 'status != 200', 'canonical == null'] },
  { to: 'Look in text', examples: ['path startsWith "/blog/"', 'url endsWith ".pdf"', 'lower(title) contains "tea"'] },
  { to: 'Look in a list', examples: ['pageType in ["ARTICLE", "PAGE"]', 'status in 400..499'] },
  { to: 'Combine', examples: ['live and not noindex', 'depth > 3 or inDegree < 2'] },
  { to: 'Calculate', examples: ['clicks / impressions < 0.01', 'len(title) > 60'] },
];

/** The server answers an unknown field with the names of all, which the help below explains better. @param {string} fault */
function withoutFieldList(fault) {
  return fault.replace(/^(there is no field "[^"]*"); use one of .*/s, '$1. The fields are listed below, and text needs quotes.');
}

/** @param {View} view @param {string} rule */
async function trial(view, rule) {
  if (!rule) return h('p', 'muted', 'Type a rule or choose an example, and the pages that it finds show here.');
  const { trySegment, pageCount } = await view.ask(Q.TrySegment, { rule });
  if (trySegment.fault) return h('p', 'notice', sentence(withoutFieldList(trySegment.fault)));
  const total = h('p', {}, h('strong', {}, number(trySegment.pageCount)), ` of ${count(pageCount ?? 0, 'page')}`);
  if (!trySegment.pageCount) return [total, h('p', 'muted', 'No page of this crawl meets the rule.')];
  const { pages } = await view.ask(Q.RuleSample, { rule });
  // These are no links, since following one would lose what is typed.
  return [total, h('ul', 'plain sample', pages.nodes.map((page) => h('li', {}, page.title ?? view.short(page.url),
    page.title && h('div', 'muted small', view.link(page.url).textContent))))];
}

/** Keeps showing what the rule in a box chooses. @param {View} view @param {HTMLTextAreaElement} box */
function liveCount(view, box) {
  const element = h('div', { class: 'stack trial break', role: 'status' });
  const refresh = async () => {
    const rule = box.value.trim();
    const content = await trial(view, rule).catch((error) => h('p', 'notice', prose(messageOf(error))));
    if (rule === box.value.trim()) fill(element, content).ariaBusy = 'false';
  };
  let timer = 0;
  box.addEventListener('input', () => {
    element.ariaBusy = 'true';
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_PAUSE);
  });
  refresh();
  return element;
}

/** @param {View} view @param {Saved} saved */
function editor(view, saved) {
  const name = h('input', { name: 'name', required: true, maxlength: 100, autocomplete: 'off' });
  const rule = h('textarea', { name: 'rule', class: 'mono', required: true, rows: 3, spellcheck: 'false' });
  let editing = '';
  /** @param {Draft} draft */
  const take = (draft) => {
    if (!name.value || EXAMPLES.some((example) => example.name === name.value)) name.value = draft.name;
    rule.value = draft.rule;
    rule.dispatchEvent(new Event('input', { bubbles: true }));
    rule.focus();
  };
  /** @param {Draft} segment */
  const edit = (segment) => {
    editing = name.value = segment.name;
    take(segment);
  };
  const save = async () => {
    const same = saved.segments.find((segment) => segment.name.toLowerCase() === name.value.trim().toLowerCase());
    if (same && same.name !== editing && !confirm(`Replace the rule of the segment ${same.name}?`)) return;
    await ask(Q.SaveSegment, { crawl: view.crawl.id, name: name.value, rule: rule.value });
    reload();
  };
  const examples = h('div', { class: 'row examples', role: 'group', 'aria-label': 'Example rules' }, h('span', 'muted small', 'Examples'),
    EXAMPLES.map((example) => h('button', { type: 'button', click: () => take(example) }, example.name)));
  const element = card('Add or change a segment',
    h('div', 'grid', form('Save segment', save, field('Name', name), field('Rule', rule), examples), liveCount(view, rule)));
  return { element, edit };
}

/** @param {Saved['ruleFields']} fields */
function help(fields) {
  return h('section', 'card stack',
    h('details', {}, h('summary', {}, 'How to write a rule'),
      h('p', 'muted', 'A rule compares a page’s fields with values. Text stands in double quotes, and its letter case counts.'),
      table('How to write a rule', [
        { label: 'To', cell: (row) => row.to },
        { label: 'Write', kind: 'text', cell: (row) => h('div', 'row', row.examples.map((example) => h('code', {}, example))) },
      ], OPERATORS)),
    h('details', {}, h('summary', {}, 'The fields of a page'),
      table('The fields of a page', [
        { label: 'Field', cell: (one) => h('code', {}, one.name) },
        { label: 'Holds', cell: (one) => one.holds },
        {
          label: 'Meaning',
          kind: 'text',
          cell: (one) => [one.description, one.choices.length > 0 && h('div', 'muted small', one.choices.map((c) => `"${c}"`).join(', '))],
        },
      ], fields.toSorted((a, b) => a.name.localeCompare(b.name)))));
}

/** @param {View} view @param {string} name */
async function remove(view, name) {
  await ask(Q.RemoveSegment, { crawl: view.crawl.id, name });
  if (view.segment?.toLowerCase() === name.toLowerCase()) view.choose({ segment: null });
  else reload();
}

/** @param {View} view @param {Saved['segments']} segments @param {(segment: Draft) => void} [edit] Absent for a viewer. */
function list(view, segments, edit) {
  if (!segments.length) return empty('No segments yet', 'Name a part of the site, such as its articles or its products, to look at it alone.');
  /** @param {Draft} segment */
  const buttons = (segment) => h('div', 'row actions', h('button', { click: () => edit?.(segment) }, 'Edit'),
    action('Remove', () => remove(view, segment.name), { tone: 'danger', confirm: `Remove the segment ${segment.name}? Its pages stay.` }));
  return table('Segments', [
    { label: 'Name', kind: 'text', cell: (segment) => h('strong', {}, segment.name) },
    {
      label: 'Rule',
      kind: 'text',
      cell: ({ rule, fault }) => [h('code', {}, rule), fault && h('div', 'bad small', `It does not fit this crawl: ${fault}.`)],
    },
    { label: 'Pages', kind: 'number', cell: (segment) => number(segment.pageCount) },
    { label: 'Change', kind: 'number', cell: buttons, when: () => Boolean(edit) },
  ], segments);
}

/** @param {View} view */
export async function segmentsTab(view) {
  const saved = await view.ask(Q.SavedSegments, {});
  const own = view.crawl.canRun ? editor(view, saved) : null;
  return [
    card('Segments', saved.segments.length > 0 && h('p', 'muted', 'Choose one in the menu, and every view shows only its pages.'),
      list(view, saved.segments, own?.edit)),
    own?.element,
    own && help(saved.ruleFields),
  ];
}
