// The rows of a list that the user has ticked.

import { fill, h } from './dom.js';
import { number } from './format.js';
import { action } from './forms.js';

/** @import { Child } from './dom.js' */
/** @import { Column } from './table.js' */
/** @import { View } from './view.js' */

/** The ticks of each list, which outlast a look at another view. @type {Map<string, Map<string, any>>} */
const lists = new Map();

/** @template T The type of a row. */
export class Ticks {
  /** @type {Map<HTMLInputElement, string>} */
  #boxes = new Map();
  #changed = () => {};

  /**
   * @param {View} view
   * @param {unknown[]} list Whatever decides which rows there are, beside the crawl and the segment.
   * @param {(row: T) => string} keyOf
   */
  constructor(view, list, keyOf) {
    const name = JSON.stringify([view.crawl.id, view.crawl.startedAt, view.segment, list]);
    /** @type {Map<string, T>} */
    this.chosen = lists.get(name) ?? new Map();
    this.keyOf = keyOf;
    lists.set(name, this.chosen);
  }

  get rows() {
    return [...this.chosen.values()];
  }

  /** @param {T[]} rows @param {boolean} ticked */
  set(rows, ticked) {
    for (const row of rows) {
      if (ticked) this.chosen.set(this.keyOf(row), row);
      else this.chosen.delete(this.keyOf(row));
    }
    for (const [box, key] of this.#boxes) box.checked = this.chosen.has(key);
    this.#changed();
  }

  clear() {
    this.set(this.rows, false);
  }

  /** @param {(row: T) => string} labelOf @returns {Column<T>} */
  column(labelOf) {
    /** @param {T} row */
    const cell = (row) => {
      const key = this.keyOf(row);
      if (this.chosen.has(key)) this.chosen.set(key, row); // it may have changed since it was ticked
      const box = h('input', {
        type: 'checkbox', checked: this.chosen.has(key), 'aria-label': labelOf(row),
        change: (event) => this.set([row], event.target.checked),
      });
      this.#boxes.set(box, key);
      return box;
    };
    return { label: 'Tick', cell };
  }

  /**
   * A bar with the count of ticks, and what can be done with them.
   * @param {() => Promise<T[]>} loadAll Gives every row of the list, shown or not.
   * @param {(rows: T[]) => Child[]} actions
   */
  bar(loadAll, actions) {
    const status = h('span', { class: 'muted', role: 'status' });
    const buttons = h('div', 'row');
    this.#changed = () => {
      fill(status, this.chosen.size ? `${number(this.chosen.size)} ticked` : 'None ticked');
      fill(buttons, ...(this.chosen.size ? actions(this.rows) : []));
    };
    this.#changed();
    const all = action('Tick all', async () => this.set(await loadAll(), true));
    return h('div', 'row apart pinned ticks', h('div', 'row', all, h('button', { click: () => this.clear() }, 'Clear'), status), buttons);
  }
}
