// The legend and the notes below a picture.

import { h } from '../dom.js';

/** @import { Entry, Key } from '../picture-file.js' */

/** @param {Key} key @param {(color: string | null) => unknown} [highlight] Makes each colour a button that picks out its pages. */
export function pictureKey({ legend, planned = [], notes }, highlight) {
  /** @param {Entry} entry */
  const colour = ({ label, color }) => {
    const swatch = h('span', 'swatch');
    swatch.style.background = color;
    if (!highlight) return h('li', {}, swatch, label);
    /** @param {MouseEvent & {currentTarget: HTMLElement}} event */
    const click = ({ currentTarget: button }) => {
      const pressed = button.ariaPressed !== 'true';
      for (const other of list.querySelectorAll('button')) other.ariaPressed = String(pressed && other === button);
      highlight(pressed ? color : null);
    };
    return h('li', {}, h('button', { 'aria-pressed': 'false', click }, swatch, label));
  };
  /** @param {Entry} entry */
  const arrow = ({ label, color }) => {
    const sign = h('span', { class: 'arrow', 'aria-hidden': 'true' }, '→');
    sign.style.color = color;
    return h('li', {}, sign, label);
  };
  const list = h('ul', { class: 'row plain small', 'aria-label': 'Legend' }, legend.map(colour), planned.map(arrow));
  return h('div', 'key', list, notes.map((note) => h('p', 'muted small break', note)));
}
