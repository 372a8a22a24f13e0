// The audit: one line a check, and each check's findings.

import { h } from '../dom.js';
import { PAGE_SETTING, carried, ruleFilter, ruleOf } from '../filters.js';
import { count, evidence, number, words } from '../format.js';
import { card, empty, heading, nameBadge, notices, prose, slot } from '../parts.js';
import * as Q from '../queries.js';
import { controls, numberColumn, serverTable, table } from '../table.js';

/** @import { FindingFilter, FindingTotals, IssueRow } from '../../types.js' */
/** @import { Child } from '../dom.js' */
/** @import { Setting } from '../forms.js' */
/** @import { View } from '../view.js' */

/** @type {Setting[]} */
const CHECK_SETTINGS = [
  { name: 'severity', label: 'Severity', options: [['', 'All'], ['ERROR', 'Error'], ['WARNING', 'Warning'], ['INFO', 'Info']] },
  { name: 'category', label: 'Category', options: [['', 'All'], ['SEO', 'SEO'], ['ACCESSIBILITY', 'Accessibility'], ['TECHNICAL', 'Technical']] },
];

/** A link to other findings under the same filters, so that it opens the rows that were counted. @param {View} view */
function filteredHref(view, params = {}) {
  return view.href('findings', { ...carried(view, 'q', 'where', 'severity', 'category'), ...params });
}

/** @param {View} view @param {IssueRow[]} issues */
export function issueTable(view, issues) {
  return table('Findings by check', [
    { label: 'Severity', cell: (issue) => nameBadge(issue.severity) },
    {
      label: 'Check', kind: 'text',
      cell: ({ check, advice }) => [h('a', { href: filteredHref(view, { check }) }, words(check)), h('div', 'muted small', prose(advice))],
    },
    numberColumn('Pages', 'pageCount'),
  ], issues);
}

/** @param {View} view */
export function findings(view) {
  if (view.get('check')) return oneCheck(view);
  if (view.get('list')) return [heading('Findings', 'Those of all checks, worst first.', backButton(view)), h('div', 'card', findingTable(view))];
  const list = slot(() => allChecks(view));
  return [
    heading('Findings', 'Worst first, weighted by the rank and traffic of the pages concerned.',
      filteredButton(view, 'As one list', { list: 1 })),
    h('div', 'card stack', controls(view, [...CHECK_SETTINGS, PAGE_SETTING, ruleFilter], list.refresh), list),
  ];
}

/** The filters may change after it is drawn, so it reads them again when it is followed. @param {View} view @param {string} label */
function filteredButton(view, label, params = {}) {
  const click = (/** @type {{currentTarget: HTMLAnchorElement}} */ event) => (event.currentTarget.href = filteredHref(view, params));
  return h('a', { class: 'button', href: filteredHref(view, params), click }, label);
}

/** @param {View} view @returns {{filter: FindingFilter, where: string | null}} */
function parameters(view) {
  const one = (/** @type {string} */ name) => (view.get(name) ? [view.choice(name)] : null);
  const filter = { checks: one('check'), severities: one('severity'), categories: one('category'), urlOrTitle: view.get('q') || null };
  return { filter, where: ruleOf(view) };
}

/** @param {View} view */
async function allChecks(view) {
  const { audit } = await view.ask(Q.AllChecks, parameters(view));
  const issues = audit.issues.filter((issue) => issue.count);
  const narrowed = view.segment || view.get('q') || ruleOf(view);
  const nothing = narrowed ? empty('No finding on the chosen pages', 'Other pages may have some.')
    : empty('No findings', 'None of the checks that could run found a fault.');
  return [
    ...notices(audit.warnings),
    issues.length ? issueTable(view, issues) : nothing,
    folded(audit.hindrances, 'could not run in full',
      h('ul', 'muted', audit.hindrances.map(({ check, reason }) => h('li', {}, prose(`${words(check)}: ${reason}.`))))),
    folded(audit.off, 'switched off', h('p', 'muted', audit.off.map(words).join(' · '))),
    folded(audit.passed, narrowed ? 'passed on the chosen pages' : 'passed', h('p', 'muted', audit.passed.map(words).join(' · '))),
  ];
}

/** @param {unknown[]} checks @param {string} what @param {Child} content */
function folded(checks, what, content) {
  return checks.length > 0 && h('details', {}, h('summary', {}, `${count(checks.length, 'check')} ${what}`), content);
}

/** @param {View} view */
function backButton(view) {
  return filteredButton(view, 'All checks');
}

/** The heading is about the whole site, so that a filter which matches nothing can still be changed. @param {View} view */
async function oneCheck(view) {
  const check = view.get('check');
  const { audit: { issues: [issue], hindrances: [hindrance], off } } = await view.ask(Q.OneCheck, { check });
  if (!issue) return [heading(words(check), '', backButton(view)), h('div', 'card', nothingFound(off.length > 0, hindrance?.reason))];
  return [
    heading(words(check), [nameBadge(issue.severity), ' ', ...prose(issue.why)], backButton(view)),
    ...notices(issue.hindrance ? [`There may be more, since ${issue.hindrance}.`] : []),
    card('How to fix it', h('p', 'prose', prose(issue.advice))),
    view.get('group') && h('p', 'notice calm', 'Only the findings that repeat one fault, which a template likely causes. ',
      h('a', { href: filteredHref(view, { check }) }, 'All findings of this check')),
    h('div', 'card', findingTable(view)),
  ].filter(Boolean);
}

/** @param {boolean} off @param {string} [hindrance] */
function nothingFound(off, hindrance) {
  if (off) return empty('Not checked', 'This check is switched off in the site’s settings.');
  if (hindrance) return empty('Not checked', `This check could not run in full, since ${hindrance}.`);
  return empty('No findings', 'This check found nothing.');
}

/** One check's figures, since a row of its table may stand for many findings. @param {View} view @param {FindingTotals} audit */
function totals(view, { issues: [issue] }) {
  return Boolean(view.get('check')) && issue && h('p', 'muted', `${count(issue.count, 'finding')} on ${count(issue.pageCount, 'page')}.`);
}

/** @param {View} view @param {{check: string, url: string, target: string | null, count?: number}} row */
function repeats(view, { check, url, target, count: findingCount = 1 }) {
  return findingCount > 1 && h('div', 'small', h('a', { href: filteredHref(view, { check, group: url, target }) }, `and ${number(findingCount - 1)} more`));
}

/** @param {View} view */
function findingTable(view) {
  const group = view.get('group') ? { check: view.get('check'), url: view.get('group'), target: view.get('target') || null } : null;
  const oneByOne = () => Boolean(group || view.get('every'));
  /** @type {Setting} */
  const everySetting = { name: 'every', label: 'List repeats one by one', type: 'tick' };
  return serverTable(view, {
    name: view.get('check') || 'findings', none: ['No finding matches', 'Other pages may have some.'],
    question: () => ['issues', { ...parameters(view), group, by: oneByOne() ? 'finding' : 'group' }],
    load: async (part) => {
      const variables = { ...part, ...parameters(view) };
      const { audit } = await (oneByOne() ? view.ask(Q.Findings, { ...variables, group }) : view.ask(Q.FindingGroups, variables));
      return { ...audit.list, warnings: audit.warnings, lead: totals(view, audit) };
    },
    settings: group ? undefined : [...(view.get('check') ? [] : CHECK_SETTINGS), PAGE_SETTING, everySetting, ruleFilter],
    columns: [
      { label: 'Check', when: () => !view.get('check'), cell: (row) => [nameBadge(row.severity), ' ', words(row.check)] },
      { label: 'Page', kind: 'text', sort: 'URL', cell: (row) => [view.link(row.url), repeats(view, row)] },
      { label: 'Evidence', kind: 'text', sort: 'DETAIL', cell: (row) => evidence(view.short(row.detail)) },
    ],
  });
}
