// The pictures of a crawl, their settings, and the ways to save them.

import { fill, h } from '../dom.js';
import { action, control, tick } from '../forms.js';
import { heading, slot } from '../parts.js';
import { saveFile, saveShot } from '../picture-file.js';
import { diagramCards } from './map-diagram.js';
import { networkCard } from './map-network.js';
import { hasSegments, noSegments } from './sections.js';
import { MAX_POWER } from './sums.js';

/** @import { PictureKind, PictureOptions } from '../../types.js' */
/** @import { Child } from '../dom.js' */
/** @import { Setting } from '../forms.js' */
/** @import { Shot } from '../picture-file.js' */
/** @import { View } from '../view.js' */

/** @typedef {{kind: PictureKind, options: PictureOptions}} Request */
/** @typedef {{content: Child, shoot?: () => Shot}} Drawn It has no `shoot` if there is no picture. */

const PLAN_DEPTHS = ['2', '3', '4', '5'];

/** @type {Record<string, Setting>} */
const SETTINGS = {
  color: {
    name: 'color', label: 'Colour by',
    options: [['', 'Depth'], ['SECTION', 'Section'], ['TYPE', 'Page type'], ['SEGMENT', 'Segment'], ['STATUS', 'Status']],
  },
  size: { name: 'size', label: 'Size by', options: [['', 'Rank'], ['ACTIVE_SUM', 'Active sum'], ['PAGE_COUNT', 'Pages']] },
  power: { name: 'power', label: 'Steps', type: 'number', min: 1, max: MAX_POWER, placeholder: '1' },
  plan: {
    name: 'plan', label: 'Show the plan',
    options: [['', 'No'], ...PLAN_DEPTHS.map((depth) => /** @type {[string, string]} */ ([depth, `For ${depth} clicks`]))],
  },
  tasks: { name: 'tasks', label: 'Show open tasks', type: 'tick' },
};

/** @type {Record<string, {label: string, lead: string, settings: string[]}>} */
const KINDS = {
  '': { label: 'Map', lead: 'Pages that link to each other lie close together. Size is rank.', settings: ['color', 'plan', 'tasks', 'menus'] },
  TREE: {
    label: 'Click tree', lead: 'Each ring is one click further from the start. Pages that no click reaches lie outside.',
    settings: ['color', 'plan', 'tasks'],
  },
  SUNBURST: { label: 'Folders', lead: 'The site folder by folder, from the centre outward.', settings: ['color', 'size'] },
  MATRIX: { label: 'Link matrix', lead: 'Routes from each page (rows) to each other (columns).', settings: ['power', 'menus'] },
};

/** @param {View} view */
function kindOf(view) {
  return KINDS[view.get('kind')] ?? KINDS[''];
}

function isDark() {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
}

/** A neighbourhood shows them unless told otherwise, since they may be all the links that its page has. @param {View} view */
function showsMenus(view) {
  return view.get('menus') ? view.get('menus') !== '0' : Boolean(view.get('around'));
}

/** @param {View} view @param {boolean} dark @returns {Request} */
function request(view, dark) {
  const applied = (/** @type {string} */ name) => (kindOf(view).settings.includes(name) ? view.choice(name) : '');
  const options = {
    colorBy: applied('color') || 'DEPTH', sizeBy: applied('size') || 'RANK', power: Number(applied('power') || 1),
    showTasks: Boolean(applied('tasks')), showPlan: applied('plan') ? Number(applied('plan')) : null,
    hideTemplate: !showsMenus(view), around: view.get('around') || null, expand: view.get('open').split('\n').filter(Boolean), dark,
  };
  return { kind: view.choice('kind') || 'MAP', options };
}

/** @param {View} view */
export function map(view) {
  const [lead, settings] = [h('span'), h('div', 'row controls')];
  /** @type {Promise<Drawn>} */
  let drawn;
  /** @type {ReturnType<typeof slot>} */
  const stage = slot(async () => (await (drawn = draw(view, () => stage.refresh()))).content);
  const changed = () => {
    view.set('part', ''); // In another picture, that number is another part.
    stage.refresh();
  };
  const describe = () => {
    fill(lead, view.get('around') ? ['The neighbourhood of ', view.link(view.get('around')), '.'] : kindOf(view).lead);
    return fill(settings, kindOf(view).settings.map((name) => (name === 'menus' ? menuTick(view, changed) : control(view, SETTINGS[name], changed))));
  };
  const kinds = control(view, { name: 'kind', label: 'Picture', options: Object.entries(KINDS).map(([key, { label }]) => [key, label]) },
    () => describe() && changed());
  /** @param {string} format */
  const saveButton = (format) => action(`Download ${format}`, async () => {
    const { shoot } = await drawn;
    if (!shoot) throw new Error('There is no picture to save.');
    await saveShot(shoot(), fileName(view, format));
  });
  return [
    heading('Map', lead, view.get('around') && h('a', { class: 'button', href: view.href('map') }, 'Whole site'), saveButton('PNG'), saveButton('SVG')),
    h('div', 'row controls', kinds, describe()),
    stage,
    h('div', 'row small', h('span', 'muted', 'PNG and SVG save what is on the screen.'),
      action('Download the whole picture for print', () => savePrint(view), { tone: 'link' })),
  ];
}

/** @param {View} view @param {() => unknown} changed */
function menuTick(view, changed) {
  return tick('Show menu links', {
    checked: showsMenus(view),
    change: (event) => {
      view.set('menus', event.target.checked ? '1' : '0');
      changed();
    },
  });
}

/** @param {View} view @param {() => Promise<unknown>} refresh @returns {Promise<Drawn>} */
async function draw(view, refresh) {
  const wanted = request(view, isDark());
  if (wanted.options.colorBy === 'SEGMENT' && !await hasSegments(view)) return { content: noSegments(view) };
  return ['SUNBURST', 'MATRIX'].includes(wanted.kind) ? diagramCards(view, wanted) : networkCard(view, wanted, refresh);
}

/** @param {View} view @param {string} format */
function fileName(view, format) {
  return `${view.get('kind') || 'map'}.${format}`.toLowerCase();
}

/** Saves the server's own drawing: all of the picture, with a title, on white. @param {View} view */
async function savePrint(view) {
  const { kind, options } = request(view, false);
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries({ kind, ...options, ...view.scope })) {
    for (const value of [values ?? []].flat()) query.append(name, String(value));
  }
  const name = fileName(view, 'svg');
  const response = await fetch(`/export/${view.crawl.id}/${name}?${query}`);
  if (!response.ok) throw new Error(await response.text());
  saveFile(await response.blob(), name);
}
