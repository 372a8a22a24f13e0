// A sunburst or a matrix whose parts can be pointed at and chosen, by mouse, touch or keyboard. The server draws it, and
// says where each part lies.

import { h } from './dom.js';
import { SvgPen, lookOf, svg } from './pens.js';

/** @typedef {NonNullable<import('../types.js').Diagram['crawl']>['diagram']} DiagramData */
/** @typedef {[across: number, down: number]} Step */

/**
 * How a diagram's targets lie. A target is a number: that of a slice, or of a cell, row by row.
 * @typedef {object} Layout
 * @property {string} keys Says what the arrow keys do.
 * @property {number} count How many targets there are.
 * @property {Element[]} areas The shapes that take the pointer.
 * @property {(event: MouseEvent) => number | null} targetAt
 * @property {(target: number) => string} outline As path data.
 * @property {(target: number) => string} guides Shapes that lead the eye to a target, as path data.
 * @property {(target: number, step: Step) => number} move
 */

/** @type {Record<string, Step>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {DiagramData} data @returns {Layout} */
function sliceLayout({ parts }) {
  const areas = parts.map(({ outline }) => svg('path', { class: 'target', d: outline }));
  /** @param {number} target @param {Step} step */
  const move = (target, [across, down]) => {
    const { level } = parts[target];
    if (down < 0) return parts[target + 1]?.level > level ? target + 1 : target;
    if (down > 0) return level > 1 ? parts.slice(0, target).map((part) => part.level).lastIndexOf(level - 1) : target;
    const ring = [...parts.keys()].filter((i) => parts[i].level === level);
    return ring[(ring.indexOf(target) + across + ring.length) % ring.length];
  };
  return {
    keys: 'Left and right go round a ring, up goes outward and down inward.',
    count: parts.length, areas, move, outline: (target) => parts[target].outline, guides: () => '',
    targetAt: (event) => {
      const target = areas.findIndex((area) => area === event.target);
      return target < 0 ? null : target;
    },
  };
}

/** @param {NonNullable<DiagramData['grid']>} grid @param {number} size Its rows. @returns {Layout} */
function cellLayout({ x, y, side }, size) {
  const area = svg('rect', { class: 'target', x, y, width: side, height: side });
  const cell = side / size;
  /** @param {number} place */
  const within = (place) => Math.min(Math.max(Math.floor(place), 0), size - 1);
  /** @param {number} left @param {number} top @param {number} columns @param {number} rows */
  const box = (left, top, columns, rows) => `M${x + left * cell} ${y + top * cell}h${columns * cell}v${rows * cell}h${-columns * cell}z`;
  /** @param {number} target */
  const placeOf = (target) => [target % size, Math.floor(target / size)];
  return {
    keys: 'Arrow keys go from cell to cell.',
    count: size * size,
    areas: [area],
    targetAt: (event) => {
      if (event.target !== area) return null;
      const { left, top, width, height } = area.getBoundingClientRect();
      return within((size * (event.clientY - top)) / height) * size + within((size * (event.clientX - left)) / width);
    },
    outline: (target) => box(placeOf(target)[0], placeOf(target)[1], 1, 1),
    guides: (target) => box(placeOf(target)[0], 0, 1, size) + box(0, placeOf(target)[1], size, 1),
    move: (target, [across, down]) => within(placeOf(target)[1] + down) * size + within(placeOf(target)[0] + across),
  };
}

export class Diagram {
  /**
   * @param {DiagramData} data
   * @param {{point: (target: number | null) => unknown, choose: (target: number) => unknown}} listeners
   */
  constructor(data, listeners) {
    this.data = data;
    this.listeners = listeners;
    this.layout = data.grid ? cellLayout(data.grid, data.parts.length) : sliceLayout(data);
    /** @type {number | null} */
    this.pointed = null;
    /** @type {number | null} */
    this.chosen = null;
    this.marks = { guides: svg('path', { class: 'cross' }), pointed: svg('path', { class: 'pointed' }), chosen: svg('path', { class: 'chosen' }) };
    const overlay = svg('svg', { viewBox: `0 0 ${data.width} ${data.height}`, 'aria-hidden': 'true' }, ...this.layout.areas, ...Object.values(this.marks));
    this.element = h('div', {
      class: data.grid ? 'diagram matrix' : 'diagram', tabindex: 0, role: 'application',
      'aria-label': `${data.caption}. ${this.layout.keys} Enter lists what is there.`,
      pointermove: (event) => this.point(this.layout.targetAt(event)),
      pointerleave: () => this.point(this.chosen),
      click: (event) => this.choose(this.layout.targetAt(event)),
      keydown: (event) => this.key(event),
    }, h('img', { alt: '', width: data.width, height: data.height, src: `data:image/svg+xml,${encodeURIComponent(data.svg)}` }), overlay);
  }

  /** @param {number | null} target */
  point(target) {
    if (target === this.pointed) return;
    this.pointed = target;
    this.marks.pointed.setAttribute('d', target === null ? '' : this.layout.outline(target));
    this.marks.guides.setAttribute('d', target === null ? '' : this.layout.guides(target));
    this.listeners.point(target);
  }

  /** Does nothing if the diagram has no such target. @param {number | null} target */
  choose(target) {
    if (target === null || !Number.isInteger(target) || target < 0 || target >= this.layout.count) return;
    this.chosen = target;
    this.marks.chosen.setAttribute('d', this.layout.outline(target));
    this.point(target);
    this.listeners.choose(target);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const step = STEPS[event.key];
    if (!(step || event.key === 'Enter') || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!step) return this.choose(this.pointed);
    this.point(this.pointed === null ? 0 : this.layout.move(this.pointed, step));
    this.marks.pointed.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  /** Draws it for a file, with the chosen part marked. */
  shoot() {
    const pen = new SvgPen(this.data.width, this.data.height, lookOf(this.element));
    pen.element.append(new DOMParser().parseFromString(this.data.svg, 'image/svg+xml').documentElement);
    if (this.chosen !== null) {
      pen.element.append(svg('path', { d: this.layout.guides(this.chosen), fill: pen.look.ink, 'fill-opacity': 0.08 }),
        svg('path', { d: this.layout.outline(this.chosen), fill: 'none', stroke: pen.look.ink, 'stroke-width': 3, 'stroke-linejoin': 'round' }));
    }
    return pen;
  }
}
