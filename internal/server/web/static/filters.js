// The filters that several tables share.

import { h } from './dom.js';
import { input } from './forms.js';
import { reload } from './view.js';

/** @import { Setting } from './forms.js' */
/** @import { View } from './view.js' */

/** @type {Setting} */
export const PAGE_SETTING = { name: 'q', label: 'URL or title', placeholder: '/blog/' };

const RULE_EXAMPLES = [
  ['depth > 3 and clicks > 0', 'deep pages that get clicks'],
  ['promotable and editorialInDegree == 0', 'pages that no text links to'],
  ['pageType == "PRODUCT" and not inStock', 'products that are sold out'],
  ['path startsWith "/blog/" and wordCount < 300', 'short posts'],
];

/** The rule that the user typed, as `--where` takes it. @param {View} view */
export function ruleOf(view) {
  return view.get('where') || null;
}

/**
 * A folded box for a rule, with examples to start from. Half a rule is an error, so it is sent on Enter and not while typing.
 * @param {View} view
 * @param {() => unknown} changed
 * @param {string} [label]
 */
export function ruleFilter(view, changed, label = 'Only pages where') {
  const field = input(label, { class: 'mono', value: view.get('where'), placeholder: RULE_EXAMPLES[0][0] });
  const box = /** @type {HTMLInputElement} */ (field.querySelector('input'));
  /** @param {string} rule */
  const apply = (rule) => {
    box.value = rule;
    view.set('where', rule);
    changed();
  };
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    apply(box.value.trim());
  };
  return h('details', { class: 'rule', open: Boolean(view.get('where')) },
    h('summary', {}, 'Filter by a rule'),
    h('form', { class: 'row', submit }, field, h('button', {}, 'Filter'), h('button', { type: 'button', click: () => apply('') }, 'Clear')),
    h('ul', 'plain small muted', RULE_EXAMPLES.map(([rule, meaning]) => (
      h('li', {}, h('button', { type: 'button', class: 'link mono', click: () => apply(rule) }, rule), ` ${meaning}`)))),
    h('p', 'small muted', 'A rule may name any column of the CSV of Pages. To keep one for every view, ',
      h('a', { href: view.href('settings', { tab: 'segments' }) }, 'save it as a segment'), '.'));
}

/** A button that changes some settings, and draws the view again so that its controls follow. @param {View} view @param {string} label @param {Record<string, string>} settings */
export function settingButton(view, label, settings) {
  const click = () => {
    for (const [name, value] of Object.entries(settings)) view.set(name, value);
    reload();
  };
  return h('button', { class: 'link', click }, label);
}

/** Some of a view's settings, for a link that must open the rows that were counted under them. @param {View} view @param {string[]} names */
export function carried(view, ...names) {
  return Object.fromEntries(names.map((name) => [name, view.get(name)]));
}
