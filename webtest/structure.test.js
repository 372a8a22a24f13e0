// The views of a site's structure, and its pictures. Their figures are checked against the command line's.

import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { after, before, test } from 'node:test';
import { NARROW, WIDE, assertSound, click, download, launch, newTab, settled, tile, visit } from './browser.js';
import { MARKUP } from './shop.js';
import { Sitegraph } from './sitegraph.js';

const LANGUAGES = ['cs', 'da', 'de', 'es', 'fi', 'fr', 'it', 'nl', 'pl', 'sv'];
const COPIED = Array.from({ length: 80 }, (_, n) => `word${n}`).join(' ');

/** Each page's title, the links in its content, and its text. Only the menu links to /contact.html. */
const PAGES = {
  'index.html': ['Home', ['/teas/', '/blog/', ...LANGUAGES.map((language) => `/${language}/docs/intro.html`)]],
  'contact.html': ['Contact', []],
  'lonely.html': ['Lonely', []],
  'teas/index.html': ['Teas', ['/teas/green.html', '/teas/copy.html', '/teas/čaje.html']],
  'teas/green.html': [MARKUP, ['/teas/gone.html'], COPIED],
  'teas/copy.html': ['A copy', [], COPIED],
  'teas/čaje.html': ['商品', []],
  'blog/index.html': ['Blog', ['/blog/1.html', '/teas/green.html']],
  'blog/1.html': ['Post One', ['/blog/2.html', '/blog/gone.html']],
  'blog/2.html': ['Post Two', ['/blog/3.html']],
  'blog/3.html': ['Post Three', []],
  ...Object.fromEntries(LANGUAGES.map((language) => [`${language}/docs/intro.html`, [`Intro ${language}`, []]])),
};

let browser, sitegraph, page;

async function writeSite(folder) {
  const menu = '<nav><a href="/">Home</a> <a href="/contact.html">Contact</a></nav>';
  for (const [name, [title, links, text = '']] of Object.entries(PAGES)) {
    const content = `<p>${text} ${links.map((path) => `<a href="${path}">${path}</a>`).join(' ')}</p>`;
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), `<meta charset="utf-8"><title>${title.replaceAll('<', '&lt;')}</title>${menu}<main>${content}</main>`);
  }
}

before(async () => {
  [browser, sitegraph] = await Promise.all([launch(), Sitegraph.create()]);
  await writeSite(`${sitegraph.folder}/site`);
  await sitegraph.run(['crawl', 'site']);
  await sitegraph.run(['segments', 'add', 'Teas', 'url contains "/teas/"']);
  await sitegraph.run(['tasks', 'add', '-'], 'from,to\n/blog/1.html,/teas/copy.html\n');
  page = await newTab(browser, await sitegraph.serve(), { ...WIDE, hasTouch: true });
});
after(() => Promise.all([browser?.close(), sitegraph?.close()]));

const open = (path) => visit(page, `crawl/1/${path}`);

/** Clicks a link to another address of the app. */
async function follow(link) {
  await page.evaluate(() => document.querySelector('h1').remove());
  await link.click();
  await settled(page);
}

const listed = async (...args) => JSON.parse(await sitegraph.run([...args, '--format', 'json']));
const cell = (row, label) => page.locator('tbody tr', { hasText: row }).first().locator(`[data-label="${label}"]`);
const column = (label) => page.locator(`td[data-label="${label}"]`).allInnerTexts();
const total = async () => Number(await page.locator('[data-total]').first().getAttribute('data-total'));

/** The view's download is the command's CSV, after the mark that tells a spreadsheet its encoding. */
async function assertDownload(args, { nth = 0, input } = {}) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: 'Download CSV' }).nth(nth).click()]);
  const content = Buffer.concat(await (await file.createReadStream()).toArray());
  assert.equal(String(content), `\uFEFF${await sitegraph.run([...args, '--format', 'csv'], input)}`);
}

/** A figure leads to as many rows as it says. */
async function assertLeadsToItsRows(figure) {
  const said = Number(await figure.innerText());
  await follow(figure.getByRole('link'));
  assert.ok(said > 0);
  assert.equal(await total(), said);
}

test('sums and roles follow the steps, and lead to the ends of the routes', async () => {
  await open('sums');
  await page.getByLabel('Steps').fill('2');
  await page.waitForURL(/power=2/);
  await settled(page);
  const rows = await listed('sums', '--power', '2');
  assert.deepEqual((await column('Active sum')).map(Number), rows.map((row) => row.activeSum));
  assert.equal(await tile(page, 'Fringe'), rows.filter((row) => row.role === 'FRINGE').length);

  await follow(page.getByRole('link', { name: 'Fringe' }));
  await assertDownload(['sums', '--power', '2', '--where', 'role == "FRINGE"']);
  const passive = cell('/teas/green.html', 'Passive sum');
  const said = Number(await passive.innerText());
  await follow(passive.getByRole('link'));
  assert.equal((await column('Routes')).reduce((sum, routes) => sum + Number(routes), 0), said);
  await assertDownload(['routes', '/teas/green.html', '--inward', '--power', '2']);
});

test('each figure of a section leads to what it counts', async () => {
  for (const [row, label] of [['/teas/', 'Live pages'], ['Top level', 'Orphans'], ['/blog/', 'Deep pages'], ['/teas/', 'Links in']]) {
    await open('sections');
    await assertLeadsToItsRows(cell(row, label));
  }
  await assertDownload(['sections', '--to', '/teas/']);
});

test('sections by segment have a matrix, whose cells lead to their links', async () => {
  await open('sections?by=SEGMENT&model=REGIONS');
  await assertDownload(['sections', '--by', 'segment', '--model', 'regions']);
  await assertDownload(['sections', '--by', 'segment', '--model', 'regions', '--matrix', 'links'], { nth: 1 });
  const cells = await listed('sections', '--by', 'segment', '--model', 'regions', '--matrix', 'links');
  assert.deepEqual((await page.locator('.heat td').allInnerTexts()).map(Number), cells.map(({ links }) => links));
  await assertLeadsToItsRows(page.locator('.heat td').nth(1));
});

test('clusters and gateways lead to their pages', async () => {
  await open('clusters');
  await assertDownload(['clusters']);
  await assertLeadsToItsRows(cell('1. ', 'Live pages'));
  await open('gateways?segment=Teas');
  await assertDownload(['gateways', '--segment', 'Teas']);
  await assertLeadsToItsRows(cell('/teas/', 'Pages behind it'));
});

test('leaks are those of the segment, and lead to their links', async () => {
  await open('leaks');
  assert.equal(await total(), 2);
  assert.equal(await tile(page, 'Error pages'), 2);
  await follow(page.getByRole('link', { name: 'Error pages' }));
  await assertDownload(['leaks', '--by', 'page', '--sink', 'error']);
  await open('leaks?segment=Teas');
  assert.equal(await total(), 1);
  await assertLeadsToItsRows(cell('/teas/gone.html', 'Links'));
});

test('a duplicate leads to the effect of its redirect', async () => {
  await open('duplicates');
  await assertDownload(['duplicates']);
  await follow(page.getByRole('link', { name: 'Try a redirect' }));
  await page.getByText('Redirect /teas/copy.html to /teas/green.html').waitFor();
  await assertDownload(['whatif', '-'], { input: 'action,from,to\nredirect,/teas/copy.html,/teas/green.html\n' });
});

test('what-if takes changes in order, refuses a wrong one, and takes one back', async () => {
  const attempt = async (action, ...pages) => {
    await page.getByRole('combobox', { name: 'Change' }).selectOption(action);
    for (const [i, path] of pages.entries()) await page.locator('.page-field input').nth(i).fill(path);
    await click(page, 'button', 'Try this change');
    await page.locator('form button[aria-disabled]').waitFor({ state: 'detached' });
    await settled(page);
  };
  await open('whatif');
  await attempt('Delete a page', '/nowhere');
  assert.match(await page.getByRole('alert').innerText(), /\/nowhere/);
  await attempt('Remove links', '*', '/blog/1.html');
  assert.equal(await tile(page, 'New orphans'), 3);
  await attempt('Delete a page', '/teas/');
  await attempt('Add a link', '/', '/blog/2.html');
  assert.equal(await tile(page, 'New orphans'), 3);
  await assertDownload(['whatif', '-'], { input: 'action,from,to\nremove,*,/blog/1.html\ndelete,/teas/,\nadd,/,/blog/2.html\n' });
  await click(page, 'button', 'Take back change 2');
  await settled(page);
  assert.equal(await tile(page, 'New orphans'), 1);
});

/** Saves the picture as SVG, and returns its circles and texts. */
async function savedPicture() {
  const { content } = await download(page, 'Download SVG');
  return page.evaluate((text) => {
    const file = new DOMParser().parseFromString(text, 'image/svg+xml');
    const all = (selector) => [...file.querySelectorAll(selector)];
    return {
      texts: all('text').map((element) => element.textContent),
      circles: all('svg svg circle[fill^="#"]').map((circle) => ({ radius: Number(circle.getAttribute('r')), lit: circle.getAttribute('fill-opacity') === '1' })),
      lineCount: all('svg svg line').length,
    };
  }, String(content));
}

test('the map is saved with its colours, planned links, zoom and highlights', async () => {
  await open('map?color=SEGMENT&tasks=1&plan=3');
  const planned = (await listed('plan')).length;
  const whole = await savedPicture();
  for (const entry of ['Teas', '1 open task', `${planned} planned link${planned === 1 ? '' : 's'}`]) assert.ok(whole.texts.includes(entry), entry);

  await click(page, 'button', 'Teas');
  assert.equal((await savedPicture()).circles.filter(({ lit }) => lit).length, (await listed('pages', '--segment', 'Teas')).length);
  await click(page, 'button', 'Zoom in');
  await page.getByLabel('Colour by').selectOption('Page type');
  await page.getByRole('list', { name: 'Legend' }).getByText('Home page').waitFor();
  const zoomed = await savedPicture();
  assert.ok(zoomed.circles.some(({ radius }) => Math.abs(radius / whole.circles[0].radius - 1.5) < 0.01), 'other colours keep the zoom');

  const { content: png } = await download(page, 'Download PNG');
  assert.equal(png.readUInt32BE(16), 2 * await page.getByRole('application').evaluate((canvas) => canvas.clientWidth));
});

test('the map finds pages as they are shown, and ten of one name have labels that differ', async () => {
  await open('map');
  for (const typed of ['ČAJE', '商品', 'post one']) {
    await page.getByLabel('Find on the map').fill(typed);
    assert.match(await page.locator('.tip').innerText(), /^1 result/, typed);
  }
  await page.getByLabel('Find on the map').fill('intro');
  const labels = (await savedPicture()).texts.filter((text) => text.endsWith('intro.html'));
  assert.ok(labels.length > LANGUAGES.length / 2, 'a label is left out only where it has no room');
  assert.equal(new Set(labels).size, labels.length);
});

test('a page that only the menu links is shown with its links', async () => {
  await open(`page?url=${encodeURIComponent('http://localhost/contact.html')}`);
  await follow(page.getByRole('link', { name: 'Show on the map' }));
  const { circles, lineCount } = await savedPicture();
  assert.equal(circles.length, Object.keys(PAGES).length);
  assert.ok(lineCount >= circles.length);
});

test('a refused export gives its reason', async () => {
  await open('map?around=/nowhere');
  for (const name of ['Download PNG', 'Download the whole picture for print']) {
    await click(page, 'button', name);
    await page.locator('span.row', { hasText: name }).getByRole('alert').getByText('/nowhere').waitFor();
  }
  page.errors.length = 0; // The browser logs the refusal.
});

test('a slice is read and opened by keyboard and by touch', async () => {
  await open('map?kind=SUNBURST&size=PAGE_COUNT');
  const [diagram, reading] = [page.getByRole('application'), page.locator('.reading')];
  await diagram.press('ArrowRight');
  assert.match(await reading.innerText(), /^\/(blog|teas)\/: 4 pages, 19\.0% of the pages/);
  await diagram.press('ArrowUp');
  assert.match(await reading.innerText(), /\.html: 1 page/);
  await diagram.press('ArrowDown');
  await diagram.press('Enter');
  await settled(page);
  assert.equal(await total(), 4);

  await page.locator('.diagram .target').nth(1).tap();
  await settled(page);
  assert.equal(await total(), 1);
});

test('a cell of the matrix is pointed at, and lists its links', async () => {
  await open('map?kind=MATRIX&menus=1&segment=Teas');
  const grid = page.locator('.diagram .target');
  const { width } = await grid.boundingBox();
  const position = { x: width - 5, y: 5 };
  await grid.hover({ position });
  const [, target] = (await page.locator('.reading').innerText()).match(/^1 link from \/teas\/ to (.+)$/);
  await grid.click({ position });
  await settled(page);
  assert.deepEqual((await column('To')).map((text) => text.trim()), [target]);
  await page.getByRole('application').press('ArrowDown');
  assert.match(await page.locator('.reading').innerText(), /^0 links from \/teas\/.+ to /);
});

test('the lists behind the figures are sound, at both sizes', async () => {
  const changes = encodeURIComponent(JSON.stringify([{ action: 'DELETE', from: '/teas/' }]));
  const paths = ['sections?by=TYPE&measure=rank', 'sections?from=/blog/', 'sums?url=/teas/', 'leaks', 'duplicates', `whatif?changes=${changes}`,
    'map?kind=SUNBURST&part=0', 'map?kind=MATRIX&power=2&part=1'];
  for (const path of paths) {
    await open(path);
    for (const screen of [NARROW, WIDE]) {
      await page.setViewportSize(screen.viewport);
      await assertSound(page);
    }
  }
});
