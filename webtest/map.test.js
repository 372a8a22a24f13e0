// The map of a site that is large enough to open as sections.

import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { after, before, test } from 'node:test';
import { click, launch, newTab, settled, visit } from './browser.js';
import { Sitegraph } from './sitegraph.js';

const SECTIONS = ['black', 'green', 'white'];
const PAGES = 700; // in each

let browser, sitegraph, origin;

async function writeSite(folder) {
  const links = (paths) => paths.map((path) => `<a href="${path}">${path}</a>`).join(' ');
  const names = Array.from({ length: PAGES }, (_, n) => `lot-${n}.html`);
  for (const section of SECTIONS) {
    await mkdir(`${folder}/${section}`, { recursive: true });
    await writeFile(`${folder}/${section}/index.html`, links(names));
    for (const [n, name] of names.entries()) await writeFile(`${folder}/${section}/${name}`, links(names.slice(n + 1, n + 2)));
  }
  await writeFile(`${folder}/index.html`, links(SECTIONS.map((section) => `${section}/`)));
}

before(async () => {
  [browser, sitegraph] = await Promise.all([launch(), Sitegraph.create()]);
  await writeSite(`${sitegraph.folder}/site`);
  await sitegraph.run(['crawl', 'site']);
  origin = await sitegraph.serve();
});
after(() => Promise.all([browser?.close(), sitegraph?.close()]));

async function openMap(t) {
  const page = await newTab(browser, origin);
  t.after(() => page.close());
  await visit(page, 'crawl/1/map');
  return page;
}

test('a section opens, and closes again', async (t) => {
  const page = await openMap(t);
  const canvas = page.getByRole('application');
  await canvas.press('n'); // puts the largest node in the middle
  await page.getByRole('status').getByText('Click to open').waitFor();
  await canvas.click();
  await page.waitForURL(/open=/);
  await click(page, 'button', 'Close sections');
  await page.waitForURL(/map$/);
  await settled(page);
  assert.deepEqual(page.errors, []);
});

test('a page in a closed section is found, dragged along and clicked', async (t) => {
  const page = await openMap(t);
  await page.getByLabel('Find on the map').fill('green/lot-123.');
  await page.keyboard.press('Enter');
  await page.getByText('1 result. Enter goes to the next.').waitFor();
  await page.keyboard.press('Enter');

  const box = await page.getByRole('application').boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 80, y + 40, { steps: 4 });
  await page.mouse.up();
  assert.match(page.url(), /map\?/, 'a drag is no click');
  await page.mouse.click(x + 80, y + 40);
  await page.getByRole('heading', { name: '/green/lot-123.html' }).waitFor();
  assert.deepEqual(page.errors, []);
});
