// The fields for a crawl's options, which a new crawl and a project share.

import { GROUPS } from '../crawl-options.js';
import { fill, h } from '../dom.js';
import { field, input, tick, withHint } from '../forms.js';

/** @import { LoginInput } from '../../types.js' */
/** @import { Row } from '../api.js' */
/** @import { Option } from '../crawl-options.js' */

const { Common: COMMON, ...FOLDED } = GROUPS;
const ALL = Object.values(GROUPS).flat();

/** @param {Option} option @param {Row} values */
function optionField([name, label, kind, placeholder], values) {
  const value = values[name];
  if (kind === 'tick') return tick(label, { name, checked: value });
  if (kind === 'list') return field(label, h('textarea', { name, rows: 2, placeholder }, value?.join('\n')));
  return input(label, { name, value, placeholder, type: kind !== 'text' && 'number', min: kind !== 'text' && 0, step: kind === 'fraction' && 'any' });
}

/** @param {Option[]} options @param {Row} values */
function optionGroup(options, values) {
  const [ticks, others] = [true, false].map((wanted) => options.filter((option) => (option[2] === 'tick') === wanted));
  const hint = options.some((option) => option[2] === 'list') && h('p', 'muted small', 'The larger boxes take one entry a line.');
  return h('div', 'stack', hint, [others, ticks].filter((some) => some.length)
    .map((some) => h('div', 'grid fields', some.map((option) => withHint(optionField(option, values), option[4])))));
}

/** A folded group says how many of its options are set. @param {string} title @param {Option[]} options @param {Row} values */
function foldedGroup(title, options, values) {
  const set = h('span', 'muted');
  const group = h('details', {}, h('summary', {}, title, set), optionGroup(options, values));
  const countSet = () => {
    const filled = [...group.querySelectorAll('input, textarea')].filter(isFilled).length;
    fill(set, filled > 0 && ` · ${filled} set`);
  };
  group.addEventListener('change', countSet);
  countSet();
  return group;
}

/** @param {any} control */
function isFilled(control) {
  return control.type === 'checkbox' ? control.checked : control.value.trim() !== '';
}

/** @param {Row} [values] */
export function optionFields(values = {}) {
  return [optionGroup(COMMON, values), ...Object.entries(FOLDED).map(([title, options]) => foldedGroup(title, options, values))];
}

/** @param {FormDataEntryValue | null} text */
export function lines(text) {
  return String(text ?? '').split('\n').map((line) => line.trim()).filter(Boolean);
}

/** Returns the options that are filled in. @param {FormData} values */
export function readOptions(values) {
  const readers = { tick: Boolean, list: lines, number: Number, fraction: Number, text: String };
  return Object.fromEntries(ALL.filter(([name]) => values.get(name)).map(([name, , kind]) => [name, readers[kind](values.get(name))]));
}

export function loginFields(title = 'Login') {
  return h('details', {}, h('summary', {}, title), h('div', 'stack',
    h('p', 'muted', 'These go only to the site, and are never stored. The larger boxes take one entry a line.'),
    h('div', 'grid fields',
      input('Basic auth, as user:password', { name: 'auth', type: 'password', autocomplete: 'new-password' }),
      field('Headers', h('textarea', { name: 'headers', rows: 2, placeholder: 'Cookie: session=…' })),
      field('Secret query parameters', h('textarea', { name: 'params', rows: 2, placeholder: 'token=…' })))));
}

/** @param {FormData} values @returns {LoginInput} */
export function readLogin(values) {
  return { auth: String(values.get('auth') ?? '') || null, headers: lines(values.get('headers')), params: lines(values.get('params')) };
}
