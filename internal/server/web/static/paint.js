// Draws one frame of a MapCanvas, with either pen.

import { arrow, textWidth } from './pens.js';

/** @import { MapCanvas, MapNode } from './canvas.js' */
/** @import { Pen } from './pens.js' */

/** @typedef {{node: MapNode, x: number, y: number, radius: number, inSight: boolean}} Spot A node on the screen. */

// Lines cost far more than dots, so a frame draws only so many.
const HASTY_EDGES = 1500;
const FULL_EDGES = 10_000;
const LABELS = 40;
const LABEL_HEIGHT = 16;
const LARGE_RADIUS = 3; // a label may cover a smaller dot

/** @param {Pen} pen @param {MapCanvas} view @param {boolean} hasty */
export function paint(pen, view, hasty) {
  const { camera, map } = view;
  const matches = view.matches && new Set(view.matches);
  const focus = view.pointed ?? (matches ? null : view.subject);
  const spots = map.nodes.map((node) => {
    const [x, y] = [node.x * camera.scale + camera.x, node.y * camera.scale + camera.y];
    const radius = Math.max(node.radius * camera.scale, matches?.has(node) ? LARGE_RADIUS : 1);
    return { node, x, y, radius, inSight: x > -radius && y > -radius && x < pen.width + radius && y < pen.height + radius };
  });
  for (const ring of map.rings) pen.ring(camera, ring * camera.scale, { color: pen.look.ink, alpha: 0.14 });
  const most = hasty ? HASTY_EDGES : FULL_EDGES;
  const near = paintEdges(pen, view, spots, focus, most);
  const lit = view.pointed ? near : matches;
  const visible = spots.filter((spot) => spot.inSight);
  for (const spot of visible) pen.disc(spot, spot.radius, { color: spot.node.color, alpha: !lit || lit.has(spot.node) ? 1 : 0.18 });
  const ends = paintPlanned(pen, view, spots, most);
  const focused = visible.filter((spot) => spot.node === focus);
  for (const spot of focused) pen.ring(spot, spot.radius + 2, { color: pen.look.ink, width: 2 });
  const others = ends.length && !lit ? visible.filter((spot) => spot.radius >= 2 * LARGE_RADIUS) : visible; // More labels would hide the arrows.
  paintLabels(pen, [...focused, ...ends, ...others].filter((spot) => spot.inSight && (!lit || lit.has(spot.node))));
}

/** At most so many of a list's items, evenly spread. @template T @param {T[]} items @param {number} most */
function sample(items, most) {
  const stride = Math.ceil(items.length / most);
  return items.filter((_, i) => i % stride === 0);
}

/**
 * Draws an even sample of the edges in sight, and all of the focused node's. Returns that node and its neighbours.
 * @param {Pen} pen @param {MapCanvas} view @param {Spot[]} spots @param {MapNode | null} focus @param {number} most
 */
function paintEdges(pen, { map: { edges, planned }, matches }, spots, focus, most) {
  /** @type {number[][]} */
  const [inSight, own] = [[], []];
  const near = new Set([focus]);
  for (let i = 0; i < edges.length; i += 2) {
    const [from, to] = [spots[edges[i]], spots[edges[i + 1]]];
    if (from.node === focus || to.node === focus) {
      own.push(i);
      near.add(from.node).add(to.node);
    } else if (from.inSight || to.inSight) inSight.push(i);
  }
  /** @param {number[]} chosen @param {number} alpha */
  const stroke = (chosen, alpha) => pen.lines(sample(chosen, most).map((i) => [spots[edges[i]], spots[edges[i + 1]]]), { color: pen.look.ink, alpha });
  const fade = focus || matches ? 0.35 : planned.length ? 0.6 : 1;
  stroke(inSight, fade * Math.min(0.2, 1.8 / Math.sqrt(Math.min(inSight.length, most) || 1)));
  stroke(own, Math.min(0.5, 3 / Math.sqrt(own.length || 1)));
  return near;
}

/**
 * Draws the planned links as arrows from rim to rim. Returns the spots at their ends, which are the ones to label.
 * @param {Pen} pen @param {MapCanvas} view @param {Spot[]} spots @param {number} most
 */
function paintPlanned(pen, { map }, spots, most) {
  return map.planned.flatMap(({ edges, color }) => {
    const all = Array.from({ length: edges.length / 2 }, (_, i) => [spots[edges[2 * i]], spots[edges[2 * i + 1]]]);
    const drawn = sample(all.filter(([from, to]) => from.inSight || to.inSight), most);
    const width = Math.min(Math.max(16 / Math.sqrt(drawn.length), 0.6), 1.6);
    pen.lines(drawn.flatMap(([from, to]) => arrow(rim(from, to), rim(to, from))), { color, alpha: 0.9, width });
    return drawn.flat();
  });
}

/** The point of a spot's rim that faces another spot. @param {Spot} spot @param {Spot} other */
function rim(spot, other) {
  const angle = Math.atan2(other.y - spot.y, other.x - spot.x);
  return { x: spot.x + spot.radius * Math.cos(angle), y: spot.y + spot.radius * Math.sin(angle) };
}

/** @typedef {{x: number, y: number, halfWidth: number, halfHeight: number}} Box Placed by its centre. */

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  return Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;
}

/** Where a node's label may stand: below it, above it, and to each side. @param {Spot} spot @param {number} width @returns {Box[]} */
function placesAround({ x, y, radius }, width) {
  const [halfWidth, halfHeight] = [width / 2 + 3, LABEL_HEIGHT / 2];
  const [dx, dy] = [radius + halfWidth + 1, radius + halfHeight + 1];
  return [[0, dy], [0, -dy], [dx, 0], [-dx, 0]].map(([right, down]) => ({ x: x + right, y: y + down, halfWidth, halfHeight }));
}

/**
 * Labels the first spots first, and leaves out a label that would touch another, cover a large node or be cut off.
 * @param {Pen} pen @param {Spot[]} spots
 */
function paintLabels(pen, spots) {
  const candidates = [...new Set(spots)].slice(0, 8 * LABELS);
  const taken = candidates.filter(({ radius }) => radius >= LARGE_RADIUS)
    .map(({ x, y, radius }) => ({ x, y, halfWidth: 0.85 * radius, halfHeight: 0.85 * radius }));
  /** @param {Box} box */
  const free = (box) => box.x > box.halfWidth && box.x < pen.width - box.halfWidth && box.y > box.halfHeight && box.y < pen.height - box.halfHeight
    && !taken.some((other) => overlap(box, other));
  const most = taken.length + LABELS;
  for (const spot of candidates) {
    const box = placesAround(spot, textWidth(spot.node.label, pen.look)).find(free);
    if (!box) continue;
    pen.label(spot.node.label, box);
    if (taken.push(box) === most) return;
  }
}
