// What a user does, from an empty database on.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { assertSound, click, launch, newTab, settled, tile } from './browser.js';
import { MARKUP } from './shop.js';
import { Sitegraph } from './sitegraph.js';

const EARLY_REQUESTS = 20; // enough for the pages that the start page links

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

async function openEmptyApp(t) {
  const sitegraph = await Sitegraph.create();
  t.after(() => sitegraph.close());
  const page = await newTab(browser, await sitegraph.serve());
  t.after(() => page.close());
  await page.goto('/');
  await page.getByLabel('Address of the site').fill(sitegraph.shop.url);
  return { sitegraph, shop: sitegraph.shop, page };
}

const reaches = (page, state) => page.getByRole('status').getByText(state, { exact: true }).waitFor();

const unfold = (page, group) => page.getByRole('navigation', { name: 'Views' }).getByText(group, { exact: true }).click();

async function follow(page, link, heading) {
  await click(page, 'link', link);
  await page.getByRole('heading', { name: heading, exact: true }).waitFor();
  await settled(page);
}

async function listed(sitegraph, ...args) {
  return JSON.parse(await sitegraph.run([...args, '--format', 'json']));
}

test('from starting a crawl to its results', async (t) => {
  const { sitegraph, shop, page } = await openEmptyApp(t);
  await assertSound(page);
  const release = shop.holdAfter(EARLY_REQUESTS);
  await click(page, 'button', 'Start crawl');

  await reaches(page, 'Running');
  await page.getByRole('cell', { name: 'About us | Fernhill Tea' }).waitFor();
  const early = await tile(page, 'Done');
  release();
  await reaches(page, 'Finished');
  assert.ok(await tile(page, 'Done') > early, 'the count went up');
  await page.getByRole('cell', { name: MARKUP }).waitFor();
  assert.ok(await page.locator('tr.failed', { hasText: '404' }).count(), 'the broken page is marked');
  await assertSound(page);

  await follow(page, 'See the results', 'Top jobs');
  await page.getByRole('link', { name: 'Start reviewing' }).waitFor();
  await unfold(page, 'Audit');
  await follow(page, 'Overview', 'Overview');
  assert.equal(await tile(page, 'Live pages'), (await listed(sitegraph, 'pages', '--live')).length);
  const orphans = await tile(page, 'Orphans');
  assert.equal(orphans, (await listed(sitegraph, 'orphans')).length);
  assert.deepEqual(page.errors, []);
});

test('a paused crawl requests nothing, and resumes to the same end', async (t) => {
  const { sitegraph, shop, page } = await openEmptyApp(t);
  const release = shop.holdAfter(EARLY_REQUESTS);
  await page.getByText('Options', { exact: true }).click();
  await page.getByText('Pace', { exact: true }).click();
  await page.getByLabel('Most requests at once').fill('1');
  await click(page, 'button', 'Start crawl');
  await page.getByRole('cell', { name: 'About us | Fernhill Tea' }).waitFor();

  await click(page, 'button', 'Pause');
  await reaches(page, 'Paused');
  const { requests } = shop;
  release();
  await assertSound(page);
  assert.equal(shop.requests, requests);

  await click(page, 'button', 'Resume');
  await reaches(page, 'Finished');
  assert.ok(shop.requests > requests);
  const urls = async () => (await listed(sitegraph, 'pages', '--live', '--sort', 'url')).map(({ url }) => url);
  const resumed = await urls();
  await sitegraph.run(['crawl', shop.url]);
  assert.deepEqual(resumed, await urls());
  assert.deepEqual(page.errors, []);
});

test('a stopped crawl keeps its pages, and a server that is gone is named', async (t) => {
  const { sitegraph, shop, page } = await openEmptyApp(t);
  shop.holdAfter(EARLY_REQUESTS);
  await click(page, 'button', 'Start crawl');
  await page.getByRole('cell', { name: 'About us | Fernhill Tea' }).waitFor();
  page.once('dialog', (dialog) => dialog.accept());
  await click(page, 'button', 'Stop');
  await reaches(page, 'Stopped');
  await unfold(page, 'Explore');
  await follow(page, 'Pages', 'Pages');
  await page.getByRole('link', { name: '/about.html' }).waitFor();
  assert.deepEqual(page.errors, []);

  await sitegraph.stopServer();
  await click(page, 'link', 'Links');
  await page.getByRole('alert').getByText('The server does not answer').waitFor();
  assert.equal(await page.getByRole('alert').locator('code').innerText(), 'sitegraph serve');
});
