// Saves a reviewer's decisions in the order that they were made, while the reviewer goes on. One that fails stays here, and in
// the tab's storage, with a notice above every view until it is saved or the user gives it up.

import { ask } from './api.js';
import { fill, h } from './dom.js';
import { count } from './format.js';
import { messageOf, prose } from './parts.js';
import * as Q from './queries.js';

/** @import { TaskInput } from '../types.js' */

/** @typedef {{crawl: string, verdict: 'accept' | 'reject' | 'forget', link: TaskInput}} Decision */

const STORAGE_KEY = 'unsavedDecisions';

/** @type {Decision[]} */
const waiting = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]');
/** @type {Promise<void> | null} */
let sending = null;
const notice = h('div', { class: 'notice failure outbox row apart', role: 'alert' });

/** @param {Decision} decision */
export function save(decision) {
  waiting.push(decision);
  store();
  flush();
}

/** Waits until every decision is saved or one has failed, and returns those that are left. */
export async function unsaved() {
  await sending;
  return [...waiting];
}

function store() {
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(waiting));
}

function flush() {
  sending ??= sendAll()
    .then(() => notice.remove(), (error) => warn(messageOf(error)))
    .finally(() => (sending = null));
}

async function sendAll() {
  while (waiting.length) {
    await send(waiting[0]);
    waiting.shift();
    store();
  }
}

/** Sending a decision twice does no harm, so one whose answer was lost can be sent again. @param {Decision} decision */
async function send({ crawl, verdict, link }) {
  if (verdict !== 'forget') {
    await ask(verdict === 'accept' ? Q.AddTasks : Q.RejectTasks, { crawl, tasks: [link] });
    return;
  }
  const answer = await ask(Q.TasksBetween, { id: crawl, from: link.from, to: link.to });
  const task = answer.crawl?.tasks.nodes.find(({ from, to }) => from === link.from && to === link.to);
  if (task?.appliedAt) throw new Error('This link is on the site by now, so undoing the decision is too late. Take it out under Tasks.');
  if (task) await ask(Q.RemoveTasks, { crawl, ids: [task.id] });
}

function discardFirst() {
  if (sending) return;
  waiting.shift();
  store();
  flush();
}

/** @param {string} reason */
function warn(reason) {
  const { anchor, from } = waiting[0].link;
  const text = h('div', {},
    h('strong', {}, `${count(waiting.length, 'decision')} not saved yet. `), prose(reason),
    h('div', 'small', `${waiting.length > 1 ? 'The first' : 'It'} is about “${anchor}” on ${from}`));
  const buttons = h('div', 'row',
    h('button', { click: flush }, 'Save again'),
    h('button', { click: discardFirst }, waiting.length > 1 ? 'Discard the first' : 'Discard it'));
  document.body.append(fill(notice, text, buttons));
}

addEventListener('beforeunload', (event) => waiting.length && event.preventDefault());
if (waiting.length) warn('The page was loaded again before the server had answered.');
