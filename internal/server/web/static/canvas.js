// A map that can be panned, zoomed and searched, by mouse, touch or keyboard. Its layout comes from the server.

import { h } from './dom.js';
import { pageMatcher } from './match.js';
import { paint } from './paint.js';
import { CanvasPen, SvgPen, lookOf } from './pens.js';
import { Slide } from './slide.js';

/** @typedef {NonNullable<import('../types.js').SiteMap['crawl']>['map']} MapData */
/** @typedef {MapData['nodes'][number]} MapNode */
/** @typedef {{x: number, y: number, scale: number}} Camera Where the map's origin is on the screen, and its pixels a unit. */

const MARGIN = 36;
const KEY_STEP = 60;
const CLICK_SLOP = 4; // pixels that a click may move
const LARGE = 4000; // nodes and edges, above which a moving map slides its last frame
const REST = 120; // milliseconds without a move, after which the map is drawn in full

export class MapCanvas {
  /**
   * @param {MapData} map
   * @param {{point: (node: MapNode | null) => unknown, choose: (node: MapNode) => unknown}} listeners
   */
  constructor(map, listeners) {
    this.map = map;
    this.listeners = listeners;
    /** @type {Camera} */
    this.camera = { x: 0, y: 0, scale: 1 };
    /** @type {Camera | null} The one to begin with, in place of a view of the whole. */
    this.firstCamera = null;
    this.fitted = 1;
    /** @type {MapNode | null} The page whose neighbourhood this is. Its links stand out. */
    this.subject = null;
    /** @type {{text: string, color: string | null}} */
    this.wanted = { text: '', color: null };
    /** @type {MapNode | null} */
    this.pointed = null;
    /** @type {MapNode[] | null} */
    this.matches = null;
    /** @type {Map<number, {x: number, y: number}>} */
    this.pointers = new Map();
    /** @type {Camera | null} The one that the frame on screen was painted with, while that frame is still true. */
    this.painted = null;
    /** @type {Slide | null} */
    this.slide = null;
    this.dragged = this.frame = this.rest = 0;
    this.element = h('canvas', {
      tabindex: 0, role: 'application',
      'aria-label': 'Map of the site. Arrow keys pan, plus and minus zoom, N goes to the next page and Enter opens it.',
      pointerdown: (event) => this.press(event), pointermove: (event) => this.move(event),
      pointerup: (event) => this.release(event), pointercancel: (event) => this.pointers.delete(event.pointerId),
      pointerleave: () => this.point(null),
      keydown: (event) => this.key(event),
      wheel: (event) => {
        event.preventDefault();
        this.zoom(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
      },
    });
    new ResizeObserver(() => this.element.isConnected && this.resized()).observe(this.element);
  }

  resized() {
    this.fit();
    this.camera = this.firstCamera ?? this.camera;
    this.firstCamera = null;
  }

  fit() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (Math.min(width, height) <= 2 * MARGIN) return;
    const outer = this.map.rings.at(-1) ?? 0;
    const box = { left: -outer, right: outer, top: -outer, bottom: outer };
    for (const { x, y, radius } of this.map.nodes) {
      Object.assign(box, {
        left: Math.min(box.left, x - radius), right: Math.max(box.right, x + radius),
        top: Math.min(box.top, y - radius), bottom: Math.max(box.bottom, y + radius),
      });
    }
    const largest = this.map.nodes[0]?.radius ?? 1;
    this.fitted = Math.min((width - 2 * MARGIN) / (box.right - box.left), (height - 2 * MARGIN) / (box.bottom - box.top), 60 / largest);
    this.centre((box.left + box.right) / 2, (box.top + box.bottom) / 2, this.fitted);
  }

  /** @param {number} x @param {number} y @param {number} scale */
  centre(x, y, scale) {
    this.camera = { x: this.element.clientWidth / 2 - x * scale, y: this.element.clientHeight / 2 - y * scale, scale };
    this.draw();
  }

  /** Zooms around a point of the screen. @param {number} factor */
  zoom(factor, x = this.element.clientWidth / 2, y = this.element.clientHeight / 2) {
    const { camera } = this;
    const by = Math.min(Math.max(camera.scale * factor, this.fitted / 2), this.fitted * 200) / camera.scale;
    this.camera = { x: x - (x - camera.x) * by, y: y - (y - camera.y) * by, scale: camera.scale * by };
    this.drawMoved();
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.camera = { ...this.camera, x: this.camera.x + dx, y: this.camera.y + dy };
    this.drawMoved();
  }

  /** Dims all but the nodes that have the wanted text and colour, and counts those. @param {Partial<MapCanvas['wanted']>} change */
  highlight(change) {
    const { text, color } = Object.assign(this.wanted, change);
    const hasText = pageMatcher(text);
    /** @param {MapNode} node */
    const isWanted = (node) => (!color || node.color === color) && (hasText(node.url ?? node.section ?? '', node.title) || hasText(node.label));
    this.matches = text || color ? this.map.nodes.filter(isWanted) : null;
    this.pointed = null;
    this.draw(true);
    return this.matches?.length ?? 0;
  }

  /** Goes to the next match, or without a search to the next smaller node. */
  next() {
    const nodes = this.matches ?? this.map.nodes;
    const node = nodes[(nodes.findIndex((other) => other === this.pointed) + 1) % nodes.length];
    if (!node) return;
    this.point(node);
    this.centre(node.x, node.y, Math.max(this.camera.scale, 7 / node.radius));
  }

  /** @param {MapNode | null} node */
  point(node) {
    if (node === this.pointed) return;
    this.pointed = node;
    this.element.style.cursor = node ? 'pointer' : '';
    this.listeners.point(node);
    this.draw(true);
  }

  /** @param {PointerEvent} event */
  nodeAt({ offsetX, offsetY }) {
    const { x, y, scale } = this.camera;
    let [nearest, least] = [/** @type {MapNode | null} */ (null), CLICK_SLOP];
    for (const node of this.map.nodes) {
      const gap = Math.max(Math.hypot(node.x * scale + x - offsetX, node.y * scale + y - offsetY) - node.radius * scale, 0);
      if (gap <= least) [nearest, least] = [node, gap];
    }
    return nearest;
  }

  /** @param {PointerEvent} event */
  press(event) {
    this.element.setPointerCapture(event.pointerId);
    if (!this.pointers.size) this.dragged = 0;
    this.pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [from, to] = [this.pointers.get(event.pointerId), { x: event.offsetX, y: event.offsetY }];
    if (!from) {
      this.point(this.nodeAt(event));
      return;
    }
    const other = [...this.pointers.values()].find((pointer) => pointer !== from);
    this.pointers.set(event.pointerId, to);
    this.dragged += Math.hypot(to.x - from.x, to.y - from.y);
    if (!other) this.pan(to.x - from.x, to.y - from.y);
    else this.zoom(Math.hypot(to.x - other.x, to.y - other.y) / (Math.hypot(from.x - other.x, from.y - other.y) || 1), other.x, other.y);
  }

  /** @param {PointerEvent} event */
  release(event) {
    const node = this.pointers.delete(event.pointerId) && this.dragged < CLICK_SLOP && this.nodeAt(event);
    if (node) this.listeners.choose(node);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    /** @type {Record<string, () => unknown>} */
    const keys = {
      ArrowLeft: () => this.pan(KEY_STEP, 0), ArrowRight: () => this.pan(-KEY_STEP, 0),
      ArrowUp: () => this.pan(0, KEY_STEP), ArrowDown: () => this.pan(0, -KEY_STEP),
      '+': () => this.zoom(1.5), '=': () => this.zoom(1.5), '-': () => this.zoom(1 / 1.5), 0: () => this.fit(),
      n: () => this.next(), Enter: () => this.pointed && this.listeners.choose(this.pointed),
    };
    keys.N = keys.n;
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  }

  /** Draws anew at the next frame: in haste while more may follow, and in full once the map rests. */
  draw(hasty = false) {
    this.painted = this.slide = null;
    this.schedule(() => this.repaint(hasty), hasty);
  }

  /** Draws after a change of the camera alone. */
  drawMoved() {
    const large = this.map.nodes.length + this.map.edges.length / 2 > LARGE;
    this.schedule(() => {
      if (large && this.painted) this.slide ??= new Slide(this.element, this.painted);
      if (!this.slide?.show(this.camera)) this.repaint(true);
    }, true);
  }

  /** @param {boolean} hasty */
  repaint(hasty) {
    if (!this.element.clientWidth) return;
    paint(new CanvasPen(this.element, this.look()), this, hasty);
    [this.painted, this.slide] = [this.camera, null];
  }

  /** Draws what is on the screen, for a file. */
  shoot() {
    const pen = new SvgPen(this.element.clientWidth, this.element.clientHeight, this.look());
    paint(pen, this, false);
    return pen;
  }

  look() {
    return lookOf(this.element.parentElement ?? this.element);
  }

  /** @param {() => void} frame @param {boolean} hasty */
  schedule(frame, hasty) {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.rest);
    this.frame = requestAnimationFrame(() => {
      frame();
      if (hasty) this.rest = setTimeout(() => this.draw(), REST);
    });
  }
}
