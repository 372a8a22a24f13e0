// A modal dialog, which closes when the user leaves the view.

import { h } from './dom.js';

/** @import { Child } from './dom.js' */
/** @import { View } from './view.js' */

/** @param {View} view @param {string} title @param {Child[]} children */
export function openDialog(view, title, ...children) {
  const close = h('button', { click: () => dialog.close() }, 'Close');
  /** @type {HTMLDialogElement} */
  const dialog = h('dialog', { class: 'card', 'aria-label': title, close: () => dialog.remove() },
    h('div', 'stack', h('div', 'row apart', h('h2', {}, title), close), ...children));
  view.signal.addEventListener('abort', () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
