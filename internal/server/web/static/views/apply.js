// Writes the accepted links into the site, or takes them out again: first the destination, then a preview, then the run.

import { fill, h } from '../dom.js';
import { count, number } from '../format.js';
import { action } from '../forms.js';
import { unsaved } from '../outbox.js';
import { empty, heading, messageOf, notices } from '../parts.js';
import { runInParts } from '../publish-run.js';
import * as Q from '../queries.js';
import { destinationForm } from './apply-form.js';
import { changesCard, crawlAgain, skippedCard } from './apply-report.js';
import { readOnlyNotice } from './proposals.js';

/** @import { Destination } from '../../types.js' */
/** @import { Child } from '../dom.js' */
/** @import { Outcome, Work } from '../publish-run.js' */
/** @import { View } from '../view.js' */

/** A run that writes goes on if the user leaves. Its screen waits here, by site, until they have seen its end. @type {Map<string, Screen>} */
const unseen = new Map();

addEventListener('beforeunload', (event) => [...unseen.values()].some((screen) => screen.writing) && event.preventDefault());

/** @param {View} view */
export async function apply(view) {
  const earlier = unseen.get(view.crawl.site.id);
  if (earlier) return earlier.resume(view);
  const screen = new Screen(view);
  if (!view.crawl.canRun) return [screen.title, readOnlyNotice(view)];
  await unsaved();
  await screen.start();
  return [screen.title, screen.stage];
}

class Screen {
  title = h('div');
  stage = h('div', { class: 'stack applying', tabindex: -1 });
  writing = false;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.chosen = new Set(view.get('tasks').split(' ').filter(Boolean));
    this.undo = Boolean(view.get('undo'));
    this.drawTitle();
  }

  /** @param {View} view */
  resume(view) {
    this.view = view;
    if (!this.writing) unseen.delete(view.crawl.site.id);
    return [this.title, this.stage];
  }

  drawTitle() {
    const { view, undo } = this;
    const other = h('a', { class: 'button', href: view.href('apply', { undo: undo ? null : 1 }) }, undo ? 'Apply links' : 'Take links out');
    fill(this.title, undo
      ? heading('Take links out', 'Removes links that were applied, and leaves later edits alone.', other)
      : heading('Apply links', 'Writes the accepted links into your site, with a preview first and an undo after.', other));
  }

  /** @param {Child[]} content */
  show(...content) {
    fill(this.stage, ...content).focus({ preventScroll: true });
  }

  /** Asks which tasks wait, by page. */
  async due() {
    const { publishing } = await this.view.ask(Q.Publishing, { undo: this.undo });
    const pages = publishing.due.map((ids) => ids.filter((id) => !this.chosen.size || this.chosen.has(id)));
    return { ways: publishing, pages: pages.filter((ids) => ids.length) };
  }

  async start() {
    const { ways, pages } = await this.due();
    if (!pages.length) return this.show(this.nothingDue());
    const size = `${count(pages.flat().length, this.chosen.size ? 'chosen task' : 'task')} on ${count(pages.length, 'page')}`;
    const progress = h('div');
    /** @type {HTMLElement} */
    const form = h('div', 'stack',
      h('p', {}, h('strong', {}, size), this.undo ? ' can be taken out.' : ' to do.'),
      destinationForm(this.view, ways, (destination) => this.preview(destination, progress, () => this.show(form))), progress);
    this.show(form);
  }

  nothingDue() {
    const { view } = this;
    const tasks = h('a', { class: 'button', href: view.href('tasks') }, 'See the tasks');
    return h('div', 'card', this.undo
      ? empty('No link to take out', 'Only links that were applied from here can be taken out here.', tasks)
      : empty('No link waits to be applied', 'Accept some suggestions first.',
        h('div', 'row', h('a', { class: 'button primary', href: view.href('review') }, 'Review suggested links'), tasks)));
  }

  /**
   * @param {Work} work
   * @param {boolean} write
   * @param {HTMLElement} place Where its progress shows.
   */
  async run(work, write, place) {
    const stopping = new AbortController();
    const bar = h('progress', { max: work.pages.length, value: 0, 'aria-label': 'Pages' });
    const status = h('span', { role: 'status' });
    /** @param {number} done */
    const progress = (done) => {
      bar.value = done;
      fill(status, `${write ? 'Saving' : 'Reading'}: ${number(done)} of ${count(work.pages.length, 'page')}`);
    };
    const stop = h('button', {}, 'Stop');
    stop.onclick = () => {
      stopping.abort();
      fill(stop, 'Stopping…');
    };
    progress(0);
    fill(place, h('div', 'card stack', h('div', 'row apart', status, stop), bar,
      write && h('p', 'muted small', 'Keep this tab open. If the run is stopped, the next one goes on where it left off.')));
    const outcome = await runInParts(work, { write, progress, stop: AbortSignal.any([stopping.signal, ...(write ? [] : [this.view.signal])]) });
    fill(place);
    return outcome;
  }

  /**
   * Throws if the preview fails, so that the form which asked for it shows why.
   * @param {Destination} destination
   * @param {HTMLElement} place
   * @param {() => unknown} back
   */
  async preview(destination, place, back) {
    const work = { crawl: this.view.crawl.id, destination, undo: this.undo, pages: (await this.due()).pages };
    const outcome = await this.run(work, false, place);
    if (outcome.error) throw outcome.error;
    if (outcome.pagesLeft) return;
    const links = count(changedCount(outcome), 'link');
    const possible = changedCount(outcome) > 0;
    const go = h('button', { class: 'primary', click: () => this.write(work, outcome) }, this.undo ? `Take out ${links}` : `Apply ${links}`);
    this.show(
      h('div', 'card row apart', h('div', {}, h('h2', {}, possible ? `Preview: ${links} will change` : 'No link can be changed'),
        h('p', 'muted', 'Nothing has been saved yet.')), h('div', 'row', h('button', { click: back }, 'Back'), possible && go)),
      notices(outcome.warnings), skippedCard(this.view, outcome), changesCard(this.view, 'What will change', outcome));
  }

  /** @param {Work} work @param {Outcome} preview */
  async write(work, preview) {
    const site = this.view.crawl.site.id;
    this.writing = true;
    unseen.set(site, this);
    const outcome = await this.run(work, true, this.stage);
    this.writing = false;
    const isWatched = this.stage.isConnected;
    if (isWatched) unseen.delete(site);
    this.show(this.summary(work.pages, isWatched ? work.destination : null, outcome), notices(outcome.warnings.filter((text) => !preview.warnings.includes(text))),
      skippedCard(this.view, outcome), changesCard(this.view, 'What has changed', outcome));
  }

  /**
   * @param {Work['pages']} pages
   * @param {Destination | null} destination Null once the user has left, so that no password is kept for their return.
   * @param {Outcome} outcome
   */
  summary(pages, destination, outcome) {
    const { view, undo } = this;
    const progress = h('div');
    const result = `${count(changedCount(outcome), 'link')} ${undo ? 'taken out' : 'applied'}`;
    const previewAgain = () => (destination ? this.preview(destination, progress, () => this.start()) : this.start());
    if (outcome.pagesLeft) {
      return h('div', 'card stack', h('h2', {}, `Stopped with ${count(outcome.pagesLeft, 'page')} left`),
        Boolean(outcome.error) && h('div', { role: 'alert' }, notices([messageOf(outcome.error)], 'failure')),
        h('p', {}, `${outcome.error ? 'At least ' : ''}${result} so far. Nothing is lost, and no link is written twice.`),
        action('Go on with the rest', previewAgain, { tone: 'primary' }), progress);
    }
    const takeOut = action('Undo', () => {
      this.undo = true;
      this.chosen = new Set(pages.flat());
      this.view.set('undo', '1');
      this.view.set('tasks', pages.flat().join(' '));
      this.drawTitle();
      return previewAgain();
    });
    const publish = destination?.kind === 'WORDPRESS' ? '' : 'If the site is built from files, build and publish it as you usually do. ';
    const next = undo ? 'Their tasks now count as rejected.' : 'A new crawl then checks that visitors see each link, and marks it as done.';
    return h('div', 'card stack', h('h2', {}, result), changedCount(outcome) > 0 && h('p', {}, publish, next),
      h('div', 'row', !undo && changedCount(outcome) > 0 && [crawlAgain(view), takeOut], h('a', { class: 'button', href: view.href('tasks') }, 'See the tasks')),
      progress);
  }
}

/** @param {Outcome} outcome */
function changedCount({ rows }) {
  return rows.filter((row) => row.result !== 'SKIPPED').length;
}
