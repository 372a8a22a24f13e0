// Draws a paragraph with its anchor, and lets the user put the anchor on other words by keyboard, mouse or touch.

import { fill, h } from '../dom.js';

/** @import { Passage, Span, Word, Wording } from '../passage.js' */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {Passage} passage @param {Span} span @param {(span: Span) => (Node | string)[]} plain Draws text that can take a link. */
function stretch(passage, span, plain) {
  return passage.runs.flatMap((run) => {
    const start = Math.max(run.start, span.start);
    const end = Math.min(run.end, span.end);
    if (start >= end) return [];
    return run.kind === 'PLAIN' ? plain({ start, end }) : [h('span', run.kind.toLowerCase(), passage.text.slice(start, end))];
  });
}

/**
 * @param {Passage} passage
 * @param {Span} anchor
 * @param {(span: Span) => (Node | string)[]} [plain]
 */
export function markedText(passage, anchor, plain = ({ start, end }) => [passage.text.slice(start, end)]) {
  return [
    ...stretch(passage, { start: 0, end: anchor.start }, plain),
    anchor.end > anchor.start && h('mark', {}, stretch(passage, anchor, plain)),
    ...stretch(passage, { start: anchor.end, end: passage.text.length }, plain),
  ];
}

/** A range of words, which stays within one run, since a link can't cross the edge of an element. */
class Selection {
  /** @param {Passage} passage */
  constructor(passage) {
    /** @type {Word[]} */
    this.words = passage.words();
    /** @type {number} */
    this.first = Math.max(0, this.words.findIndex((word) => word.end > passage.anchor.start));
    this.last = this.first;
    this.extendTo(this.words.findLastIndex((word) => word.start < passage.anchor.end));
    this.awaitsSecondClick = false;
  }

  get span() {
    return { start: this.words[Math.min(this.first, this.last)].start, end: this.words[Math.max(this.first, this.last)].end };
  }

  /** @param {number} index */
  extendTo(index) {
    const fits = this.words[index]?.run === this.words[this.first]?.run;
    if (fits) this.last = index;
    return fits;
  }

  /** Selects the one word before or after. @param {number} step */
  move(step) {
    const edge = step < 0 ? Math.min(this.first, this.last) : Math.max(this.first, this.last);
    this.first = this.words[edge + step] ? edge + step : edge;
    this.last = this.first;
  }

  /** One click chooses the first word, and the next the last. @param {number} index */
  click(index) {
    const extended = this.awaitsSecondClick && this.extendTo(index);
    if (!extended) [this.first, this.last] = [index, index];
    this.awaitsSecondClick = !extended;
  }
}

/**
 * @param {Passage} passage It must have a word that can take a link.
 * @param {(wording: Wording | null) => unknown} done Gets null if the user cancels.
 */
export function anchorPicker(passage, done) {
  const selection = new Selection(passage);
  const chosen = h('span', { class: 'unseen', role: 'status' });
  const confirm = () => done(passage.wordingOf(selection.span));

  /** @param {Span} span */
  const clickable = ({ start, end }) => {
    const inside = [...selection.words.entries()].filter(([, word]) => word.start >= start && word.end <= end);
    const parts = inside.flatMap(([index, word], i) => [
      passage.text.slice(i ? inside[i - 1][1].end : start, word.start),
      h('span', { class: 'word', click: () => change(() => selection.click(index)) }, passage.text.slice(word.start, word.end)),
    ]);
    return [...parts, passage.text.slice(inside.at(-1)?.[1].end ?? start, end)];
  };
  /** @param {() => unknown} edit */
  const change = (edit) => {
    edit();
    fill(text, markedText(passage, selection.span, clickable));
    fill(chosen, passage.wordingOf(selection.span).anchor);
  };
  /** @param {KeyboardEvent} event */
  const keydown = (event) => {
    const step = STEPS[event.key] * (text.matches(':dir(rtl)') ? -1 : 1);
    if (event.key === 'Escape') done(null);
    else if (event.key === 'Enter' && event.target === text) confirm();
    else if (step && event.shiftKey) change(() => selection.extendTo(selection.last + step));
    else if (step) change(() => selection.move(step));
    else return;
    event.preventDefault();
  };

  const text = h('p', { class: 'passage picking', dir: 'auto', tabindex: 0, role: 'application', 'aria-label': 'Choose the words to link' });
  const key = (/** @type {string} */ name) => h('kbd', {}, name);
  const element = h('div', { class: 'stack', keydown }, text, chosen,
    h('p', 'muted small', 'Click the first word and then the last. ',
      h('span', 'keys', 'Or move with ', key('←'), ' ', key('→'), ', take in more words with ', key('Shift'), ', and press ', key('Enter'), '.')),
    h('div', 'row', h('button', { class: 'primary', click: confirm }, 'Use these words'), h('button', { click: () => done(null) }, 'Cancel')));
  change(() => {});
  return { element, focus: () => text.focus() };
}
