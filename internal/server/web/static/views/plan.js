// The plan, as jobs: changes to templates for a developer, and then single links for an editor.

import { decideAll, readAll } from '../batches.js';
import { fill, h } from '../dom.js';
import { downloadTable } from '../download.js';
import { count, number, sentence } from '../format.js';
import { action, control } from '../forms.js';
import { card, empty, heading, notices, prose, slot } from '../parts.js';
import * as Q from '../queries.js';
import { somePages } from '../some-pages.js';
import { numberColumn, table } from '../table.js';
import { Ticks } from '../ticks.js';
import { depthChange, jointEffectButton } from './joint-effect.js';
import { proposalColumns, readOnlyNotice } from './proposals.js';

/** @import { PlanJob, PlanJobs, PlannedRow } from '../../types.js' */
/** @import { Setting } from '../forms.js' */
/** @import { View } from '../view.js' */

/** @typedef {NonNullable<PlanJobs['crawl']>['plan']} Plan */
/** @typedef {(links: PlannedRow[]) => Promise<void>} Accept */

const JOBS_AT_A_TIME = 100;
const MOST_JOBS_ASKED = 2000; // what stays under the cost limit of one request

/** @type {Setting[]} */
const SETTINGS = [
  { name: 'depth', label: 'Within clicks', type: 'number', min: 1, placeholder: '3' },
  { name: 'perPage', label: 'Links per page', type: 'number', min: 1, placeholder: '20' },
  { name: 'all', label: 'Also for tag pages, lists, sold-out products and the like', type: 'tick' },
];

/** @param {View} view */
function limitsOf(view) {
  return { maxDepth: Number(view.get('depth') || 3), perPage: Number(view.get('perPage') || 20), all: Boolean(view.get('all')) };
}

/** The server's advice names its own arguments. @param {string} text */
function withLabels(text) {
  return text.replaceAll('`maxDepth`', '“Within clicks”').replaceAll('`perPage`', '“Links per page”');
}

/** @param {View} view */
export function plan(view) {
  const outcome = h('div', { class: 'stack outcome', role: 'status', tabindex: -1 });
  /** @type {Accept} */
  const accept = async (links) => {
    const tasks = links.map(({ from, to, anchor, context, fix }) => ({ from: from.url, to: to.url, anchor, context, fix }));
    const warnings = await decideAll(view, 'accept', tasks);
    const link = h('a', { href: view.href('tasks', { status: 'TODO' }) }, 'See the tasks');
    fill(outcome, h('p', 'notice calm', `Accepted ${count(links.length, 'link')}, which the plan now counts on. `, link), notices(warnings)).focus();
    await body.refresh();
  };
  const body = slot(() => content(view, accept));
  return [
    heading('Plan', 'A few jobs that bring every page worth finding, orphans too, within a few clicks of the start.'),
    readOnlyNotice(view),
    h('div', 'row controls', SETTINGS.map((setting) => control(view, setting, body.refresh))),
    outcome, body,
  ];
}

/** Loads a number of jobs, or all if there are fewer. @param {View} view @param {number} wanted */
async function loadJobs(view, wanted) {
  const limits = limitsOf(view);
  const answer = await view.ask(Q.PlanJobs, { ...limits, first: Math.min(wanted, MOST_JOBS_ASKED) });
  const { jobs } = answer.plan;
  while (jobs.pageInfo.hasNextPage && jobs.nodes.length < wanted) {
    const { plan: next } = await view.ask(Q.PlanJobs, { ...limits, first: MOST_JOBS_ASKED, after: jobs.pageInfo.endCursor });
    jobs.nodes.push(...next.jobs.nodes);
    jobs.pageInfo = next.jobs.pageInfo;
  }
  return answer;
}

/** @param {View} view */
function allLinks(view) {
  return readAll(async (part) => (await view.ask(Q.PlanLinks, { ...limitsOf(view), ...part })).plan.links);
}

/** @param {PlannedRow[]} links */
function asChanges(links) {
  return links.map(({ from, to }) => ({ from: from.url, to: to.url }));
}

/** @param {View} view @param {Accept} accept */
async function content(view, accept) {
  const { plan: made, warnings } = await loadJobs(view, Number(view.get('jobs')) || JOBS_AT_A_TIME);
  if (!made.possible) return [...notices(warnings), noPlan(view, made)];
  if (!made.jobs.totalCount) return [...notices(warnings), h('div', 'card', noJobs(view, made, warnings))];
  const hasEdits = made.jobs.totalCount > made.fixCount;
  const fixes = made.jobs.nodes.filter((job) => job.fix);
  return [
    ...notices(warnings),
    summary(view, made, accept),
    fixes.length > 0 && h('h2', {}, `${hasEdits ? 'First, for' : 'For'} a developer: ${count(made.fixCount, 'change')} to templates`),
    ...fixes.map((job, i) => fixCard(view, job, i + 1, accept)),
    hasEdits && editorCard(view, made, accept),
  ];
}

/** @param {View} view @param {Plan} made */
function noPlan(view, { remaining, advice }) {
  return card('No plan was found',
    h('p', {}, `The best try leaves ${count(remaining.totalCount, 'page')} beyond ${count(limitsOf(view).maxDepth, 'click')}. `, prose(withLabels(advice ?? ''))),
    h('div', 'break', somePages(view, remaining, async (part) => (await view.ask(Q.PlanRemaining, { ...limitsOf(view), ...part })).plan.remaining)));
}

/** Says why the plan is empty. @param {View} view @param {Plan} made @param {string[]} warnings */
function noJobs(view, { targetCount, openTaskCount }, warnings) {
  const within = `within ${count(limitsOf(view).maxDepth, 'click')}`;
  if (!targetCount) {
    return empty('There is no page to plan for', `No page of ${view.segment ? 'this segment' : 'this crawl'} is one to promote. `
      + 'Pages that are noindex, blocked or broken never are, and lists only with the box above.');
  }
  if (openTaskCount) {
    return empty('The open tasks are enough', `With ${count(openTaskCount, 'open task')} done, every page will be ${within}.`,
      h('a', { class: 'button', href: view.href('tasks') }, 'See the tasks'));
  }
  if (warnings.length) {
    return empty('No job among the pages that were read', `They are ${within}. Given the warning above, other pages may not be.`);
  }
  return empty(`Every page is ${within} already`, `That holds for the ${count(targetCount, 'page')} worth promoting. You can still strengthen weak ones.`,
    h('a', { class: 'button', href: view.href('review') }, 'Review suggested links'));
}

/** @param {View} view @param {Plan} made @param {Accept} accept */
function summary(view, { notes, links }, accept) {
  const [first, ...others] = notes.map(withLabels);
  const limits = limitsOf(view);
  return h('div', 'card row apart',
    h('div', 'prose', h('p', 'verdict', first), h('p', 'muted', [`The plan has ${count(links.totalCount, 'link')} in all.`, ...others].join(' '))),
    h('div', 'row',
      jointEffectButton(view, 'Effect of the plan', async () => asChanges(await allLinks(view))),
      h('button', { click: () => downloadTable(view, 'plan', ['plan', limits]) }, 'Download the plan'),
      view.crawl.canRun && action('Accept the whole plan', async () => accept(await allLinks(view)), {
        tone: 'primary', confirm: `Add ${count(links.totalCount, 'link')} to the tasks?`,
      })));
}

/** @param {View} view @param {PlanJob} job @param {number} place @param {Accept} accept */
function fixCard(view, job, place, accept) {
  const { from, to } = proposalColumns(view);
  const { totalCount, nodes } = job.links;
  const ownLinks = async () => (await allLinks(view)).filter((link) => link.fix === job.fix);
  const sample = totalCount > nodes.length ? `The first ${nodes.length} of its ${number(totalCount)} links; the download has all` : `Its ${count(totalCount, 'link')}`;
  return h('section', 'card stack job',
    h('div', 'row apart', h('h3', 'break', `${place}. ${sentence(job.title)}`), h('div', 'row',
      jointEffectButton(view, 'Its effect', async () => asChanges(await ownLinks())),
      view.crawl.canRun && action('Accept this job', async () => accept(await ownLinks())))),
    h('p', 'prose break', job.effect),
    h('p', 'prose break', h('strong', {}, 'Why: '), prose(job.cause)),
    h('p', 'prose break', h('strong', {}, 'How: '), prose(withLabels(job.advice))),
    job.example && h('pre', {}, job.example),
    h('details', {}, h('summary', {}, sample), table(`Links of job ${place}`, [from, { label: 'Words', kind: 'text', cell: (link) => link.anchor }, to], nodes)));
}

/** @param {View} view @param {Plan} made @param {Accept} accept */
function editorCard(view, made, accept) {
  const total = made.jobs.totalCount - made.fixCount;
  /** @type {Ticks<PlannedRow>} */
  const ticks = new Ticks(view, ['plan', limitsOf(view), made.links.totalCount], (link) => `${link.from.url} ${link.to.url}`);
  const list = h('div', 'stack');
  /** @param {number} wanted */
  const grow = async (wanted) => {
    draw((await loadJobs(view, wanted)).plan.jobs.nodes);
    view.set('jobs', String(wanted));
    list.querySelector('div')?.focus({ preventScroll: true });
  };
  /** @param {PlanJob[]} jobs */
  const draw = (jobs) => {
    const links = jobs.filter((job) => !job.fix).flatMap((job) => job.links.nodes);
    const more = links.length < total && [
      action('Show more', () => grow(jobs.length + JOBS_AT_A_TIME)), action('Show all', () => grow(made.jobs.totalCount)),
    ];
    fill(list, editorTable(view, links, ticks), h('div', 'row', h('span', 'muted small', `${number(links.length)} of ${number(total)}`), more));
  };
  draw(made.jobs.nodes);
  const bar = ticks.bar(async () => (await allLinks(view)).filter((link) => !link.fix), (links) => [
    jointEffectButton(view, 'Joint effect', () => asChanges(links)),
    view.crawl.canRun && action('Accept as tasks', () => accept(links).then(() => ticks.clear()), { tone: 'primary' }),
  ]);
  return card(`${made.fixCount ? 'Then, for' : 'For'} an editor: ${count(total, 'link')}`, list, bar);
}

/** @param {View} view @param {PlannedRow[]} links @param {Ticks<PlannedRow>} ticks */
function editorTable(view, links, ticks) {
  return table('Links for an editor', [
    ticks.column((link) => `Tick the link from ${view.short(link.from.url)} to ${view.short(link.to.url)}`),
    ...Object.values(proposalColumns(view)),
    { label: 'Its depth', kind: 'number', cell: depthChange },
    numberColumn('Pages reached', 'pageCount'),
    { ...numberColumn('Their traffic', 'traffic'), when: (rows) => rows.some((link) => link.traffic) },
  ], links);
}
