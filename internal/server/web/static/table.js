// Tables: a plain one of given rows, and one that the server filters, sorts and pages.

import { fill, h } from './dom.js';
import { downloadTable } from './download.js';
import { number } from './format.js';
import { action, control } from './forms.js';
import { empty, notices, slot } from './parts.js';

/** @import { FindingField, GroupField, KeywordField, LinkField, PageField, Paging } from '../types.js' */
/** @import { Row } from './api.js' */
/** @import { Child } from './dom.js' */
/** @import { Question } from './download.js' */
/** @import { Setting } from './forms.js' */
/** @import { View } from './view.js' */

/** @typedef {PageField | LinkField | GroupField | FindingField | KeywordField | `custom.${string}`} SortField */

/**
 * @template T The type of a row.
 * @typedef {object} Column
 * @property {string} label
 * @property {(row: T) => Child} cell
 * @property {'number' | 'text'} [kind] Numbers line up on the right, and long text wraps.
 * @property {SortField | (keyof T & string)} [sort] What the server sorts by, or the row's field if the app sorts.
 * @property {(rows: T[]) => boolean} [when] Whether it is worth showing.
 */

/** @typedef {{field: any, direction: 'ASC' | 'DESC'}} Order Its field comes from the URL, and the server checks it. */
/** @template T @typedef {{order?: Order | null, sortBy?: (order: Order) => void, tone?: (row: T) => string, blocks?: boolean}} TableOptions */

/**
 * @template {string} Field
 * @param {string} label
 * @param {Field} field
 * @param {SortField | NoInfer<Field>} [sort]
 * @returns {{cell: (row: Record<NoInfer<Field>, number | null>) => string, label: string, kind: 'number', sort?: SortField | NoInfer<Field>}}
 */
export function numberColumn(label, field, sort) {
  return { label, kind: 'number', sort, cell: (row) => number(row[field]) };
}

/**
 * @template T
 * @param {string} label Names it for screen readers.
 * @param {Column<NoInfer<T>>[]} columns
 * @param {T[]} rows
 * @param {TableOptions<NoInfer<T>>} [options]
 */
export function table(label, columns, rows, options = {}) {
  const shown = columns.filter((column) => column.when?.(rows) ?? true);
  const body = h('tbody', {}, rows.map((row) => h('tr', options.tone?.(row),
    shown.map((column) => h('td', { class: column.kind, 'data-label': column.label }, column.cell(row))))));
  const wordy = options.blocks || shown.filter((column) => column.kind === 'text').length > 1; // too wide for a phone, where its rows become blocks
  return h('div', { class: wordy ? 'scroll wordy' : 'scroll', tabindex: 0, role: 'group', 'aria-label': label },
    h('table', {}, h('thead', {}, h('tr', {}, shown.map((column) => header(column, options)))), body));
}

/** @template T @param {Column<T>} column @param {TableOptions<T>} options */
function header({ label, kind, sort }, { order, sortBy }) {
  if (!sort || !sortBy) return h('th', { scope: 'col', class: kind }, label);
  const now = order?.field === sort ? order.direction : null;
  const direction = now === 'DESC' || (!now && kind !== 'number') ? 'ASC' : 'DESC';
  return h('th', { scope: 'col', class: kind, 'aria-sort': now && (now === 'ASC' ? 'ascending' : 'descending') },
    h('button', { 'data-sort': sort, click: () => sortBy({ field: sort, direction }) }, label));
}

/** Sorting draws a table anew, which must not cost a keyboard its place. @param {Element} parent @param {string} field */
export function focusHeader(parent, field) {
  /** @type {HTMLElement | null} */ (parent.querySelector(`[data-sort="${CSS.escape(field)}"]`))?.focus();
}

/** @typedef {{first: number, after: string | null, order: Order | null}} Part */
/**
 * @template T
 * @typedef {object} Connection
 * @property {number} totalCount
 * @property {Paging} pageInfo
 * @property {T[]} nodes
 * @property {string[]} [warnings] The server's messages about the list.
 * @property {Child} [lead] What the view has to say above the rows, such as what was left out.
 * @property {None} [none] Takes the place of the list's own, where the answer tells why there is no row.
 */
/** @typedef {[string, string?, Child?]} None What to say when there is no row, and a next step. */
/** @typedef {Setting | ((view: View, changed: () => unknown) => Child)} Filter A control, or a function that makes one. */

/**
 * @template T The type of a row, which is inferred from `load` if that stands before `columns`.
 * @typedef {object} List
 * @property {string} name What its rows are, in the plural.
 * @property {(part: Part) => Promise<Connection<T>>} load
 * @property {() => Question} [question] Gives the same rows as `load`, for the download. Without it, there is none.
 * @property {Column<NoInfer<T>>[]} columns
 * @property {None} none
 * @property {Filter[]} [settings]
 * @property {boolean} [blocks] On a phone its rows become blocks, as they do anyway with two columns of text.
 * @property {number} [size] Rows at first.
 */

/** @type {Connection<never>} */
export const NO_ROWS = { totalCount: 0, nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };

const FIRST_ROWS = 50;
const MORE_ROWS = 100;
/** So many rows of any list stay within the cost that the server allows one query. */
const MOST_ROWS = 500;
/** How the name of an extracted value starts, in the URL's `sort` as on the command line. */
export const CUSTOM = 'custom.';

/** @param {View} view @returns {Order | null} */
function orderOf(view) {
  const sort = view.get('sort');
  return sort ? { field: sort.replace(/^-/, ''), direction: sort.startsWith('-') ? 'DESC' : 'ASC' } : null;
}

/** GraphQL names an extracted value apart from the field. @param {Order | null} order */
function forGraphQL(order) {
  return order?.field.startsWith(CUSTOM) ? { ...order, field: 'CUSTOM', custom: order.field.slice(CUSTOM.length) } : order;
}

/** @param {View} view @param {Filter[]} filters @param {() => unknown} changed */
export function controls(view, filters, changed) {
  return h('div', 'row controls', filters.flatMap((filter) => (typeof filter === 'function' ? filter(view, changed) : control(view, filter, changed))));
}

/**
 * @template {Row} [T=any] The default lets `columns` pass tsc's first look, which comes before it infers T from `load`.
 * @param {View} view
 * @param {List<T>} list
 */
export function serverTable(view, list) {
  const sortable = list.columns.some((column) => column.sort);
  /** @param {Order} next */
  const sortBy = async (next) => {
    view.set('sort', (next.direction === 'DESC' ? '-' : '') + next.field);
    await rows.refresh();
    focusHeader(rows, next.field);
  };
  const rows = slot(() => growingTable(view, list, { order: sortable ? orderOf(view) : null, sortBy, blocks: list.blocks }));
  return h('div', 'stack', list.settings && controls(view, list.settings, rows.refresh), rows);
}

/** @template {Row} T @param {View} view @param {List<T>} list @param {TableOptions<T> & {order: Order | null}} options */
async function growingTable(view, list, options) {
  const [name, parameters] = list.question?.() ?? [list.name, {}];
  /** @type {Question} */
  const question = [name, { ...parameters, sort: options.order && view.get('sort') }];
  // The browser's history keeps how many rows these filters had on screen, so that Back finds the same ones.
  const key = `rows ${JSON.stringify(question)}`;
  const place = h('div');
  const shown = h('span', { class: 'muted small', role: 'status' });
  /** @type {T[]} */
  const rows = [];
  /** @type {Connection<T>} */
  let last = NO_ROWS;
  /** @param {number} wanted */
  const growTo = async (wanted) => {
    do {
      last = await list.load({ first: Math.min(wanted - rows.length, MOST_ROWS), after: last.pageInfo.endCursor, order: forGraphQL(options.order) });
      rows.push(...last.nodes);
    } while (rows.length < wanted && last.pageInfo.hasNextPage);
    fill(place, table(list.name, list.columns, rows, options));
    fill(shown, `${number(rows.length)} of ${number(last.totalCount)}`);
    more.hidden = !last.pageInfo.hasNextPage;
  };
  const more = action('Show more', async () => {
    const firstNew = rows.length;
    await growTo(firstNew + MORE_ROWS);
    view.keep(key, rows.length);
    place.querySelectorAll('tbody tr')[firstNew]?.querySelector('a')?.focus({ preventScroll: true });
  });
  await growTo(view.kept(key) ?? list.size ?? FIRST_ROWS);
  const above = [...notices(last.warnings ?? []), ...[last.lead].flat()];
  if (!rows.length) return [...above, empty(...last.none ?? list.none)];
  const download = list.question && h('button', { click: () => downloadTable(view, list.name.replaceAll(' ', '-'), question) }, 'Download CSV');
  return [...above, place, h('div', { class: 'row apart', 'data-total': last.totalCount }, h('div', 'row', shown, more), download)];
}
