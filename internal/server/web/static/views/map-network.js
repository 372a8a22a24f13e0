// The map and the click tree, with their tools.

import { MapCanvas } from '../canvas.js';
import { fill, h } from '../dom.js';
import { count } from '../format.js';
import { empty } from '../parts.js';
import * as Q from '../queries.js';
import { pictureKey } from './map-key.js';

/** @import { MapNode } from '../canvas.js' */
/** @import { View } from '../view.js' */
/** @import { Drawn, Request } from './map.js' */

/** @type {WeakMap<View, {layout: string, canvas: MapCanvas}>} The last map of each view. */
const lastMaps = new WeakMap();

/** Other colours and planned links move no node, so the new map keeps the zoom. @param {View} view @param {Request} request @param {MapCanvas} canvas */
function keepZoom(view, { kind, options: { hideTemplate, expand } }, canvas) {
  const layout = JSON.stringify([kind, hideTemplate, expand]);
  const last = lastMaps.get(view);
  if (last?.layout === layout) canvas.firstCamera = last.canvas.firstCamera ?? last.canvas.camera;
  lastMaps.set(view, { layout, canvas });
}

/** @param {View} view @param {Request} request @param {() => Promise<unknown>} refresh @returns {Promise<Drawn>} */
export async function networkCard(view, request, refresh) {
  const { map: drawn } = await view.ask(Q.SiteMap, request);
  if (!drawn.nodes.length) {
    return { content: h('div', 'card', empty('There is nothing to draw', view.segment ? 'The segment has no page.' : 'This crawl has no page yet.')) };
  }
  const expanded = [request.options.expand ?? []].flat();
  /** @param {string[]} sections @param {string} focus The element that a keyboard goes on from. */
  const open = async (sections, focus = 'canvas') => {
    view.set('open', sections.join('\n'));
    await refresh();
    /** @type {HTMLElement | null} */ (document.querySelector(`.map ${focus}`))?.focus({ preventScroll: true });
  };
  const tip = h('div', { class: 'tip card small break', role: 'status' });
  const canvas = new MapCanvas(drawn, {
    point: (node) => fill(tip, node && describe(view, node)),
    choose: (node) => (node.url ? location.assign(view.href('page', { url: node.url })) : open([...expanded, String(node.section)])),
  });
  canvas.subject = drawn.nodes.find(({ url }) => url && [url, view.short(url)].includes(view.get('around'))) ?? null;
  keepZoom(view, request, canvas);
  const closed = drawn.nodes.some((node) => node.section);
  const tools = h('div', 'tools row apart', finder(view, canvas, tip, closed && (() => open(['*'], 'input'))), h('div', 'row',
    closed && h('button', { click: () => open(['*']) }, 'Open all sections'),
    expanded.length > 0 && h('button', { click: () => open([]) }, 'Close sections'),
    h('button', { 'aria-label': 'Zoom in', click: () => canvas.zoom(1.5) }, '+'),
    h('button', { 'aria-label': 'Zoom out', click: () => canvas.zoom(1 / 1.5) }, '−'),
    h('button', { click: () => canvas.fit() }, 'Fit')));
  return {
    content: h('div', 'card map', tools, h('div', 'stage', canvas.element, tip), pictureKey(drawn, (color) => canvas.highlight({ color }))),
    shoot: () => ({ plot: canvas.shoot(), key: drawn }),
  };
}

/** @param {View} view @param {MapNode} node */
function describe(view, { url, title, label, pageCount }) {
  if (!url) return `${label}: ${count(pageCount, 'page')}. Click to open.`;
  return [view.link(url).textContent, title && h('div', 'muted', title)];
}

/** @param {View} view @param {MapCanvas} canvas @param {HTMLElement} tip @param {(() => unknown) | false} openAll */
function finder(view, canvas, tip, openAll) {
  const search = () => {
    const found = canvas.highlight({ text: view.get('q').trim() });
    const hint = openAll ? ' so far. Enter looks inside the sections too.' : found ? '. Enter goes to the next.' : '';
    fill(tip, view.get('q') ? count(found, 'result') + hint : null);
  };
  search();
  return h('input', {
    type: 'search', 'aria-label': 'Find on the map', placeholder: 'Find on the map', value: view.get('q'), spellcheck: 'false',
    focus: (event) => event.target.setSelectionRange(event.target.value.length, event.target.value.length),
    input: (event) => {
      view.set('q', event.target.value);
      search();
    },
    keydown: (event) => event.key === 'Enter' && (openAll && view.get('q') ? openAll() : canvas.next()),
  });
}
