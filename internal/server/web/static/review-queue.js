// The state of a review: the suggestions that wait, and the decisions that can be undone.

import { save, unsaved } from './outbox.js';
import * as Q from './queries.js';

/** @import { SuggestionRow } from '../types.js' */
/** @import { View } from './view.js' */

/** @typedef {'accept' | 'reject' | 'skip'} Verdict */

const BATCH = 50;

/** @param {SuggestionRow} row */
const pairOf = (row) => ({ from: row.from.url, to: row.to.url });

/** The reviews of this tab, so that a look at another view loses neither the place nor the undo. @type {Map<string, ReviewQueue>} */
const queues = new Map();

export class ReviewQueue {
  /** The rest of the batch; the first is the one on screen. @type {SuggestionRow[]} */
  rows = [];
  /** @type {{row: SuggestionRow, verdict: Verdict}[]} */
  history = [];
  /** How many are left, in this batch and beyond it. */
  left = 0;
  someDecided = false;
  /** @type {string[]} */
  warnings = [];

  /** @param {View} view */
  static of(view) {
    const key = JSON.stringify([view.crawl.id, view.crawl.startedAt, view.scope, view.get('to')]);
    const queue = queues.get(key) ?? new ReviewQueue(view.crawl.id);
    queues.set(key, queue);
    return queue;
  }

  /** @param {string} crawl */
  constructor(crawl) {
    this.crawl = crawl;
  }

  /** @param {Verdict} verdict */
  rowsWith(verdict) {
    return this.history.filter((step) => step.verdict === verdict).map((step) => step.row);
  }

  /** Fetches the next batch. The server leaves out what has a task, and is told what else to leave out. @param {View} view */
  async load(view) {
    const pending = (await unsaved()).filter(({ crawl, verdict }) => crawl === this.crawl && verdict !== 'forget');
    const skip = [...this.rowsWith('skip').map(pairOf), ...pending.map(({ link }) => ({ from: link.from, to: link.to }))];
    const { suggestions } = await view.ask(Q.ReviewBatch, { url: view.get('to') || null, limit: BATCH, skip });
    const [shown] = this.rows;
    this.rows = suggestions.rows.nodes;
    const place = this.rows.findIndex((row) => row.from.url === shown?.from.url && row.to.url === shown.to.url);
    if (place >= 0) this.rows = [shown, ...this.rows.toSpliced(place, 1)];
    this.left = suggestions.foundCount;
    this.someDecided = suggestions.someDecided;
    this.warnings = suggestions.warnings;
  }

  /** @param {Verdict} verdict */
  decide(verdict) {
    const [row] = this.rows.splice(0, 1);
    this.history.push({ row, verdict });
    this.left--;
    const { anchor, context, fragment } = row;
    if (verdict !== 'skip') save({ crawl: this.crawl, verdict, link: { ...pairOf(row), anchor, context, fragment } });
  }

  /** Takes the last decision back, and puts its suggestion first again. */
  undo() {
    const [{ row, verdict }] = this.history.splice(-1);
    this.rows.unshift(row);
    this.left++;
    if (verdict !== 'skip') save({ crawl: this.crawl, verdict: 'forget', link: { ...pairOf(row), anchor: row.anchor } });
  }

  /** Lets the skipped suggestions come again. */
  unskip() {
    this.history = this.history.filter((step) => step.verdict !== 'skip');
  }
}
