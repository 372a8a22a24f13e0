// A crawl as it runs.

import { ask, askUnlessGone, codeOf, subscribe } from '../api.js';
import { fill, h } from '../dom.js';
import { labelled, number, sentence, stopwatch } from '../format.js';
import { action } from '../forms.js';
import { empty, heading, loading, messageOf, nameBadge, notices, slot, statusBadge, tile } from '../parts.js';
import * as Q from '../queries.js';
import { redrawSide } from '../side.js';
import { focusHeader, numberColumn, table } from '../table.js';
import { reload } from '../view.js';
import { ending, isInterrupted } from './ending.js';

/** @import { Progress } from '../../types.js' */
/** @import { Row } from '../api.js' */
/** @import { Column, Order } from '../table.js' */
/** @import { View } from '../view.js' */
/** @import { Standing } from './ending.js' */

/** @typedef {Progress['crawlProgress']} Event */
/** @typedef {Event['pages'][number] & {place: number}} Answered */

const SHOWN_ROWS = 200;
const KEPT_ROWS = 20_000;
const POLL_PAUSE = 2000;
const HELD_PAUSE = 300;

/** @param {View} view */
export function live(view) {
  const status = h('span', { role: 'status' });
  const tiles = h('div', 'tiles');
  const actions = h('div', 'row');
  const messages = h('div', 'stack');
  const next = h('div', { hidden: true });
  const list = liveList(view);
  const showStatus = onChange((state, activity) => fill(status, nameBadge(state), ' ', activity && sentence(labelled(activity))));
  const showControls = onChange((state) => {
    const focused = actions.contains(document.activeElement);
    fill(actions, controls(view, state));
    if (focused) actions.querySelector('a')?.focus();
  });
  const showMessages = onChange((/** @type {string[]} */ notes, /** @type {string | null} */ trouble) => {
    fill(messages, notices(trouble ? [trouble] : [], 'failure'), notices(notes.filter((note) => note !== trouble)));
    messages.hidden = !messages.firstChild;
  });
  /** @type {string[]} */
  let notes = [];
  /** @param {Event} progress */
  const running = (progress) => {
    notes = progress.notes;
    showStatus(progress.state, progress.activity);
    showControls(progress.state);
    showMessages(notes, null);
    fill(tiles, progressTiles(progress));
    list.add(progress.pages, progress.done);
  };
  const showEnding = onChange((standing) => (fill(next, slot(() => ending(view, standing))).hidden = false));
  /** @param {Standing} standing */
  const resting = (standing) => {
    showMessages(notes, standing.trouble);
    showEnding(standing);
    if (view.crawl.state === standing.state) return;
    view.crawl.state = standing.state;
    redrawSide();
  };
  follow(view, { running, resting, lost: (error) => showMessages(notes, `${messageOf(error)} Trying again…`) });
  return [heading(`Crawl of ${view.crawl.site.name}`, status, actions), tiles, messages, next, list.element];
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
 * @typedef {object} Follower
 * @property {(progress: Event) => void} running Is also given the event that ends the run.
 * @property {(standing: Standing) => void} resting
 * @property {(error: unknown) => void} lost
 */

/**
 * Follows a crawl through any restart of the server. The subscription ends with the run, but another tab or member may
 * still resume or delete the crawl. So it is asked about from then on, and the view is drawn again if that happens.
 * @param {View} view
 * @param {Follower} follower
 */
async function follow(view, { running, resting, lost }) {
  const { id } = view.crawl;
  let state = 'RUNNING';
  /** @type {string | null | undefined} */
  let endedAt;
  const watchRun = async () => {
    for await (const { crawlProgress } of subscribe(Q.Progress, { id }, view.signal)) {
      running(crawlProgress);
      state = crawlProgress.state;
    }
  };
  const checkRest = async () => {
    const { crawl } = await ask(Q.CrawlStanding, { id }, view.signal);
    if (crawl?.state !== state || (endedAt && crawl.endedAt !== endedAt)) return reload();
    endedAt = crawl.endedAt;
    resting(crawl);
  };
  while (!view.signal.aborted) {
    try {
      if (state === 'RUNNING') await watchRun();
      if (state !== 'RUNNING' && !document.hidden) await checkRest();
    } catch (error) {
      if (codeOf(error) === 'NOT_FOUND') return reload();
      lost(error);
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_PAUSE));
  }
}

/** @param {Event} progress */
function progressTiles({ done, queued, errors, elapsedSeconds }) {
  return [
    tile('Done', done, { note: 'URLs that were requested' }), tile('Queued', queued), tile('Errors', h('span', errors ? 'bad' : '', number(errors))),
    tile('Pages a second', done / Math.max(elapsedSeconds, 1)), tile('Time', stopwatch(elapsedSeconds)),
  ];
}

/** @param {View} view @param {Event['state']} state */
function controls(view, state) {
  const { id, canRun } = view.crawl;
  const ended = state !== 'RUNNING' && !isInterrupted(state);
  const stop = () => askUnlessGone(Q.StopCrawl, { id }).then(reload);
  return [
    canRun && state === 'RUNNING' && action('Pause', () => askUnlessGone(Q.PauseCrawl, { id })),
    canRun && ['RUNNING', 'PAUSED'].includes(state) && action('Stop', stop, { tone: 'danger', confirm: 'End this crawl now? Its pages so far are kept.' }),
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
