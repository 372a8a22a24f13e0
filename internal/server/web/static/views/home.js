// A site's home: what to do next, and how the site is coming along. The figures of one crawl are in the overview.

import { h } from '../dom.js';
import { count, date, number, words } from '../format.js';
import { card, empty, heading, prose, slot } from '../parts.js';
import * as Q from '../queries.js';
import { crawlsOf, currentCrawl } from '../sites.js';
import { againButton } from './again.js';
import { nextStep, suggestionCount } from './next-step.js';
import { trend } from './trend.js';

/** @import { TopJobs } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @typedef {NonNullable<TopJobs['crawl']>['priorities'][number]} Job */

/** The statuses of tasks. The rare ones are shown only if a task has them. */
const STATUSES = /** @type {const} */ ([
  { status: 'TODO', label: 'To do' },
  { status: 'APPLIED', label: 'Applied, not yet seen' },
  { status: 'DONE', label: 'Done' },
  { status: 'NOFOLLOW', label: 'Done, but nofollow', rare: true },
  { status: 'LOST', label: 'Lost again', rare: true },
]);

/** @param {View} view */
export async function home(view) {
  const { crawl } = view;
  const { complete, pageCount } = await view.ask(Q.Home, {});
  return [
    heading(crawl.site.name, [`Crawled ${date(crawl.startedAt)} · `, h('a', { href: view.href('overview') }, count(pageCount, 'page')), view.segment && ' in all'],
      againButton(view)),
    crawlNotice(view, complete),
    slot(() => nextStep(view)),
    h('div', 'home-columns',
      card('Top jobs', slot(() => topJobs(view))),
      h('div', 'stack', card('Links to add', slot(() => linksToAdd(view))), card('Tasks', slot(() => taskTally(view))))),
    card('Trend', slot(() => trend(view))),
  ];
}

/** Says so if the advice rests on a crawl that is not the site's last word. @param {View} view @param {boolean} complete */
function crawlNotice(view, complete) {
  const { app, crawl } = view;
  const [newest] = crawlsOf(app, crawl.site.id);
  const current = currentCrawl(app, crawl.site.id);
  /** @param {string} text @param {string} link @param {string} href @param {string} [tone] */
  const notice = (text, link, href, tone = 'calm') => h('p', `notice ${tone}`, `${text} `, h('a', { href }, link));
  if (crawl.state !== 'FINISHED') {
    return notice(`This crawl is ${crawl.state.toLowerCase()}, so the advice rests on part of the site.`, 'See its progress', view.href('live'), '');
  }
  if (current !== crawl) return notice('This is an earlier crawl of the site.', 'Go to the latest', view.of(current).href('home'));
  if (newest.state === 'RUNNING') return notice('A new crawl is under way.', 'See its progress', view.of(newest).href('live'));
  return !complete && notice('This crawl could not read every page, so some advice may be off.', 'See why', view.href('live'), '');
}

/** @param {View} view */
async function topJobs(view) {
  const { priorities } = await view.ask(Q.TopJobs, {});
  if (!priorities.length) return empty('Nothing to fix', 'None of the checks that could run found a fault that matters.');
  return h('ol', 'top-jobs', priorities.map((job) => h('li', {},
    h('h3', {}, job.title),
    h('p', 'muted', prose(job.cause)),
    h('p', {}, prose(job.advice)),
    h('div', 'row', jobLinks(view, job).map(([label, href]) => h('a', { href }, label))))));
}

/** Leads to the views that answer as the job's command does. @param {View} view @param {Job} job @returns {string[][]} */
function jobLinks(view, job) {
  const [name, ...rest] = job.command.replace(/^sitegraph /, '').split(' ');
  switch (name) {
    case 'plan':
      return [['See the plan', view.href('plan', { depth: rest.at(-1) })]];
    case 'suggest':
      return [['Review suggested links', view.href('review', { to: rest.length ? job.examples[0] : null })]];
    case 'orphans':
      return [['See the orphans', view.href('orphans')]];
    default:
      return rest.map((check) => [rest.length > 1 ? `See “${words(check)}”` : 'See the pages', view.href('findings', { check })]);
  }
}

/** @param {string} label @param {string} figure @param {string} href */
function tallyRow(label, figure, href) {
  return h('a', { href }, label, ' ', h('strong', {}, figure));
}

/** @param {View} view */
async function linksToAdd(view) {
  const [waiting, { plan }] = await Promise.all([suggestionCount(view), view.ask(Q.PlanSize, {})]);
  return h('div', 'home-counts',
    tallyRow('Suggestions to review', number(waiting), view.href('review')),
    tallyRow('Pages out of reach', number(plan.pageCount), view.href('plan')),
    plan.possible && tallyRow('Jobs in the plan', number(plan.jobs.totalCount), view.href('plan')));
}

/** @param {View} view */
async function taskTally(view) {
  const tasks = await view.ask(Q.TaskTally, {});
  if (STATUSES.every(({ status }) => !tasks[status].totalCount)) return h('p', 'muted', 'None yet. Each link that you accept becomes a task.');
  const shown = STATUSES.filter((row) => !('rare' in row) || tasks[row.status].totalCount);
  return h('div', 'home-counts', shown.map(({ status, label }) => tallyRow(label, number(tasks[status].totalCount), view.href('tasks', { status }))));
}
