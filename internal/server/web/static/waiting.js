// Shows that the server is waiting for a site, which can take minutes, and lets the user give up.

import { fill, h } from './dom.js';
import { stopwatch } from './format.js';

const SLOW_SECONDS = 5;

/** A place that is empty except during a wait. */
export function siteWait() {
  const element = h('div', { class: 'notice calm row apart waiting', hidden: true });
  /**
   * Sends a request that the server drops when it is aborted. Returns null if the user cancelled it.
   * @template Answer
   * @param {string} name Of the site.
   * @param {(signal: AbortSignal) => Promise<Answer>} send
   */
  const during = async (name, send) => {
    const cancel = new AbortController();
    const origin = /** @type {HTMLElement} */ (document.activeElement);
    const stopClock = showWait(element, name, () => cancel.abort());
    try {
      return await send(cancel.signal);
    } catch (error) {
      if (cancel.signal.aborted) return null;
      throw error;
    } finally {
      stopClock();
      if (element.contains(document.activeElement)) origin.focus();
      fill(element).hidden = true;
    }
  };
  return Object.assign(element, { during });
}

/** Returns the function that stops its clock. @param {HTMLElement} element @param {string} name @param {() => void} cancel */
function showWait(element, name, cancel) {
  const text = h('span', { role: 'status' }, `Waiting for ${name} to answer…`);
  const clock = h('span', 'muted number', stopwatch(0));
  fill(element, h('div', 'row', h('div', 'spinner'), text, clock), h('button', { type: 'button', click: cancel }, 'Cancel')).hidden = false;
  const began = Date.now();
  const ticking = setInterval(() => fill(clock, stopwatch((Date.now() - began) / 1000)), 1000);
  const slow = setTimeout(() => fill(text, `${name} is slow to answer. Check the address, or keep waiting.`), SLOW_SECONDS * 1000);
  return () => {
    clearInterval(ticking);
    clearTimeout(slow);
  };
}
