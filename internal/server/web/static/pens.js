// Two ways to draw the same shapes: on a canvas for the screen, and as SVG for a file.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{color: string, alpha?: number, width?: number}} Style The width is that of a stroke. */
/** @typedef {{ink: string, paper: string, font: string}} Look */
/** @typedef {CanvasPen | SvgPen} Pen */

const TEXT_SIZE = 12;
const HALO_WIDTH = 3;
const TINY_RADIUS = 1.6; // a smaller dot is drawn as a square, which is faster and looks the same

/** The colours and the typeface that an element has in the present theme. @param {Element} element @returns {Look} */
export function lookOf(element) {
  const { color, backgroundColor, fontFamily } = getComputedStyle(element);
  return { ink: color, paper: backgroundColor, font: fontFamily };
}

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));

/** @param {string} text @param {Look} look */
export function textWidth(text, look) {
  ruler.font = `${TEXT_SIZE}px ${look.font}`;
  return ruler.measureText(text).width;
}

/**
 * Makes an SVG element. Like h, it only ever adds text as text.
 * @param {string} tag @param {Record<string, string | number | undefined>} attributes @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) element.setAttribute(name, String(typeof value === 'number' ? Number(value.toFixed(3)) : value));
  }
  element.append(...children);
  return element;
}

export class CanvasPen {
  /** Clears the canvas. @param {HTMLCanvasElement} canvas @param {Look} look */
  constructor(canvas, look) {
    this.look = look;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    [canvas.width, canvas.height] = [this.width * devicePixelRatio, this.height * devicePixelRatio];
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    this.context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.context, { font: `${TEXT_SIZE}px ${look.font}`, textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });
  }

  /** @param {Point[][]} lines Each has two ends. @param {Style} style */
  lines(lines, { color, alpha = 1, width = 1 }) {
    const context = Object.assign(this.context, { strokeStyle: color, globalAlpha: alpha, lineWidth: width });
    for (const [from, to] of lines) {
      context.beginPath(); // one path of thousands of crossing lines is far slower
      context.moveTo(from.x, from.y);
      context.lineTo(to.x, to.y);
      context.stroke();
    }
  }

  /** @param {Point} centre @param {number} radius @param {Style} style */
  disc({ x, y }, radius, { color, alpha = 1 }) {
    const { context } = this;
    context.fillStyle = color;
    context.globalAlpha = alpha;
    if (radius < TINY_RADIUS) {
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      return;
    }
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }

  /** @param {Point} centre @param {number} radius @param {Style} style */
  ring({ x, y }, radius, { color, alpha = 1, width = 1 }) {
    const context = Object.assign(this.context, { strokeStyle: color, globalAlpha: alpha, lineWidth: width });
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.stroke();
  }

  /** Writes a text with a halo, so that it can be read over lines. @param {string} text @param {Point} centre */
  label(text, { x, y }) {
    const context = Object.assign(this.context, { fillStyle: this.look.ink, strokeStyle: this.look.paper, globalAlpha: 1, lineWidth: HALO_WIDTH });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}

export class SvgPen {
  /** @param {number} width @param {number} height @param {Look} look */
  constructor(width, height, look) {
    this.look = look;
    this.width = width;
    this.height = height;
    this.element = svg('svg', { width, height, viewBox: `0 0 ${width} ${height}`, 'font-family': look.font, 'font-size': TEXT_SIZE });
  }

  /** @param {Point[][]} lines Each has two ends. @param {Style} style */
  lines(lines, { color, alpha, width }) {
    const group = svg('g', { stroke: color, 'stroke-opacity': alpha, 'stroke-width': width });
    for (const [from, to] of lines) group.append(svg('line', { x1: from.x, y1: from.y, x2: to.x, y2: to.y }));
    this.element.append(group);
  }

  /** @param {Point} centre @param {number} radius @param {Style} style */
  disc({ x, y }, radius, { color, alpha }) {
    this.element.append(svg('circle', { cx: x, cy: y, r: radius, fill: color, 'fill-opacity': alpha }));
  }

  /** @param {Point} centre @param {number} radius @param {Style} style */
  ring({ x, y }, radius, { color, alpha, width }) {
    this.element.append(svg('circle', { cx: x, cy: y, r: radius, fill: 'none', stroke: color, 'stroke-opacity': alpha, 'stroke-width': width }));
  }

  /** Writes a text with a halo, so that it can be read over lines. @param {string} text @param {Point} centre */
  label(text, centre) {
    const halo = { stroke: this.look.paper, 'stroke-width': HALO_WIDTH, 'stroke-linejoin': 'round', 'paint-order': 'stroke' };
    this.text(text, centre, { 'text-anchor': 'middle', ...halo });
  }

  /** @param {string} text @param {Point} start Halfway up its small letters. @param {Record<string, string | number>} [attributes] */
  text(text, { x, y }, attributes) {
    this.element.append(svg('text', { x, y: y + 0.35 * TEXT_SIZE, fill: this.look.ink, ...attributes }, text));
  }
}

/** The three lines of an arrow. @param {Point} from @param {Point} to @returns {Point[][]} */
export function arrow(from, to) {
  const [headLength, headAngle] = [7, 0.45];
  const back = Math.atan2(from.y - to.y, from.x - to.x);
  /** @param {number} angle */
  const barb = (angle) => [to, { x: to.x + headLength * Math.cos(angle), y: to.y + headLength * Math.sin(angle) }];
  return [[from, to], barb(back + headAngle), barb(back - headAngle)];
}
