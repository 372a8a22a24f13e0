// The pictures of a crawl, and their settings.

import { MapCanvas } from '../canvas.js';
import { save } from '../csv.js';
import { fill, h } from '../dom.js';
import { count } from '../format.js';
import { action, control, input } from '../forms.js';
import { heading, slot } from '../parts.js';

/** @import { Row } from '../api.js' */
/** @import { Setting } from '../forms.js' */
/** @import { View } from '../view.js' */

/** @type {Record<string, Setting>} */
const SETTINGS = {
  color: { name: 'color', label: 'Colour by', options: [['', 'Depth'], ['SECTION', 'Section'], ['STATUS', 'Status']] },
  size: { name: 'size', label: 'Size by', options: [['', 'Rank'], ['ACTIVE_SUM', 'Active sum'], ['PAGE_COUNT', 'Pages']] },
  power: { name: 'power', label: 'Steps', options: [['', '1'], ['2', '2'], ['3', '3'], ['4', '4'], ['6', '6']] },
  menus: { name: 'menus', label: 'Show menu links', type: 'tick' },
};

/** @type {Record<string, {label: string, lead: string, settings: string[]}>} */
const KINDS = {
  '': { label: 'Map', lead: 'Pages that link to each other lie close together. Size is rank.', settings: ['color', 'menus'] },
  TREE: { label: 'Click tree', lead: 'Each ring is one click further from the start. Orphans lie outside.', settings: ['color'] },
  SUNBURST: { label: 'Folders', lead: 'The site folder by folder, from the centre outward.', settings: ['color', 'size'] },
  MATRIX: { label: 'Link matrix', lead: 'Routes from each page (rows) to each other (columns).', settings: ['power', 'menus'] },
};

function isDark() {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
}

/** @param {View} view @returns {string[]} */
function expanded(view) {
  return view.get('open').split('\n').filter(Boolean);
}

/** @param {View} view @param {boolean} dark @returns {Record<string, [string, unknown]>} */
function variables(view, dark) {
  return {
    kind: ['PictureKind!', view.get('kind') || 'MAP'],
    options: ['PictureOptions', {
      colorBy: view.get('color') || 'DEPTH', sizeBy: view.get('size') || 'RANK', power: Number(view.get('power') || 1),
      hideTemplate: !view.get('menus'), around: view.get('around') || null, expand: expanded(view), dark,
    }],
  };
}

/** @param {View} view @param {boolean} dark @returns {Promise<string>} */
async function svgOf(view, dark) {
  return (await view.ask('picture(kind: $kind, options: $options)', variables(view, dark))).picture;
}

/** @param {View} view */
export function map(view) {
  const [lead, settings] = [h('span'), h('div', 'row controls')];
  const kind = () => KINDS[view.get('kind')] ?? KINDS[''];
  /** @type {ReturnType<typeof slot>} */
  const stage = slot(async () => (['SUNBURST', 'MATRIX'].includes(view.get('kind'))
    ? h('div', 'card', h('img', { class: 'picture', alt: kind().lead, src: `data:image/svg+xml,${encodeURIComponent(await svgOf(view, isDark()))}` }))
    : interactiveMap(view, () => stage.refresh())));
  const describe = () => {
    fill(lead, view.get('around') ? ['The neighbourhood of ', view.link(view.get('around')), '.'] : kind().lead);
    return fill(settings, kind().settings.map((name) => control(view, SETTINGS[name], stage.refresh)));
  };
  const kinds = control(view, { name: 'kind', label: 'Picture', options: Object.entries(KINDS).map(([key, { label }]) => [key, label]) },
    () => describe() && stage.refresh());
  return [
    heading('Map', lead, view.get('around') && h('a', { class: 'button', href: view.href('map') }, 'Whole site'),
      action('Download SVG', async () => save('sitegraph.svg', 'image/svg+xml', await svgOf(view, false)))),
    h('div', 'row controls', kinds, describe()), stage,
  ];
}

/** @param {View} view @param {() => void} refresh */
async function interactiveMap(view, refresh) {
  const { map: drawn } = await view.ask(`map(kind: $kind, options: $options) {
    nodes { url section label pageCount x y radius color } edges rings legend { label color } notes
  }`, variables(view, isDark()));
  /** @param {string[]} sections */
  const open = (sections) => {
    view.set('open', sections.join('\n'));
    refresh();
  };
  const tip = h('div', { class: 'tip card small break', role: 'status' });
  const canvas = new MapCanvas(drawn, {
    point: (node) => fill(tip, node && (node.url ? view.short(node.url) : `${node.label}: ${count(node.pageCount, 'page')}. Click to open.`)),
    choose: (node) => (node.url ? location.assign(view.href('page', { url: node.url })) : open([...expanded(view), node.section])),
  });
  const closed = drawn.nodes.some((/** @type {Row} */ node) => node.section);
  return [
    h('div', 'card map', canvas.element, tip, h('div', 'zoom row',
      h('button', { 'aria-label': 'Zoom in', click: () => canvas.zoom(1.5) }, '+'),
      h('button', { 'aria-label': 'Zoom out', click: () => canvas.zoom(1 / 1.5) }, '−'),
      h('button', { click: () => canvas.fit() }, 'Fit'))),
    h('div', 'row apart controls', finder(canvas, tip), h('div', 'row',
      closed && h('button', { click: () => open(['*']) }, 'Open all sections'),
      expanded(view).length > 0 && h('button', { click: () => open([]) }, 'Close sections'))),
    legend(drawn.legend), h('p', 'muted small', drawn.notes.join(' ')),
  ];
}

/** @param {MapCanvas} canvas @param {HTMLElement} tip */
function finder(canvas, tip) {
  return input('Find on the map (Enter goes to the next match)', {
    type: 'search', placeholder: 'Part of a URL or name',
    input: ({ target: { value } }) => {
      const found = canvas.search(value);
      fill(tip, value ? count(found, 'result') : null);
    },
    keydown: (event) => event.key === 'Enter' && canvas.next(),
  });
}

/** @param {Row[]} entries */
function legend(entries) {
  return h('ul', { class: 'row plain small', 'aria-label': 'Legend' }, entries.map(({ label, color }) => {
    const swatch = h('span', 'swatch');
    swatch.style.background = color;
    return h('li', {}, swatch, label);
  }));
}
