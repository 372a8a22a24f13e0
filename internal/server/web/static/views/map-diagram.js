// The sunburst and the link matrix, with a line on the part that is pointed at, and a list of what is in the chosen one.

import { Diagram } from '../diagram.js';
import { fill, h } from '../dom.js';
import { count, percent } from '../format.js';
import { card, empty } from '../parts.js';
import * as Q from '../queries.js';
import { linkList, pageList } from './behind.js';
import { pictureKey } from './map-key.js';

/** @import { DiagramData } from '../diagram.js' */
/** @import { View } from '../view.js' */
/** @import { Drawn, Request } from './map.js' */

const SIZES = { RANK: 'the rank', ACTIVE_SUM: 'the active sum', PAGE_COUNT: 'the pages' };

/** @param {View} view @param {Request} request @returns {Promise<Drawn>} */
export async function diagramCards(view, request) {
  const { diagram: drawn } = await view.ask(Q.Diagram, request);
  if (!drawn.parts.length) return { content: h('div', 'card', empty('There is nothing to draw', drawn.notes.join(' '))) };
  const [describe, list] = drawn.grid ? [describeCell, cellContent] : [describeSlice, sliceContent];
  const hint = h('span', 'muted', drawn.grid ? 'Point at a cell to read it, and choose it to see what is behind it.'
    : 'Point at a slice to read it, and choose it to list its pages.');
  const reading = h('p', { class: 'reading break', role: 'status' }, hint);
  const chosen = h('div', { class: 'stack', hidden: true });
  const diagram = new Diagram(drawn, {
    point: (target) => fill(reading, target === null ? hint : describe(drawn, request, target)),
    choose: (target) => {
      view.set('part', String(target));
      fill(chosen, card(describe(drawn, request, target), list(view, drawn, request, target))).hidden = false;
      chosen.scrollIntoView({ block: 'nearest' });
    },
  });
  if (view.get('part')) diagram.choose(Number(view.get('part')));
  return {
    content: [h('div', 'card map', reading, h('div', 'scroll', diagram.element), pictureKey(drawn)), chosen],
    shoot: () => ({ plot: diagram.shoot(), key: { ...drawn, notes: [`${drawn.caption}.`, ...drawn.notes] } }),
  };
}

/** @param {DiagramData} drawn @param {Request} request @param {number} slice */
function describeSlice({ parts }, { options }, slice) {
  const { label, pageCount, share } = parts[slice];
  return `${label}: ${count(pageCount, 'page')}, ${percent(share)} of ${SIZES[options.sizeBy ?? 'RANK']} shown`;
}

/** The parts that a cell's row and column stand for. @param {DiagramData} drawn @param {number} cell */
function endsOf({ parts }, cell) {
  return { from: Math.floor(cell / parts.length), to: cell % parts.length };
}

/** @param {DiagramData} drawn @param {Request} request @param {number} cell */
function describeCell(drawn, { options: { power } }, cell) {
  const { from, to } = endsOf(drawn, cell);
  const value = drawn.grid?.cells[cell] ?? 0;
  const amount = power === 1 ? count(value, 'link') : `${count(value, 'route')} of ${power} steps`;
  return `${amount} from ${drawn.parts[from].label} to ${drawn.parts[to].label}`;
}

/** @param {View} view @param {DiagramData} _drawn @param {Request} request @param {number} part */
function sliceContent(view, _drawn, request, part) {
  return pageList(view, { load: async (rows) => (await view.ask(Q.PartPages, { ...rows, ...request, part })).diagram.pages });
}

/**
 * Routes of several steps are too many to list, so such a cell shows the pages at their ends.
 * @param {View} view @param {DiagramData} drawn @param {Request} request @param {number} cell
 */
function cellContent(view, drawn, request, cell) {
  const ends = endsOf(drawn, cell);
  if (request.options.power === 1) {
    return linkList(view, { load: async (rows) => (await view.ask(Q.PartLinks, { ...rows, ...request, ...ends })).diagram.links });
  }
  const plain = { ...request, options: { ...request.options, power: 1 } }; // It has the same rows, and costs less.
  return [h('h3', {}, 'From'), sliceContent(view, drawn, plain, ends.from), h('h3', {}, 'To'), sliceContent(view, drawn, plain, ends.to)];
}
