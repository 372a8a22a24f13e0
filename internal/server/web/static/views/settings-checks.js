// The settings' tab of checks: which run, how much each matters, its limit, and the pages that it leaves out.

import { ask } from '../api.js';
import { fill, h } from '../dom.js';
import { count, number, words } from '../format.js';
import { action, control, field, form, input, select, tick } from '../forms.js';
import { badge, card, empty, nameBadge, prose } from '../parts.js';
import * as Q from '../queries.js';

/** @import { CheckRow, CheckSettings, Severity } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @type {[string, string][]} */
const SEVERITIES = [['ERROR', 'Error'], ['WARNING', 'Warning'], ['INFO', 'Info']];

/** @param {string} label @param {string[]} patterns */
function patternsField(label, patterns) {
  const attributes = { name: 'ignore', rows: 2, spellcheck: 'false', placeholder: 'For example, /archive/*' };
  return field(label, h('textarea', attributes, patterns.join('\n')));
}

/** A text's width is counted in columns, which to most users are characters. @param {CheckRow['current']} check */
function unitOf({ limitUnit }) {
  return limitUnit === 'columns' ? 'characters' : limitUnit;
}

/** @param {FormData} values */
function patternsIn(values) {
  return String(values.get('ignore')).split('\n');
}

/** @param {View} view @param {string[]} patterns */
function ignoredCard(view, patterns) {
  const title = 'Pages that no check reports';
  if (!view.crawl.canRun) return card(title, h('p', 'row', patterns.length ? patterns.map((one) => h('code', {}, one)) : 'There are none.'));
  const said = h('p', { class: 'good', role: 'status' });
  /** @param {FormData} values */
  const save = async (values) => {
    fill(said);
    const { saveIgnored } = await ask(Q.SaveIgnored, { crawl: view.crawl.id, patterns: patternsIn(values) });
    fill(said, saveIgnored.ignore.length ? `Saved ${count(saveIgnored.ignore.length, 'pattern')}.` : 'Saved. No page is left out.');
  };
  return card(title, form('Save pages', save, patternsField('Addresses or paths, one on each line. A * stands for any text', patterns)), said);
}

/** @param {CheckRow} row */
function marks({ current, ignore, changed }) {
  return h('span', 'row marks',
    current.limit != null && h('span', 'muted small', `Limit: ${number(current.limit)} ${unitOf(current)}`),
    ignore.length > 0 && h('span', 'muted small', `Leaves out ${count(ignore.length, 'pattern')}`),
    changed && badge('Changed', 'good'),
    current.off ? badge('Off') : nameBadge(current.severity));
}

/** @param {CheckRow} row @param {(settings: CheckSettings) => Promise<void>} save */
function checkForm({ current, standard, ignore, changed }, save) {
  const { check } = current;
  /** @param {FormData} values */
  const submit = (values) => save({
    check,
    off: !values.has('on'),
    severity: /** @type {Severity} */ (values.get('severity')),
    limit: values.has('limit') ? Number(values.get('limit')) : null,
    ignore: patternsIn(values),
  });
  const limit = { name: 'limit', type: 'number', required: true, min: 0, max: 1e9, value: current.limit };
  const element = form('Save check', submit,
    tick('Run this check', { name: 'on', checked: !current.off }),
    h('div', 'grid fields',
      field(`Severity (usually ${words(standard.severity).toLowerCase()})`, select(SEVERITIES, current.severity, { name: 'severity' })),
      current.limit != null && input(`Limit in ${unitOf(current)} (usually ${number(standard.limit)})`, limit)),
    patternsField('Pages that it leaves out, one on each line', ignore));
  return [element, changed && action('Restore the usual settings', () => save({ check }))];
}

/** One check, whose form is built when it is first opened. @param {View} view @param {CheckRow} row Kept up to date. */
function checkItem(view, row) {
  const summary = h('summary');
  const body = h('div', 'stack check-body');
  const item = h('details', { class: 'check', 'data-check': row.current.check }, summary, body);
  const drawSummary = () => fill(summary, h('span', {}, words(row.current.check)), marks(row));
  /** @param {CheckSettings} settings */
  const save = async (settings) => {
    const { saveCheck } = await ask(Q.SaveCheck, { crawl: view.crawl.id, settings });
    Object.assign(row, saveCheck.checks.find((saved) => saved.current.check === settings.check));
    item.open = false;
    fill(body);
    drawSummary().focus();
  };
  item.ontoggle = () => {
    if (!item.open || body.hasChildNodes()) return;
    const patterns = row.ignore.length > 0 && h('p', 'row', 'It leaves out', row.ignore.map((one) => h('code', {}, one)));
    fill(body, h('p', 'muted prose', prose(row.current.why)), view.crawl.canRun ? checkForm(row, save) : patterns);
  };
  drawSummary();
  return item;
}

/** @param {View} view @param {CheckRow} row */
function isShown(view, { current, changed }) {
  const text = `${current.check} ${words(current.check)} ${current.why}`.toLowerCase();
  const category = view.choice('category');
  return text.includes(view.get('q').toLowerCase()) && (changed || !view.get('changed')) && (!category || current.categories.includes(category));
}

/** @param {View} view */
export async function checksTab(view) {
  const { site } = await view.ask(Q.SiteChecks, {});
  const rows = site.checks.toSorted((a, b) => a.current.check.localeCompare(b.current.check));
  const items = rows.map((row) => checkItem(view, row));
  const none = empty('No check matches');
  const shown = h('p', { class: 'muted small', role: 'status' });
  const filter = () => {
    items.forEach((item, i) => (item.hidden = !isShown(view, rows[i])));
    const left = items.filter((item) => !item.hidden).length;
    none.hidden = left > 0;
    fill(shown, `${number(left)} of ${count(rows.length, 'check')}`);
  };
  filter();
  /** @type {[string, string][]} */
  const categories = [...new Set(rows.flatMap((row) => row.current.categories))].sort().map((name) => [name, words(name)]);
  return [
    ignoredCard(view, site.ignore),
    card('Checks',
      h('p', 'muted', 'What you save here holds for the findings, the top jobs, the report and the alerts of scheduled crawls.'),
      h('div', 'row controls',
        control(view, { name: 'q', label: 'Find a check' }, filter),
        control(view, { name: 'category', label: 'Category', options: [['', 'All'], ...categories] }, filter),
        control(view, { name: 'changed', label: 'Only those that are changed', type: 'tick' }, filter)),
      h('div', {}, items), none, shown),
  ];
}
