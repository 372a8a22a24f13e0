// A paragraph with the words of a new link in it, and the choice of other words.

/** @import { ParagraphRuns } from '../types.js' */

/** @typedef {{start: number, end: number}} Span Offsets into the paragraph's text. */
/** @typedef {Span & {run: number}} Word */
/** @typedef {{anchor: string, context: string}} Wording */

const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });
const SENTENCES = new Intl.Segmenter(undefined, { granularity: 'sentence' });

export class Passage {
  /** @param {ParagraphRuns | null | undefined} paragraph Without it, the context stands in. @param {Wording} wording */
  constructor(paragraph, { anchor, context }) {
    let end = 0;
    this.heading = paragraph?.heading;
    this.runs = (paragraph?.runs ?? [{ text: context, kind: 'PLAIN' }]).map((run) => ({ ...run, start: end, end: (end += run.text.length) }));
    this.text = this.runs.map((run) => run.text).join('');
    const start = anchor ? this.text.indexOf(anchor, this.text.indexOf(context)) : -1;
    /** @type {Span} */
    this.anchor = start < 0 ? { start: 0, end: 0 } : { start, end: start + anchor.length };
  }

  /** The words that can take a link. @returns {Word[]} */
  words() {
    return this.runs.flatMap(({ text, kind, start }, run) => [...WORDS.segment(kind === 'PLAIN' ? text : '')]
      .filter((segment) => segment.isWordLike)
      .map(({ index, segment }) => ({ run, start: start + index, end: start + index + segment.length })));
  }

  /**
   * Gives some words with their sentence. A link goes on the first place of its words in the context, so the context starts
   * after any earlier one.
   * @param {Span} span
   * @returns {Wording}
   */
  wordingOf({ start, end }) {
    const sentences = [...SENTENCES.segment(this.text)];
    const anchor = this.text.slice(start, end);
    const earlier = this.text.slice(0, start).lastIndexOf(anchor);
    const afterEarlier = earlier < 0 ? 0 : this.words().find((word) => word.start >= earlier + anchor.length)?.start ?? start;
    const from = Math.max(afterEarlier, sentences.findLast(({ index }) => index <= start)?.index ?? 0);
    const to = sentences.find(({ index }) => index >= end)?.index ?? this.text.length;
    return { anchor, context: this.text.slice(from, to).replace(/^…|…$/g, '').trim() };
  }
}
