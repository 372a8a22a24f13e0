// Saves a picture as it is on the screen, with its legend and notes below it.

import { h } from './dom.js';
import { SvgPen, arrow, svg, textWidth } from './pens.js';

/** @import { Look } from './pens.js' */

/** @typedef {{label: string, color: string}} Entry */
/** @typedef {{legend: Entry[], planned?: Entry[], notes: string[]}} Key The planned entries are arrows. */
/** @typedef {{plot: SvgPen, key: Key}} Shot */

const PADDING = 12;
const LINE_HEIGHT = 20;
const SWATCH_WIDTH = 20;
const PNG_SCALE = 2; // pixels for each of the screen's, so that the picture is sharp on a slide

/** @param {Shot} shot @param {string} name The file's, which ends in .png or .svg. */
export async function saveShot(shot, name) {
  const whole = withKey(shot);
  const text = new XMLSerializer().serializeToString(whole.element);
  saveFile(name.endsWith('.png') ? await rasterise(text, whole) : new Blob([text], { type: 'image/svg+xml' }), name);
}

/** @param {Blob} content @param {string} name */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text An SVG document. @param {{width: number, height: number}} size @returns {Promise<Blob>} */
async function rasterise(text, { width, height }) {
  const image = h('img', { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * width, PNG_SCALE * height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {Shot} shot */
function withKey({ plot, key: { legend, planned = [], notes } }) {
  const { width, look } = plot;
  const entryRows = wrap([...legend, ...planned], (entry) => SWATCH_WIDTH + textWidth(entry.label, look) + PADDING, width);
  const noteRows = notes.flatMap((note) => wrapText(note, look, width));
  const pen = new SvgPen(width, plot.height + LINE_HEIGHT * (entryRows.length + noteRows.length) + 2 * PADDING, look);
  pen.element.append(svg('rect', { width, height: pen.height, fill: look.paper }), plot.element);
  let y = plot.height + PADDING + LINE_HEIGHT / 2;
  for (const row of entryRows) {
    for (const { item, x } of row) {
      if (planned.includes(item)) pen.lines(arrow({ x, y }, { x: x + 15, y }), { color: item.color, width: 1.6 });
      else pen.disc({ x: x + 9, y }, 5, { color: item.color });
      pen.text(item.label, { x: x + SWATCH_WIDTH, y });
    }
    y += LINE_HEIGHT;
  }
  for (const row of noteRows) {
    pen.text(row, { x: PADDING, y }, { 'fill-opacity': 0.7 });
    y += LINE_HEIGHT;
  }
  return pen;
}

/** @param {string} text @param {Look} look @param {number} width */
function wrapText(text, look, width) {
  const rows = wrap(text.split(' ').filter(Boolean), (word) => textWidth(`${word} `, look), width);
  return rows.map((row) => row.map(({ item }) => item).join(' '));
}

/**
 * Places items from left to right, in as many rows as they need.
 * @template T @param {T[]} items @param {(item: T) => number} widthOf @param {number} width
 */
function wrap(items, widthOf, width) {
  /** @type {{item: T, x: number}[][]} */
  const rows = [];
  let x = Infinity;
  for (const item of items) {
    if (x + widthOf(item) > width - PADDING) {
      rows.push([]);
      x = PADDING;
    }
    rows[rows.length - 1].push({ item, x });
    x += widthOf(item);
  }
  return rows;
}
