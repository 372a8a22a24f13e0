// The site's tasks by status, and what can be done with them.

import { ask } from '../api.js';
import { batchesOf, decideAll, readAll } from '../batches.js';
import { openDialog } from '../dialog.js';
import { fill, h } from '../dom.js';
import { count, day, number } from '../format.js';
import { action } from '../forms.js';
import { unsaved } from '../outbox.js';
import { badge, heading, messageOf, notices, slot } from '../parts.js';
import { Passage } from '../passage.js';
import * as Q from '../queries.js';
import { serverTable } from '../table.js';
import { Ticks } from '../ticks.js';
import { encode } from '../upload.js';
import { anchorPicker } from './anchor-picker.js';
import { crawlAgain } from './apply-report.js';
import { jointEffectButton } from './joint-effect.js';
import { mendList } from './mends.js';
import { linkWords, outLink, readOnlyNotice } from './proposals.js';

/** @import { TaskRow, TaskStatus } from '../../types.js' */
/** @import { Column } from '../table.js' */
/** @import { View } from '../view.js' */

/** @typedef {(summary: string, warnings?: string[]) => Promise<void>} Changed Says what was done, and draws the list again. */

/** @type {Record<TaskStatus, {label: string, tone?: string, meaning: string}>} */
export const STATUSES = {
  TODO: { label: 'To do', tone: 'warn', meaning: 'Accepted, and not on the site yet.' },
  APPLIED: { label: 'Applied', tone: 'good', meaning: 'Written into the site. The next crawl confirms that visitors see them.' },
  DONE: { label: 'Done', tone: 'good', meaning: 'A crawl has seen these links on the site.' },
  NOFOLLOW: { label: 'Nofollow', tone: 'bad', meaning: 'On the site, but marked nofollow, so they pass no rank. Take that mark off in your editor.' },
  LOST: { label: 'Lost', tone: 'bad', meaning: 'These were on the site, and a later crawl did not find them. Accept them again to put them back.' },
  REJECTED: { label: 'Rejected', meaning: 'Refused or taken out. They are not suggested again, unless you remove them.' },
};

/** @param {View} view */
export function tasks(view) {
  const outcome = h('div', { class: 'stack outcome', role: 'status', tabindex: -1 });
  /** @type {Changed} */
  const changed = async (summary, warnings = []) => {
    fill(outcome, notices([summary], 'calm'), notices(warnings)).focus();
    await body.refresh();
  };
  const body = slot(() => content(view, changed));
  const actions = view.crawl.canRun && [
    sheetUpload(view, changed, outcome),
    h('a', { class: 'button primary', href: view.href('apply') }, 'Apply links'),
  ];
  return [heading('Tasks', 'The links that were accepted or rejected for this site, and how far each has come.', actions), readOnlyNotice(view), outcome, body];
}

/** @param {View} view @param {Changed} changed */
async function content(view, changed) {
  await unsaved();
  const counts = await view.ask(Q.TasksByStatus, {});
  const status = view.get('status').toUpperCase();
  /** @param {string} name @param {string} label @param {number} [total] */
  const tab = (name, label, total) => h('a', { href: view.href('tasks', { status: name }), 'aria-current': name === status && 'page' },
    label, total != null && [' ', h('span', 'count', number(total))]);
  const names = /** @type {TaskStatus[]} */ (Object.keys(STATUSES));
  const tabs = h('nav', { class: 'statuses', 'aria-label': 'Tasks by status' }, tab('', 'All', counts.all.totalCount),
    names.map((name) => tab(name, STATUSES[name].label, counts[name].totalCount)), tab('MEND', 'Links to mend'));
  if (status === 'MEND') return [tabs, h('div', 'card stack', await mendList(view, changed))];
  const chosen = names.find((name) => name === status);
  return [tabs, h('div', 'card stack', chosen && explanation(view, chosen, counts[chosen].totalCount),
    ...taskList(view, chosen, counts[chosen ?? 'all'].totalCount, changed))];
}

/** What a status means, and the step that follows. @param {View} view @param {TaskStatus} status @param {number} total */
function explanation(view, status, total) {
  const next = total > 0 && [
    status === 'APPLIED' && view.crawl.canRun && crawlAgain(view),
    status === 'DONE' && h('a', { class: 'button', href: view.href('effect') }, 'See their effect'),
  ];
  return h('div', 'row apart', h('p', 'muted', STATUSES[status].meaning), next);
}

/** @param {View} view @param {TaskStatus | undefined} status @param {number} total @param {Changed} changed */
function taskList(view, status, total, changed) {
  const statuses = status ? [status] : null;
  /** @type {Ticks<TaskRow>} */
  const ticks = new Ticks(view, ['tasks', status, total], (task) => task.id);
  /** @param {{first: number, after: string | null}} part */
  const load = async ({ first, after }) => (await view.ask(Q.TaskList, { statuses, first, after })).tasks;
  const list = serverTable(view, {
    name: 'tasks', load, question: () => ['tasks', { statuses }],
    columns: [ticks.column((task) => `Tick the link from ${view.short(task.from)} to ${view.short(task.to)}`), ...taskColumns(view, changed)],
    none: status ? ['No task has this status'] : ['No tasks yet', 'A link that you accept or reject becomes a task.',
      h('a', { class: 'button', href: view.href('review') }, 'Review suggested links')],
  });
  /** @type {Changed} */
  const done = (...said) => {
    ticks.clear();
    return changed(...said);
  };
  return [list, total > 0 && ticks.bar(() => readAll(load), (rows) => bulkActions(view, rows, done))];
}

/** @param {View} view @param {Changed} changed @returns {Column<TaskRow>[]} */
function taskColumns(view, changed) {
  /** @param {TaskRow} task */
  const work = (task) => {
    if (task.replaces) return h('span', 'muted', `Mend the link that leads to ${view.short(task.replaces)}`);
    if (task.fix) return [h('span', 'muted', 'A template change: '), h('code', {}, task.fix)];
    const mayChange = view.crawl.canRun && ['TODO', 'LOST', 'REJECTED'].includes(task.status) && task.context;
    const change = h('button', { class: 'link', click: () => changeWords(view, task, changed) }, 'Change the words');
    return [h('div', {}, linkWords(task)), mayChange && change];
  };
  /** @param {TaskRow} task */
  const status = ({ status: name, doneAt }) => [
    badge(STATUSES[name].label, STATUSES[name].tone), name === 'DONE' && doneAt && h('div', 'muted small', day(doneAt)),
  ];
  return [
    { label: 'Status', cell: status },
    { label: 'On this page', kind: 'text', cell: (task) => [view.link(task.from), task.editUrl && h('div', 'small', outLink(task.editUrl, 'Edit'))] },
    { label: 'Link these words', kind: 'text', cell: work },
    { label: 'To this page', kind: 'text', cell: (task) => view.link(task.to) },
  ];
}

/** @param {View} view @param {TaskRow[]} rows @param {Changed} changed */
function bulkActions(view, rows, changed) {
  /** @param {TaskStatus[]} statuses */
  const having = (...statuses) => rows.filter((task) => statuses.includes(task.status));
  /** @param {TaskRow[]} some @param {string} verb */
  const label = (some, verb) => (some.length < rows.length ? `${verb} (${number(some.length)})` : verb);
  /** @param {TaskRow[]} some @param {string} verb @param {boolean} undo */
  const apply = (some, verb, undo) => some.length > 0 && h('a', {
    class: 'button', href: view.href('apply', { undo: undo ? 1 : null, tasks: some.map((task) => task.id).join(' ') }),
  }, label(some, verb));
  /** @param {TaskRow[]} some @param {string} verb @param {'accept' | 'reject'} verdict */
  const decide = (some, verb, verdict) => some.length > 0 && action(label(some, verb), async () => {
    const warnings = await decideAll(view, verdict, some.map(({ from, to }) => ({ from, to })));
    await changed(`${verdict === 'accept' ? 'Accepted' : 'Rejected'} ${count(some.length, 'link')}.`, warnings);
  });
  const effect = jointEffectButton(view, 'Joint effect', () => rows.map(({ from, to, replaces }) => ({ from, to, replaces: replaces?.split(' ') })));
  if (!view.crawl.canRun) return [effect];
  return [
    effect,
    apply(having('TODO'), 'Apply', false),
    apply(rows.filter((task) => task.appliedAt), 'Take out of the site', true),
    decide(having('REJECTED', 'LOST'), 'Accept again', 'accept'),
    decide(having('TODO', 'LOST'), 'Reject', 'reject'),
    removal(view, rows, changed),
  ];
}

/** @param {View} view @param {TaskRow[]} rows @param {Changed} changed */
function removal(view, rows, changed) {
  const written = rows.filter((task) => task.appliedAt).length;
  const consequence = written
    ? `${count(written, 'link')} will stay on the site, and can then be taken out only by hand.`
    : 'Their links may be suggested again.';
  return action('Remove', async () => {
    for (const ids of batchesOf(rows.map((task) => task.id))) await ask(Q.RemoveTasks, { crawl: view.crawl.id, ids });
    await changed(`Removed ${count(rows.length, 'task')}.`);
  }, { tone: 'danger', confirm: `Remove ${count(rows.length, 'task')}? ${consequence}` });
}

/** @param {View} view @param {TaskRow} task @param {Changed} changed */
function changeWords(view, task, changed) {
  const problem = h('div', { role: 'alert' });
  /** @param {import('../passage.js').Wording | null} wording */
  const save = async (wording) => {
    if (wording) await ask(Q.SetTaskAnchor, { crawl: view.crawl.id, task: task.id, ...wording });
    dialog.close();
    if (wording) await changed(`The link on ${view.short(task.from)} will be on “${wording.anchor}”.`);
  };
  const dialog = openDialog(view, 'Change the words', slot(async () => {
    const { page } = await view.ask(Q.SourceParagraph, { url: task.from, holding: task.context });
    const passage = new Passage(page?.paragraph, { anchor: task.anchor ?? '', context: task.context ?? '' });
    if (!passage.words().length) return h('p', 'muted', 'No word of this paragraph can take a link.');
    const picker = anchorPicker(passage, (wording) => save(wording).catch((error) => fill(problem, notices([messageOf(error)], 'failure'))));
    setTimeout(picker.focus); // once the slot has put it into the page
    return [picker.element, problem];
  }));
}

/** @param {View} view @param {Changed} changed @param {HTMLElement} outcome */
function sheetUpload(view, changed, outcome) {
  /** @param {File} file */
  const upload = async (file) => {
    const { changes } = await ask(Q.AddTasks, { crawl: view.crawl.id, file: await encode(file) });
    await changed(`${file.name}: ${count(changes.tasks.length, 'task')}, ${number(changes.newCount)} of them new.`, changes.warnings);
  };
  const chooser = h('input', { type: 'file', hidden: true, accept: '.csv,.tsv,.xlsx,.json' });
  chooser.onchange = () => {
    const [file] = chooser.files ?? [];
    chooser.value = ''; // or a corrected file of the same name would be no change
    if (file) upload(file).catch((error) => fill(outcome, notices([messageOf(error)], 'failure')));
  };
  const title = 'A CSV or Excel file with the columns from and to, and if you like anchor, context and doneAt';
  return h('span', {}, chooser, h('button', { title, click: () => chooser.click() }, 'Upload a sheet'));
}
