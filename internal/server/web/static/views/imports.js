// Takes Search Console, Analytics, log, keyword and backlink files, by drop or by dialog, and follows their import. The
// server runs it as a job, so any view that shows this card picks it up again, also after a reload.

import { ask } from '../api.js';
import { fill, h } from '../dom.js';
import { count, number } from '../format.js';
import { action } from '../forms.js';
import { messageOf, notices, prose } from '../parts.js';
import * as Q from '../queries.js';
import { chooser, encode } from '../upload.js';

/** @import { ImportKind, ImportResult, ImportStatus } from '../../types.js' */
/** @import { Child } from '../dom.js' */
/** @import { View } from '../view.js' */

const POLL_INTERVAL = 400;

/** @type {Record<ImportKind, string>} */
export const IMPORT_KINDS = {
  SEARCH_CONSOLE: 'Search Console: pages',
  QUERIES: 'Search Console: queries by page',
  DAYS: 'Search Console: pages by day',
  ANALYTICS: 'Analytics',
  LOG: 'Server log',
  BACKLINKS: 'Backlinks',
  KEYWORDS: 'Keyword sheet',
  LIST: 'List of URLs',
};

/** The states of an import that has not ended. @type {Record<string, string>} */
const STEPS = { READING: 'Reading the files', FETCHING: 'Visiting the pages that are new', ANALYSING: 'Ranking the pages again' };

const RESTARTED = 'The server restarted during the import. If its figures are missing, import the files again.';

/** @param {ImportResult['files'][number]} file */
function fileLine({ name, kind, rowCount, usedCount, unused }) {
  return h('li', {}, h('strong', {}, name), ` (${IMPORT_KINDS[kind]}): used ${number(usedCount)} of ${count(rowCount, 'row')}.`,
    unused.map((rows) => h('div', 'muted small', `Left out: ${count(rows.count, 'row')} ${rows.reason}`,
      rows.example && ` (${rows.count > 1 ? 'such as ' : ''}${rows.example})`)));
}

/** @param {ImportStatus} job */
function outcomeOf({ state, reason, result }) {
  if (state === 'FAILED') return notices([messageOf(reason)], 'failure');
  const stopped = state === 'STOPPED' ? ['The import was stopped. To finish it, import the files again.'] : [];
  if (!result) return notices(stopped);
  const total = result.pageCount
    ? `Imported ${count(result.pageCount, 'page')}, with ${count(result.newPageCount, 'page')} new to the crawl.`
    : 'No page was imported.';
  return [
    h('div', 'notice calm', h('p', {}, total), h('ul', 'imported', result.files.map(fileLine))),
    ...notices([...stopped, ...result.files.flatMap((file) => file.warnings), ...result.warnings]),
  ];
}

/** @param {BeforeUnloadEvent} event */
function askBeforeLeaving(event) {
  event.preventDefault();
}

/** Until the server has the files, a reload would lose them. @param {View} view @param {File[]} files */
async function upload(view, files) {
  addEventListener('beforeunload', askBeforeLeaving);
  try {
    const encoded = await Promise.all(files.map(encode));
    return (await ask(Q.StartImport, { crawl: view.crawl.id, files: encoded })).startImport;
  } finally {
    removeEventListener('beforeunload', askBeforeLeaving);
  }
}

/** Shows one crawl's import: its progress, and then what came of it until the user dismisses that. */
class ImportPanel {
  element = h('div', 'stack import-panel');
  #busy = false;
  #step = h('strong', { role: 'status' });
  #detail = h('span', 'muted small break');
  #bar = h('progress', { 'aria-label': 'Progress of the import' });

  /** @param {View} view @param {() => unknown} imported */
  constructor(view, imported) {
    this.view = view;
    this.imported = imported;
    this.key = `import ${view.crawl.id}`; // of the start of the import that this tab has followed
  }

  /** Picks up an import that began before this view was drawn. */
  async resume() {
    const job = await this.#ask().catch(() => null); // the view itself reports a server that is gone
    if (!job || this.#busy) return;
    if (STEPS[job.state]) await this.#follow(job);
    else if (sessionStorage.getItem(this.key) === job.startedAt) this.#conclude(outcomeOf(job));
  }

  /** @param {File[]} files */
  async start(files) {
    if (this.#busy) {
      this.element.querySelector('.notice')?.remove();
      this.element.append(...notices(['One import runs at a time. Add these files when it has ended.']));
      return;
    }
    this.#busy = true;
    fill(this.element, this.#progress('Sending the files', files.map((file) => file.name).join(', ')));
    await upload(this.view, files).then((job) => this.#follow(job), (error) => this.#conclude(notices([messageOf(error)], 'failure')));
  }

  async #ask() {
    return (await ask(Q.LastImport, { id: this.view.crawl.id }, this.view.signal)).crawl?.importJob ?? null;
  }

  /** @param {ImportStatus} first */
  async #follow(first) {
    this.#busy = true;
    sessionStorage.setItem(this.key, first.startedAt);
    const stop = action('Stop', () => ask(Q.StopImport, { crawl: this.view.crawl.id }));
    fill(this.element, this.#progress('', ''),
      h('div', 'row apart', h('span', 'muted small', 'You can leave this page. The import goes on.'), stop));
    /** @type {ImportStatus | null} */
    let job = first;
    while (job && STEPS[job.state]) {
      this.#show(job);
      await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL));
      if (this.view.signal.aborted) return;
      /** @type {ImportStatus} */
      const known = job;
      job = await this.#ask().catch(() => ({ ...known, reason: 'Waiting for the server to answer' }));
    }
    this.#conclude(job ? outcomeOf(job) : notices([RESTARTED]));
    this.imported();
  }

  /** @param {string} step @param {string} detail */
  #progress(step, detail) {
    this.#bar.removeAttribute('value');
    return [h('div', 'row apart', fill(this.#step, step), fill(this.#detail, detail)), this.#bar];
  }

  /** @param {ImportStatus} job */
  #show({ state, names, done, queued, reason }) {
    const step = reason ?? STEPS[state];
    if (this.#step.textContent !== step) fill(this.#step, prose(step)); // a screen reader repeats each change
    const counted = state === 'FETCHING' && done + queued > 0;
    fill(this.#detail, counted ? `${number(done)} of ${count(done + queued, 'page')}` : names.join(', '));
    if (counted) this.#bar.value = done / (done + queued);
    else this.#bar.removeAttribute('value');
  }

  /** @param {Child} outcome */
  #conclude(outcome) {
    this.#busy = false;
    const dismiss = () => {
      sessionStorage.removeItem(this.key);
      this.element.parentElement?.querySelector('input')?.focus();
      fill(this.element);
    };
    fill(this.element, h('div', { class: 'stack', role: 'status' }, outcome), h('div', {}, h('button', { click: dismiss }, 'Dismiss')));
  }
}

/**
 * The card to import files with. Show it only to those who may change the crawl.
 * @param {View} view
 * @param {() => unknown} imported Called when an import has ended.
 * @param {string} [title]
 */
export function importCard(view, imported, title = 'Add traffic figures') {
  const panel = new ImportPanel(view, imported);
  /** @param {DragEvent} event */
  const drag = (event) => {
    event.preventDefault();
    zone.classList.toggle('over', event.type === 'dragover');
    if (event.type === 'drop' && event.dataTransfer?.files.length) panel.start([...event.dataTransfer.files]);
  };
  const zone = h('section', { class: 'drop stack', dragover: drag, dragleave: drag, drop: drag },
    h('div', 'row apart',
      h('div', {}, h('h2', {}, title),
        h('p', 'muted', 'Drop a Search Console, Analytics, log, keyword or backlink file here, so that important pages come first.')),
      chooser('Choose files', { multiple: true }, (files) => panel.start(files))),
    panel.element);
  panel.resume();
  return zone;
}
