// What went wrong for pages that were live in the old crawl, and the redirects that mend it.

import { readAll } from '../batches.js';
import { h } from '../dom.js';
import { count } from '../format.js';
import { action, control } from '../forms.js';
import { badge, card, notices, slot } from '../parts.js';
import * as Q from '../queries.js';
import { numberColumn, table } from '../table.js';
import { startCrawl } from './start.js';

/** @import { Diff, DiffProblem } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @type {Record<DiffProblem, {label: string, tone: string, meaning: string}>} */
const PROBLEMS = {
  NO_REDIRECT: { label: 'No redirect', tone: 'bad', meaning: 'It now answers with an error.' },
  BROKEN_REDIRECT: { label: 'Broken redirect', tone: 'bad', meaning: 'It redirects to an error, or in a circle.' },
  SENT_HOME: { label: 'Sent home', tone: 'bad', meaning: 'It redirects to the home page, which search engines take as an error.' },
  SENT_ELSEWHERE: { label: 'Sent to another subject', tone: 'bad', meaning: 'It redirects to a page about something else.' },
  LOST_INDEXING: { label: 'No longer indexable', tone: 'bad', meaning: 'It ends on a page that search engines may not list.' },
  LOST_CONTENT: { label: 'Lost its copy', tone: 'bad', meaning: 'It ends on a page with under half its text.' },
  TEMPORARY_REDIRECT: { label: 'Temporary redirect', tone: 'warn', meaning: 'It has moved, but not by a permanent redirect.' },
  REDIRECT_CHAIN: { label: 'Redirect chain', tone: 'warn', meaning: 'It redirects in several hops.' },
  LOST_RANK: { label: 'Lost rank', tone: 'warn', meaning: 'It redirects to a page with under 80% of its rank.' },
};

const SYNTAXES = /** @type {const} */ ([
  { syntax: 'APACHE', label: 'Apache (.htaccess)', file: 'redirects-apache.conf' },
  { syntax: 'NGINX', label: 'nginx', file: 'redirects-nginx.conf' },
  { syntax: 'NETLIFY', label: 'Netlify (_redirects)', file: '_redirects' },
]);

/** @param {DiffProblem} problem */
export function problemBadge(problem) {
  return badge(PROBLEMS[problem].label, PROBLEMS[problem].tone);
}

/** @param {View} view @param {NonNullable<Diff['crawl']>['diff']['problems']} problems */
export function problemCard(view, problems) {
  return card('Pages that were live, and now have a problem', table('Problems', [
    { label: 'Problem', cell: (row) => problemBadge(row.problem) },
    { label: 'What happened', kind: 'text', cell: (row) => PROBLEMS[row.problem].meaning },
    numberColumn('Pages', 'count'),
    { ...numberColumn('Traffic', 'traffic'), when: (rows) => rows.some((row) => row.traffic) },
  ], problems), h('a', { href: view.href('compare', { old: view.get('old'), show: 'problems' }) }, 'List these pages'));
}

/** A page that nothing links to any more was not requested, so whether it redirects is unknown. @param {View} view */
export async function lostPagesNotice(view) {
  const { project, setup } = await view.ask(Q.CrawlSetup, {});
  const request = async () => {
    const lost = await readAll(async (part) => (await view.ask(Q.LostPages, { ...part, old: view.get('old') })).diff.rows);
    const urls = lost.filter((row) => row.status === 200).map((row) => new URL(row.url))
      .map(({ pathname, search }) => new URL(view.crawl.homeUrl).origin + pathname + search);
    await startCrawl({ url: setup?.url, options: { ...setup?.options, urls: [...setup?.options.urls ?? [], ...urls] }, project: project?.id });
  };
  return h('div', 'notice calm row apart', 'This crawl did not come across the lost pages, so it can’t say whether they redirect.',
    view.crawl.canRun && setup && !setup.hadLogin && action('Crawl again, and request them', request));
}

/** @param {View} view */
export function redirectCard(view) {
  const map = slot(() => redirectMap(view));
  /** @type {[string, string][]} */
  const options = SYNTAXES.map(({ syntax, label }) => [syntax, label]);
  return card('Redirect map',
    h('p', 'muted prose', 'Permanent redirects to give to your server. A page that is gone or sent astray goes to the page that has its '
      + 'content now, and a chain or a temporary redirect goes straight to where it ends.'),
    h('div', 'row controls', control(view, { name: 'syntax', label: 'For the server', options }, map.refresh)), map);
}

/** @param {View} view */
async function redirectMap(view) {
  const { syntax, file } = SYNTAXES.find((one) => one.syntax === view.get('syntax')) ?? SYNTAXES[0];
  const { text, ruleCount, warnings } = (await view.ask(Q.RedirectMap, { old: view.get('old'), syntax })).diff.redirectMap;
  if (!ruleCount && !warnings.length) return h('p', {}, 'No page needs a redirect, as far as this crawl shows.');
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' })); // As text, it would be given the ending .txt.
  view.signal.addEventListener('abort', () => URL.revokeObjectURL(href));
  return [
    ...notices(warnings),
    h('pre', { class: 'redirect-map', tabindex: 0, role: 'group', 'aria-label': 'The redirects' }, text),
    h('div', 'row apart', h('span', 'muted small', count(ruleCount, 'redirect')),
      h('a', { class: 'button', href, download: file }, 'Download the redirects')),
  ];
}
