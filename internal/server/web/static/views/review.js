// The review queue: one suggested link at a time, to accept, reject, skip or put on other words.

import { fill, h } from '../dom.js';
import { downloadTable } from '../download.js';
import { count, number } from '../format.js';
import { input } from '../forms.js';
import { empty, heading, notices, slot } from '../parts.js';
import { Passage } from '../passage.js';
import * as Q from '../queries.js';
import { ReviewQueue } from '../review-queue.js';
import { anchorPicker, markedText } from './anchor-picker.js';
import { readOnlyNotice } from './proposals.js';
import { placesCard, sourceCard, targetCard } from './review-cards.js';

/** @import { SuggestionRow } from '../../types.js' */
/** @import { Verdict } from '../review-queue.js' */
/** @import { View } from '../view.js' */

/** @typedef {{key: string, label: string, tone?: string, run: () => unknown, allowed: () => boolean}} Command */

const MOST_DOWNLOADED = 200; // what a server works out for one request
const PAST = { accept: 'Accepted', reject: 'Rejected', skip: 'Skipped' };

/** @param {View} view */
export function review(view) {
  const screen = new Review(view);
  document.addEventListener('keydown', (event) => screen.press(event), { signal: view.signal });
  return [
    heading('Review links', 'Choose the links that you want. Your site changes only when you apply them.',
      h('a', { class: 'button', href: view.href('tasks') }, 'See the tasks')),
    readOnlyNotice(view),
    h('div', 'row apart controls', targetFilter(view), screen.tally),
    screen.stage, screen.bar, screen.footer,
  ];
}

/** @param {View} view */
function targetFilter(view) {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const submit = (event) => {
    event.preventDefault();
    location.assign(view.href('review', { to: String(new FormData(event.target).get('to')).trim() }));
  };
  return h('form', { class: 'row target-filter', submit },
    input('Only links to', { name: 'to', value: view.get('to') && view.short(view.get('to')), placeholder: 'A page’s address' }),
    h('button', {}, 'Show'),
    view.get('to') && h('a', { class: 'button', href: view.href('review') }, 'All pages'));
}

class Review {
  /** The suggestion on screen, while it can be decided. @type {{row: SuggestionRow, passage: Passage, place: HTMLElement} | null} */
  shown = null;
  /** Whether the queue is being loaded, or other words chosen. No command works meanwhile. */
  busy = true;
  stale = true;
  /** @type {WeakMap<SuggestionRow, ReturnType<Review['fetchDetails']>>} */
  details = new WeakMap();

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.queue = ReviewQueue.of(view);
    this.tally = h('div', 'tally');
    this.footer = h('div', 'row apart muted small');
    this.said = h('span', { class: 'muted break', role: 'status' });
    this.commands = this.listCommands().map((command) => ({ ...command, button: this.button(command) }));
    this.bar = h('div', { class: 'card row decide', role: 'group', 'aria-label': 'Decide' }, this.commands.map(({ button }) => button), this.said);
    this.stage = slot(() => this.draw());
  }

  /** @returns {Command[]} */
  listCommands() {
    const mayDecide = () => Boolean(this.shown) && this.view.crawl.canRun;
    return [
      { key: 'a', label: 'Accept', tone: 'primary', run: () => this.decide('accept'), allowed: mayDecide },
      { key: 'r', label: 'Reject', run: () => this.decide('reject'), allowed: mayDecide },
      { key: 's', label: 'Skip', run: () => this.decide('skip'), allowed: () => Boolean(this.shown) },
      { key: 'c', label: 'Change the words', run: () => this.pickWords(), allowed: () => mayDecide() && Boolean(this.shown?.passage.words().length) },
      { key: 'u', label: 'Undo', run: () => this.undo(), allowed: () => this.queue.history.length > 0 },
    ];
  }

  /** @param {Command} command */
  button({ key, label, tone, run, allowed }) {
    return h('button', { class: tone, 'aria-keyshortcuts': key.toUpperCase(), click: () => !this.busy && allowed() && run() },
      label, h('kbd', { 'aria-hidden': 'true' }, key.toUpperCase()));
  }

  /** A key that is held down counts once, so that nothing is decided unread. @param {KeyboardEvent} event */
  press(event) {
    const isTyping = event.target instanceof Element && event.target.matches('input, select, textarea');
    const withControl = event.ctrlKey || event.metaKey;
    if (isTyping || event.repeat || event.altKey || (withControl && event.key !== 'z')) return;
    const command = this.commands.find(({ key }) => key === (withControl ? 'u' : event.key.toLowerCase()));
    if (!command) return;
    event.preventDefault();
    command.button.click();
  }

  /** @param {boolean} busy */
  setBusy(busy) {
    this.busy = busy;
    for (const { button, allowed } of this.commands) button.ariaDisabled = !busy && allowed() ? null : 'true';
  }

  /** @param {Verdict} verdict */
  decide(verdict) {
    const [{ anchor, from }] = this.queue.rows;
    this.queue.decide(verdict);
    fill(this.said, `${PAST[verdict]} ${anchor ? `“${anchor}”` : 'the link'} on ${this.view.short(from.url)}`);
    this.stage.refresh();
  }

  undo() {
    this.queue.undo();
    fill(this.said, 'Undone');
    this.stage.refresh();
  }

  pickWords() {
    if (!this.shown) return;
    const { row, passage, place } = this.shown;
    const picker = anchorPicker(passage, async (wording) => {
      // The fragment is the part of the target that the old words named.
      if (wording && wording.anchor !== row.anchor) row.fragment = null;
      Object.assign(row, wording);
      await this.stage.refresh();
      this.commands[0].button.focus({ preventScroll: true });
    });
    this.setBusy(true);
    fill(place, picker.element);
    picker.focus();
  }

  /** @param {SuggestionRow} row */
  fetchDetails({ from, to, context }) {
    return Promise.all([
      context ? this.view.ask(Q.SourceParagraph, { url: from.url, holding: context }) : null,
      this.view.ask(Q.LinkTarget, { url: to.url }),
    ]);
  }

  /** @param {SuggestionRow} row */
  detailsOf(row) {
    const details = this.details.get(row) ?? this.fetchDetails(row);
    this.details.set(row, details);
    details.catch(() => this.details.delete(row)); // so that "Try again" asks again
    return details;
  }

  async draw() {
    this.shown = null;
    this.busy = true;
    try {
      if (this.stale || !this.queue.rows.length) await this.queue.load(this.view);
      this.stale = false;
      this.drawCounts();
      const [row, next] = this.queue.rows;
      const content = row ? await this.suggestion(row) : await this.ending();
      if (next) this.detailsOf(next);
      return [...notices(this.queue.warnings), content];
    } finally {
      this.bar.hidden = !this.shown && !this.queue.history.length;
      this.setBusy(false);
    }
  }

  drawCounts() {
    const { view, queue } = this;
    const decided = /** @type {Verdict[]} */ (Object.keys(PAST))
      .filter((verdict) => queue.rowsWith(verdict).length)
      .map((verdict) => `${number(queue.rowsWith(verdict).length)} ${PAST[verdict].toLowerCase()}`);
    fill(this.tally, h('span', 'muted', decided.join(' · ')), h('strong', {}, `${number(queue.left)} left`));
    const download = () => downloadTable(view, 'suggestions', ['suggest', { url: view.get('to') || null, limit: MOST_DOWNLOADED }]);
    fill(this.footer, h('span', {}, view.crawl.canRun && 'Each decision is saved at once, as a task.'),
      h('button', { class: 'link', click: download }, `Download the best as a sheet (up to ${MOST_DOWNLOADED})`));
    this.footer.hidden = !queue.rows.length;
  }

  /** @param {SuggestionRow} row */
  async suggestion(row) {
    const [source, target] = await this.detailsOf(row);
    const passage = new Passage(source?.page?.paragraph, row);
    const place = h('div', {}, row.context
      ? h('p', { class: 'passage', dir: 'auto' }, markedText(passage, passage.anchor))
      : h('p', 'muted', 'There are no words to link here, so an editor has to write a sentence for it.'));
    this.shown = { row, passage, place };
    const section = passage.heading && h('h3', { class: 'muted', dir: 'auto' }, passage.heading);
    const leadsTo = h('p', 'leads-to muted break', 'Link to: ', h('strong', {}, target.page?.title || this.view.short(row.to.url)));
    return h('div', 'review', sourceCard(this.view, row, section, place, leadsTo), targetCard(this.view, target));
  }

  /** What shows when nothing is left. */
  async ending() {
    const { view, queue } = this;
    const skipped = queue.rowsWith('skip').length;
    const again = () => {
      queue.unskip();
      this.stage.refresh();
    };
    const next = h('div', 'row',
      queue.someDecided && view.crawl.canRun && h('a', { class: 'button primary', href: view.href('apply') }, 'Apply the accepted links'),
      skipped > 0 && h('button', { click: again }, `Review ${count(skipped, 'skipped link')}`),
      !view.get('to') && h('a', { class: 'button', href: view.href('plan') }, 'Plan links to deep pages'));
    const url = view.get('to');
    const state = h('div', 'card', queue.someDecided || skipped ? empty('Nothing is left to review', undefined, next) : noSuggestions(view, next));
    if (!url) return state;
    const [places, target] = await Promise.all([placesCard(view, url), view.ask(Q.LinkTarget, { url })]);
    return h('div', 'review ended', h('div', 'stack', state, places), targetCard(view, target));
  }
}

/** @param {View} view @param {HTMLElement} next */
function noSuggestions(view, next) {
  const within = view.segment ? ` in the segment “${view.segment}”` : '';
  if (view.get('to')) return empty(`No link to suggest${within}`, 'No other page names this one clearly enough, without linking to it already.');
  next.prepend(h('a', { class: 'button', href: view.href('settings', { tab: 'keywords' }) }, 'Add keywords'));
  return empty(`No link to suggest${within}`, 'No page names another clearly enough, without linking to it already. Keywords give '
    + 'pages more names. Or enter one page above, to see where a new sentence about it would fit.', next);
}
