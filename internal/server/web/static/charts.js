// Bars and trend lines. Each shows its numbers as text too.

import { h } from './dom.js';

/** @typedef {{label: string, value: number, text: string, href?: string, tone?: string}} Bar */

/** @param {Bar[]} list */
export function bars(list) {
  const most = Math.max(...list.map((bar) => bar.value));
  return h('div', 'bars', list.flatMap(({ label, value, text, href, tone = '' }) => {
    const bar = h('div', `bar ${tone}`);
    bar.style.width = `${(100 * value) / most}%`;
    return [h(href ? 'a' : 'span', { href }, label), bar, h('span', 'number', text)];
  }));
}

/** @param {string} tag @param {Record<string, string>} attributes */
export function svg(tag, attributes) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** A line from a base of 0. @param {string} label @param {number[]} values Oldest first. */
export function sparkline(label, values) {
  const most = Math.max(...values, 1);
  const points = values.map((value, i) => `${(100 * i) / (values.length - 1)},${100 - (100 * value) / most}`);
  const chart = svg('svg', {
    class: 'spark', viewBox: '0 0 100 100', preserveAspectRatio: 'none', role: 'img', 'aria-label': `${label}: ${values.join(', ')}`,
  });
  const line = { 'vector-effect': 'non-scaling-stroke' };
  chart.append(svg('path', { ...line, d: `M${points.join('L')}` }),
    svg('path', { ...line, 'stroke-width': '6', d: points.map((point) => `M${point}h0`).join('') }));
  return chart;
}
