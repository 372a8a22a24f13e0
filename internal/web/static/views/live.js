// A crawl as it runs.

import { ask, subscribe } from '../api.js';
import { fill, h } from '../dom.js';
import { number, sentence, site, stopwatch } from '../format.js';
import { action, form } from '../forms.js';
import { empty, heading, loading, messageOf, nameBadge, notices, statusBadge, tile } from '../parts.js';
import { focusHeader, numberColumn, table } from '../table.js';
import { reload } from '../view.js';
import { loginFields, readLogin } from './options.js';

/** @import { Row } from '../api.js' */
/** @import { Column, Order } from '../table.js' */
/** @import { View } from '../view.js' */

const PROGRESS = `subscription($id: ID!) { crawlProgress(id: $id) {
  state done queued errors activity elapsedSeconds notes
  pages { url state status title redirectTo reason responseMs duplicateOf }
} }`;

const SHOWN_ROWS = 200;
const KEPT_ROWS = 20_000;
const RECONNECT_PAUSE = 2000;

/** @param {View} view */
export function live(view) {
  const [status, tiles, actions, messages] = [h('span', { role: 'status' }), h('div', 'tiles'), h('div', 'row'), h('div', 'stack')];
  const list = liveList(view);
  let state = '';
  /** @param {Row} progress */
  const update = (progress) => {
    fill(status, nameBadge(progress.state), ' ', progress.activity && sentence(progress.activity));
    fill(tiles, progressTiles(progress));
    list.add(progress.pages);
    if (progress.state !== state) fill(actions, controls(view, (state = progress.state)));
    const resumable = ['PAUSED', 'FAILED'].includes(state) && view.crawl.canRun;
    fill(messages, notices(progress.notes), resumable && resumeForm(view)).hidden = !messages.firstChild;
  };
  follow(view, update, (error) => (fill(messages, notices([`${messageOf(error)} Trying again…`], 'failure')).hidden = false));
  return [heading(`Crawl of ${site(view.crawl.startUrl)}`, status, actions), tiles, messages, list.element];
}

/**
 * Follows a crawl to its end, through any restart of the server.
 * @param {View} view
 * @param {(progress: Row) => void} update
 * @param {(error: unknown) => void} lost
 */
async function follow(view, update, lost) {
  for (let state = 'RUNNING'; state === 'RUNNING' && !view.signal.aborted;) {
    try {
      for await (const { crawlProgress } of subscribe(PROGRESS, { id: view.crawl.id }, view.signal)) {
        update(crawlProgress);
        state = crawlProgress.state;
      }
    } catch (error) {
      lost(error);
    }
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_PAUSE));
  }
}

/** @param {Row} progress */
function progressTiles({ done, queued, errors, elapsedSeconds }) {
  return [
    tile('Done', done), tile('Queued', queued), tile('Errors', h('span', errors ? 'bad' : '', number(errors))),
    tile('Pages a second', done / Math.max(elapsedSeconds, 1)), tile('Time', stopwatch(elapsedSeconds)),
  ];
}

/** @param {View} view @param {string} state */
function controls(view, state) {
  /** @param {string} verb */
  const command = (verb) => ask(`mutation($id: ID!) { ${verb}Crawl(id: $id) { id } }`, { id: view.crawl.id });
  const running = state === 'RUNNING';
  return [
    view.crawl.canRun && running && action('Pause', () => command('pause')),
    view.crawl.canRun && (running || state === 'PAUSED') && action('Stop', () => command('stop').then(reload), { tone: 'danger' }),
    h('a', { class: running ? 'button' : 'button primary', href: view.href('overview') }, running ? 'Results so far' : 'See the results'),
  ];
}

/** @param {View} view */
function resumeForm(view) {
  /** @param {FormData} values */
  const resume = (values) => ask('mutation($id: ID!, $login: LoginInput) { resumeCrawl(id: $id, login: $login) { id } }',
    { id: view.crawl.id, login: readLogin(values) }).then(reload);
  return h('div', 'card', form('Resume', resume, h('p', {}, 'The crawl goes on where it left off.'), loginFields()));
}

/** @param {Row} page */
function toneOf(page) {
  if (page.state === 'FAILED' || page.status >= 400) return 'failed';
  return page.redirectTo || page.duplicateOf ? 'flagged' : '';
}

/** @param {View} view @returns {Column[]} */
function columns(view) {
  /** @param {Row} page */
  const remark = (page) => view.short(page.reason ?? (page.redirectTo && `Redirects to ${page.redirectTo}`)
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
  /** @type {Map<string, Row>} */
  const pages = new Map();
  /** @type {Order} */
  let order = { field: 'place', direction: 'DESC' };
  let seen = 0;
  const draw = () => {
    const sign = order.direction === 'ASC' ? 1 : -1;
    const key = (/** @type {Row} */ page) => page[order.field] ?? '';
    const rows = [...pages.values()].sort((a, b) => sign * (Number(key(a) > key(b)) - Number(key(a) < key(b))));
    const focused = place.contains(document.activeElement) && document.activeElement?.getAttribute('data-sort');
    fill(place, rows.length ? table('Requested pages', columns(view), rows.slice(0, SHOWN_ROWS), { order, sortBy, tone: toneOf })
      : empty('No page has answered yet'));
    if (focused) focusHeader(place, focused);
  };
  /** @param {Order} next */
  const sortBy = (next) => {
    order = next;
    draw();
  };
  /** @param {Row[]} answered */
  const add = (answered) => {
    for (const page of answered) pages.set(page.url, { ...page, place: pages.get(page.url)?.place ?? ++seen });
    for (const url of pages.keys()) if (pages.size > KEPT_ROWS) pages.delete(url);
    if (answered.length || !pages.size) draw();
  };
  const key = h('p', 'muted small', 'Errors are red. Redirects and duplicates are yellow.');
  return { element: h('section', 'card stack', h('div', 'row apart', h('h2', {}, 'Latest pages'), key), place), add };
}
