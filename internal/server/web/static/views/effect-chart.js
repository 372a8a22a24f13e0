// The clicks of the linked pages beside those of similar pages, day by day.

import { svg } from '../charts.js';
import { h } from '../dom.js';

/** @import { MeasuredGroup } from '../../types.js' */

/** @typedef {MeasuredGroup['curve']} Curve */

/** Labels are HTML and only the lines are SVG, so the chart can take any width without scaling its text. @param {Curve} curve @param {string} name */
export function effectChart(curve, name) {
  const [first, last] = [curve[0].day, curve[curve.length - 1].day];
  const values = curve.flatMap((point) => [point.treated, point.controls]);
  const ticks = ticksAround(Math.min(...values), Math.max(...values));
  const x = (/** @type {number} */ day) => (100 * (day - first)) / (last - first);
  const y = (/** @type {number} */ value) => 100 - (100 * (value - ticks[0])) / (ticks[ticks.length - 1] - ticks[0]);
  /** @param {string} tone @param {string} d */
  const path = (tone, d) => svg('path', { class: tone, d, 'vector-effect': 'non-scaling-stroke' });
  /** A day without figures leaves a gap. @param {'treated' | 'controls'} series */
  const line = (series) => path(series, curve
    .map((point, i) => `${curve[i - 1]?.day === point.day - 1 ? 'L' : 'M'}${x(point.day)},${y(point[series])}h0`).join(''));

  const lines = svg('svg', { viewBox: '0 0 100 100', preserveAspectRatio: 'none' });
  lines.append(path('after', `M${x(0)},0H100V100H${x(0)}z`), path('rule', ticks.map((tick) => `M0,${y(tick)}H100`).join('')),
    line('controls'), line('treated'));
  const description = `Daily clicks of ${name.toLowerCase()} and of similar pages, from ${-first} days before the links to ${last} days after`;
  const plot = h('div', { class: 'plot', role: 'img', 'aria-label': description }, lines,
    ticks.map((tick) => label('level', `${Math.round(100 * tick)}%`, 'top', y(tick))),
    label('start', 'Links added', 'left', x(0)));
  return h('figure', 'curves',
    h('div', 'row small', h('span', 'treated', name), h('span', 'controls', 'Similar pages without new links')),
    plot,
    h('div', 'row apart muted small days', h('span', {}, `${-first} days before`), h('span', {}, `${last + 1} days after`)),
    h('figcaption', 'muted small', 'Clicks from search each day. 100% is the average in the days just before the links.'));
}

/** @param {string} kind @param {string} text @param {'top' | 'left'} side @param {number} percent */
function label(kind, text, side, percent) {
  const element = h('span', kind, text);
  element.style[side] = `${percent}%`;
  return element;
}

/** Returns a few round values, from at most low to at least high. @param {number} low @param {number} high */
function ticksAround(low, high) {
  const rough = Math.max(high - low, 0.2) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const start = Math.floor(low / step);
  return Array.from({ length: Math.max(2, Math.ceil(high / step) - start + 1) }, (_, i) => (start + i) * step);
}
