// Brings a user who goes back to the place that they left. The browser can't, since a view is empty until it has loaded.

/** How far down each entry of the history was scrolled, by the entry's name. @type {Map<number, number>} */
const scrolled = new Map();
/** The entry on screen, once it has been scrolled to its place. @type {number | null} */
let current = null;

history.scrollRestoration = 'manual';

/** Saves a value with the present entry of the history. @param {string} key @param {unknown} value */
export function keep(key, value) {
  history.replaceState({ ...history.state, [key]: value }, '');
}

/** @param {string} key @returns {any} */
export function kept(key) {
  return history.state?.[key];
}

/** Notes the place in the view that is about to be replaced. */
export function leave() {
  if (current != null) scrolled.set(current, scrollY);
  current = null;
}

/**
 * Begins to show the history's present entry. Call the result once the view is drawn.
 * @param {HTMLElement} main
 * @param {AbortSignal} signal Ends when the user leaves.
 */
export function enter(main, signal) {
  const entry = kept('entry') ?? Math.random();
  keep('entry', entry);
  return async () => {
    scrollTo(0, 0);
    const place = scrolled.get(entry);
    if (place) await loaded(main);
    if (signal.aborted) return;
    if (place && scrollY === 0) scrollTo(0, place); // A user who has begun to scroll is left alone.
    current = entry;
  };
}

/** Waits until no part of an element is loading. @param {HTMLElement} element @returns {Promise<void>} */
function loaded(element) {
  return new Promise((resolve) => {
    const check = () => {
      if (element.querySelector('.loading, [aria-busy="true"]')) return;
      observer.disconnect();
      resolve();
    };
    const observer = new MutationObserver(check);
    observer.observe(element, { subtree: true, childList: true, attributeFilter: ['aria-busy'] });
    check();
  });
}
