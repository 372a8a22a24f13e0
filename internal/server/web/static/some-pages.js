// A few pages in a cell or a fact, with a way to the rest.

import { h } from './dom.js';
import { number } from './format.js';
import { action } from './forms.js';

/** @import { SomePages } from '../types.js' */
/** @import { View } from './view.js' */

const MORE_PAGES = 200;

/**
 * Lists the first pages, and adds the others in place when asked.
 * @param {View} view
 * @param {SomePages} first
 * @param {(part: {first: number, after: string | null}) => Promise<SomePages | undefined>} load
 */
export function somePages(view, first, load) {
  const list = h('div');
  let shown = 0;
  /** @param {SomePages} part */
  const add = ({ nodes, totalCount, pageInfo }) => {
    const lines = nodes.map((page) => h('div', {}, view.link(page.url)));
    list.append(...lines);
    shown += nodes.length;
    if (shown < totalCount) offerMore(totalCount - shown, pageInfo.endCursor);
    return lines;
  };
  /** @param {number} left @param {string | null} after */
  const offerMore = (left, after) => {
    const button = action(`and ${number(left)} more`, async () => {
      const part = await load({ first: MORE_PAGES, after });
      if (!part) throw new Error('The crawl has changed. Reload the page.');
      button.remove();
      add(part)[0]?.querySelector('a')?.focus();
    }, { tone: 'link' });
    list.append(button);
  };
  add(first);
  return list;
}
