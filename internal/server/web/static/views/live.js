// A crawl as it runs.

import { ask, subscribe } from '../api.js';
import { fill, h } from '../dom.js';
import { labelled, number, sentence, site, stopwatch } from '../format.js';
import { action } from '../forms.js';
import { empty, heading, loading, messageOf, nameBadge, notices, statusBadge, tile } from '../parts.js';
import * as Q from '../queries.js';
import { focusHeader, numberColumn, table } from '../table.js';
import { reload } from '../view.js';
import { loginFields, readLogin } from './options.js';

/** @import { Progress } from '../../types.js' */
/** @import { Row } from '../api.js' */
/** @import { Column, Order } from '../table.js' */
/** @import { View } from '../view.js' */

/** @typedef {Progress['crawlProgress']} Event */
/** @typedef {Event['pages'][number] & {place: number}} Answered */

const SHOWN_ROWS = 200;
const KEPT_ROWS = 20_000;
const RECONNECT_PAUSE = 2000;
const HELD_PAUSE = 300;

/** @param {View} view */
export function live(view) {
  const [status, tiles, actions, messages] = [h('span', { role: 'status' }), h('div', 'tiles'), h('div', 'row'), h('div', 'stack')];
  const login = h('form', { class: 'card', hidden: true, submit: (event) => event.preventDefault() }, loginFields('Login, if the site needs one'));
  const list = liveList(view);
  const showStatus = onChange((state, activity) => fill(status, nameBadge(state), ' ', activity && sentence(labelled(activity))));
  const showControls = onChange((state) => {
    const focused = actions.contains(document.activeElement);
    fill(actions, controls(view, state, login));
    login.hidden = !resumable(view, state);
    if (focused) /** @type {HTMLElement} */ (actions.querySelector('button, a')).focus();
  });
  const showMessages = onChange((texts, tone) => (fill(messages, notices(texts, tone)).hidden = !texts.length));
  /** @param {Event} progress */
  const update = (progress) => {
    showStatus(progress.state, progress.activity);
    showControls(progress.state);
    showMessages(progress.notes);
    fill(tiles, progressTiles(progress));
    list.add(progress.pages, progress.done);
  };
  follow(view, update, (error) => showMessages([`${messageOf(error)} Trying again…`], 'failure'));
  return [heading(`Crawl of ${site(view.crawl.startUrl)}`, status, actions), tiles, messages, login, list.element];
}

/**
 * Draws only what is new, so that a screen reader doesn't repeat itself and a button keeps its focus.
 * @param {(...values: any[]) => unknown} draw
 */
function onChange(draw) {
  let last = '';
  return (/** @type {unknown[]} */ ...values) => {
    if (JSON.stringify(values) !== last) draw(...values);
    last = JSON.stringify(values);
  };
}

/**
 * Follows a crawl to its end, through any restart of the server.
 * @param {View} view
 * @param {(progress: Event) => void} update
 * @param {(error: unknown) => void} lost
 */
async function follow(view, update, lost) {
  for (let state = 'RUNNING'; state === 'RUNNING' && !view.signal.aborted;) {
    try {
      for await (const { crawlProgress } of subscribe(Q.Progress, { id: view.crawl.id }, view.signal)) {
        update(crawlProgress);
        state = crawlProgress.state;
      }
    } catch (error) {
      lost(error);
    }
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_PAUSE));
  }
}

/** @param {Event} progress */
function progressTiles({ done, queued, errors, elapsedSeconds }) {
  return [
    tile('Done', done), tile('Queued', queued), tile('Errors', h('span', errors ? 'bad' : '', number(errors))),
    tile('Pages a second', done / Math.max(elapsedSeconds, 1)), tile('Time', stopwatch(elapsedSeconds)),
  ];
}

/** @param {View} view @param {string} state */
function resumable(view, state) {
  return view.crawl.canRun && ['PAUSED', 'FAILED'].includes(state);
}

/** @param {View} view @param {string} state @param {HTMLFormElement} login */
function controls(view, state, login) {
  const { id, canRun } = view.crawl;
  const resume = () => ask(Q.ResumeCrawl, { id, login: readLogin(new FormData(login)) }).then(reload);
  const ended = !['RUNNING', 'PAUSED'].includes(state) && !resumable(view, state);
  return [
    canRun && state === 'RUNNING' && action('Pause', () => ask(Q.PauseCrawl, { id })),
    resumable(view, state) && action('Resume', resume, { tone: 'primary' }),
    canRun && ['RUNNING', 'PAUSED'].includes(state)
      && action('Stop', () => ask(Q.StopCrawl, { id }).then(reload), { tone: 'danger', confirm: 'End this crawl now? Its pages so far are kept.' }),
    h('a', { class: ended ? 'button primary' : 'button', href: view.href('home') }, ended ? 'See the results' : 'Results so far'),
  ];
}

/** @param {Answered} page */
function toneOf(page) {
  if (page.state === 'FAILED' || (page.status ?? 0) >= 400) return 'failed';
  return page.redirectTo || page.duplicateOf ? 'flagged' : '';
}

/** @param {View} view @returns {Column<Answered>[]} */
function columns(view) {
  /** @param {Answered} page */
  const remark = (page) => view.short((page.reason && labelled(page.reason)) ?? (page.redirectTo && `Redirects to ${page.redirectTo}`)
    ?? (page.duplicateOf && `Duplicate of ${page.duplicateOf}`) ?? '') || (page.title ?? '');
  return [
    numberColumn('No.', 'place', 'place'),
    { label: 'Status', sort: 'status', cell: (page) => statusBadge(page.status, page.state) },
    { label: 'Page', kind: 'text', sort: 'url', cell: (page) => view.link(page.url) },
    { label: 'Title or remark', kind: 'text', sort: 'title', cell: remark },
    numberColumn('Milliseconds', 'responseMs', 'responseMs'),
  ];
}

/** @param {View} view */
function liveList(view) {
  const place = h('div', {}, loading());
  const held = () => place.matches(':active') || place.querySelector('a:focus-visible'); // new rows would swallow the click or the focus
  /** @type {Map<string, Answered>} */
  const pages = new Map();
  /** @type {Order} */
  let order = { field: 'place', direction: 'DESC' };
  let [seen, retry] = [0, 0];
  const draw = () => {
    const sign = order.direction === 'ASC' ? 1 : -1;
    const key = (/** @type {Row} */ page) => page[order.field] ?? '';
    const rows = [...pages.values()].sort((a, b) => sign * (Number(key(a) > key(b)) - Number(key(a) < key(b))));
    const focused = place.contains(document.activeElement) && document.activeElement?.getAttribute('data-sort');
    fill(place, rows.length ? table('Requested pages', columns(view), rows.slice(0, SHOWN_ROWS), { order, sortBy, tone: toneOf })
      : empty('No page has answered yet'),
    rows.length > SHOWN_ROWS && h('p', 'muted small', `${SHOWN_ROWS} of the latest ${number(rows.length)}. `, h('a', { href: view.href('pages') }, 'All pages')));
    if (focused) focusHeader(place, focused);
  };
  const drawWhenFree = () => {
    if (held()) retry = setTimeout(drawWhenFree, HELD_PAUSE);
    else draw();
  };
  /** @param {Order} next */
  const sortBy = (next) => {
    order = next;
    draw();
  };
  /** @param {Event['pages']} answered @param {number} done */
  const add = (answered, done) => {
    if (!pages.size) seen = Math.max(done - answered.length, 0); // the crawl may be well under way
    for (const page of answered) pages.set(page.url, { ...page, place: pages.get(page.url)?.place ?? ++seen });
    for (const url of pages.keys()) if (pages.size > KEPT_ROWS) pages.delete(url);
    if (!answered.length && pages.size) return;
    clearTimeout(retry);
    drawWhenFree();
  };
  const key = h('p', 'muted small', 'Errors are red. Redirects and duplicates are yellow.');
  return { element: h('section', 'card stack', h('div', 'row apart', h('h2', {}, 'Latest pages'), key), place), add };
}
