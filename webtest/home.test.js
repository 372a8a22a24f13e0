// Sites, their homes, the segment and the rank model, and comparisons.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { NARROW, WIDE, assertSound, click, launch, newTab, settled, tile, visit } from './browser.js';
import { Sitegraph } from './sitegraph.js';

/** The crawls that `before` makes, by their IDs. */
const [FIRST, SHOP, PARTIAL, SECOND, MOVED] = [1, 2, 3, 4, 5];

let browser, sitegraph, origin, blog, partner, page;

/** Serves pages by their paths, which a test may change. One that starts with "-> " redirects. */
async function serve(pages) {
  const server = createServer((request, response) => {
    const body = pages[request.url];
    if (body?.startsWith('-> ')) return response.writeHead(301, { Location: body.slice('-> '.length) }).end();
    return response.writeHead(body ? 200 : 404, { 'Content-Type': 'text/html' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  return { pages, host, url: `http://${host}`, close: () => server.close().closeAllConnections() };
}

const crawlBlog = (...flags) => sitegraph.run(['crawl', blog.url, '--check-external', ...flags]);
const listed = async (...args) => JSON.parse(await sitegraph.run([...args.map(String), '--format', 'json']));
const text = (tab = page) => tab.getByRole('main').innerText();
const card = (title) => page.locator('section', { has: page.getByRole('heading', { name: title, exact: true }) });

/** Does something that draws the view anew, and waits for the result. */
async function redrawn(act) {
  await page.evaluate(() => document.querySelector('h1').classList.add('loading')); // or the last view would pass for it
  await act();
  await settled(page);
}

const choose = (label, option) => redrawn(() => page.getByRole('banner').getByRole('combobox', { name: label, exact: true }).selectOption(option));

before(async () => {
  [browser, sitegraph, partner] = await Promise.all([launch(), Sitegraph.create(), serve({ '/offer': 'An offer' })]);
  const sencha = '<title>Sencha</title><p>A green tea that is steamed and rolled.';
  blog = await serve({
    '/': '<a href=/sencha>Sencha</a> <a href=/notes>Notes</a> <a href=/go>Offer</a>',
    '/sencha': sencha, '/notes': '<p>Notes', '/go': `-> ${partner.url}/offer`,
  });
  await crawlBlog();
  await sitegraph.crawlShop();
  await sitegraph.run(['segments', 'add', 'Teas', 'url contains "/teas/"']);
  await crawlBlog('--max-pages', '1');
  delete partner.pages['/offer'];
  blog.pages['/notes'] += ` on <a href=${partner.url}/kettles>kettles</a>`;
  await crawlBlog();
  delete blog.pages['/sencha'];
  Object.assign(blog.pages, { '/green': sencha, '/': `${blog.pages['/']} <a href=/green>Green</a>` });
  await crawlBlog();
  origin = await sitegraph.serve();
  page = await newTab(browser, origin);
});
after(() => Promise.all([browser?.close(), sitegraph?.close(), blog?.close(), partner?.close()]));

test('the app opens on the home of the site that was shown last', async () => {
  await visit(page, '');
  assert.equal(await page.locator('h1').innerText(), blog.host);
  await choose('Site', new URL(sitegraph.shop.url).host);
  await visit(page, '');
  assert.match(page.url(), new RegExp(`crawl/${SHOP}/home$`));
  assert.deepEqual(await page.locator('.top-jobs h3').allInnerTexts(), (await listed('priorities', '--crawl', SHOP)).map((job) => job.title));
});

test('the next step follows the tasks', async () => {
  await visit(page, `crawl/${SHOP}/home`);
  assert.match(await page.locator('.next').innerText(), /Review the suggested links/);
  const [{ from, to, anchor, context }] = await listed('suggest', '--crawl', SHOP);
  const query = `mutation($task: TaskInput!) { addTasks(crawl: ${SHOP}, tasks: [$task]) { newCount } }`;
  await page.request.post('/graphql', { data: { query, variables: { task: { from, to, anchor, context } } } });
  await redrawn(() => page.reload());
  assert.match(await page.locator('.next').innerText(), /Put 1 accepted link on the site/);
  assert.match(await card('Tasks').innerText(), /To do\s+1/);
});

test('a trend leaves out partial crawls and other sites', async () => {
  await visit(page, `crawl/${MOVED}/home`);
  const counts = await Promise.all([FIRST, SECOND, MOVED].map(async (id) => (await listed('pages', '--live', '--crawl', id)).length));
  assert.equal(await page.getByRole('img', { name: 'Live pages' }).getAttribute('aria-label'), `Live pages: ${counts.join(', ')}`);
  await assertSound(page);
  await visit(page, `crawl/${PARTIAL}/home`);
  assert.match(await card('Trend').innerText(), /99% of their pages, which this one did not/);
});

test('a comparison is with the last comparable crawl of the site, or asks for one', async () => {
  await visit(page, `crawl/${SECOND}/compare`);
  assert.equal(await page.getByLabel('Compared with').inputValue(), String(FIRST));
  for (const id of [FIRST, SHOP]) {
    await visit(page, `crawl/${id}/compare`);
    assert.match(await text(), /Choose a crawl to compare with/);
  }
});

test('a comparison shows what broke though no page changed', async () => {
  await visit(page, `crawl/${SECOND}/compare`);
  assert.equal(await tile(page, 'Changed'), 0);
  assert.match(await card('Links').innerText(), /kettles\s+Added/);
  for (const report of [await card('New findings').innerText(), await sitegraph.run(['diff', '--crawl', String(SECOND)])]) {
    assert.match(report, /\/kettles/);
    assert.match(report, /\/offer/);
  }
});

test('a comparison has the problems and the redirect map of the command', async () => {
  await visit(page, `crawl/${MOVED}/compare`);
  assert.match(await page.getByRole('group', { name: 'Problems' }).innerText(), /No redirect[^]*\b1\b/);
  await page.getByLabel('For the server').selectOption('nginx');
  await settled(page);
  const [file] = await Promise.all([page.waitForEvent('download'), click(page, 'link', 'Download the redirects')]);
  const saved = await readFile(await file.path(), 'utf8');
  assert.match(saved, /\/sencha.*\/green/);
  assert.equal(saved, await sitegraph.run(['diff', '--redirect-map', 'nginx']));
  await assertSound(page);
  await page.setViewportSize(NARROW.viewport);
  await assertSound(page);
  await page.setViewportSize(WIDE.viewport);
});

test('each bar of the overview opens the rows that it counted', async () => {
  await visit(page, `crawl/${SHOP}/overview?segment=Teas`);
  const bars = await page.locator('.bars a:is([href*="depth="], [href*="status="])').evaluateAll((links) => (
    links.map((link) => [link.hash.slice(2), link.nextSibling.nextSibling.textContent])));
  assert.ok(bars.length > 2);
  for (const [path, figure] of bars) {
    await visit(page, path);
    assert.match(await text(), new RegExp(`^\\d+ of ${figure}\\b`, 'm'), path);
  }
});

test('a segment and a model hold for every view, are remembered for their site, and can be sent', async (t) => {
  await visit(page, `crawl/${SHOP}/home`);
  await choose('Segment', 'Teas');
  await choose('Rank model', 'CONTENT');
  await redrawn(() => page.getByRole('main').getByRole('link', { name: /^\d+ pages$/ }).click());
  const teas = await listed('pages', '--live', '--crawl', SHOP, '--segment', 'Teas', '--model', 'content');
  assert.equal(await tile(page, 'Live pages'), teas.length);
  assert.ok((await card('Pages with the most rank').locator('tbody tr').first().innerText()).includes(`${(100 * teas[0].pageRank).toFixed(1)}%`));
  await assertSound(page);

  const stranger = await newTab(browser, origin);
  t.after(() => stranger.close());
  await stranger.goto(page.url());
  await settled(stranger);
  assert.equal(await text(stranger), await text());

  await choose('Site', blog.host);
  assert.doesNotMatch(page.url(), /segment|model/);
  await choose('Site', new URL(sitegraph.shop.url).host);
  assert.match(page.url(), /home\?segment=Teas&model=CONTENT$/);
});

test('a segment that is gone, or a model without its data, is named, and has a way out', async () => {
  await visit(page, `crawl/${SECOND}/overview?segment=Teas&model=CLICKS`);
  assert.match(await text(), /This site has no segment “Teas”/);
  await redrawn(() => click(page, 'button', 'Show the whole site'));
  assert.match(await text(), /“By search clicks” needs more data[^]*Search Console/);
  await assertSound(page);
  await redrawn(() => click(page, 'button', 'Use the standard model'));
  assert.equal(await tile(page, 'Live pages'), 3);
});

test('the settings open under a model that lacks its data', async () => {
  await visit(page, `crawl/${SECOND}/settings?tab=segments&model=CLICKS`);
  await assertSound(page);
});

test('going back returns to the same place', async () => {
  await visit(page, `crawl/${SHOP}/pages`);
  const link = page.locator('tbody a').last();
  await link.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  assert.ok(place > 0);
  await redrawn(() => link.click());
  assert.equal(await page.evaluate(() => scrollY), 0);
  await redrawn(() => page.goBack());
  assert.equal(await page.evaluate(() => scrollY), place);
});

test('a site is crawled again with the same options', async () => {
  await visit(page, `crawl/${MOVED}/home`);
  await click(page, 'button', 'Crawl again');
  await page.getByRole('status').getByText('Finished', { exact: true }).waitFor();
  assert.match(await sitegraph.run(['diff']), new RegExp(`Crawl ${MOVED} .*\\n0 pages gained, 0 lost, 0 moved, 0 changed`));
  assert.match(await sitegraph.run(['issues', '--format', 'csv']), /kettles/, 'it checked external links');
});

test('pages that a crawl no longer came across can be requested from the comparison', async () => {
  blog.pages['/'] = blog.pages['/'].replace('<a href=/notes>Notes</a>', '');
  blog.pages['/notes'] = '-> /';
  await crawlBlog();
  const [{ id }] = await listed('crawls');
  await visit(page, `crawl/${id}/compare?old=${MOVED}`);
  assert.equal(await tile(page, 'Lost pages'), 1);
  await click(page, 'button', 'Crawl again, and request them');
  await page.getByRole('status').getByText('Finished', { exact: true }).waitFor();
  await visit(page, `crawl/${Number(id) + 1}/compare?old=${MOVED}`);
  assert.match(await page.getByRole('group', { name: 'Problems' }).innerText(), /Sent home/);
});

test('a narrowed crawl is repeated with its listed pages, and has a trend of its own', async () => {
  Object.assign(blog.pages, { '/landing': '<p>A campaign', '/de': '<p>Tee' });
  await writeFile(join(sitegraph.folder, 'urls.txt'), `${blog.url}/landing\n`);
  await crawlBlog('--exclude', '/green', '--urls', 'urls.txt', '--start', '/de');
  const [{ id }] = await listed('crawls');
  await visit(page, `crawl/${id}/home`);
  assert.match(await card('Trend').innerText(), /Crawl this site again.*other filters/);

  await click(page, 'button', 'Crawl again');
  await page.getByRole('status').getByText('Finished', { exact: true }).waitFor();
  const pages = await listed('pages', '--live');
  assert.deepEqual(pages.map(({ url, depth }) => `${new URL(url).pathname} ${depth}`).sort(), ['/ 0', '/de 0', '/landing null']);
  await visit(page, `crawl/${Number(id) + 1}/home`);
  assert.equal(await page.getByRole('img', { name: 'Live pages' }).getAttribute('aria-label'), 'Live pages: 3, 3');
});

test('an orphan that plans pass over says why', async () => {
  const offers = { '@type': 'Offer', availability: 'https://schema.org/OutOfStock' };
  const product = JSON.stringify({ '@context': 'https://schema.org', '@type': 'Product', name: 'Iron kettle', offers });
  blog.pages['/landing'] = `<title>Iron kettle</title><script type="application/ld+json">${product}</script><h1>Iron kettle</h1><p>It holds a litre.`;
  await crawlBlog('--urls', 'urls.txt');
  const [{ id }] = await listed('crawls');
  await visit(page, `crawl/${id}/orphans`);
  assert.match(await page.getByRole('row', { name: '/landing' }).innerText(), /Sold out/);
});

test('a site is deleted with its crawls, after a question', async () => {
  await visit(page, 'sites');
  page.once('dialog', (dialog) => dialog.accept());
  await redrawn(() => page.getByRole('row', { name: blog.host }).getByRole('button', { name: 'Delete' }).click());
  assert.ok(!(await text()).includes(blog.host));
  assert.deepEqual((await listed('crawls')).map(({ id }) => Number(id)), [SHOP]);
  await visit(page, '');
  assert.match(page.url(), new RegExp(`crawl/${SHOP}/home`));
});

test('each folder is a site of its own, under one name in every view', async () => {
  for (const name of ['first', 'second']) {
    await mkdir(join(sitegraph.folder, name));
    await writeFile(join(sitegraph.folder, name, 'index.html'), `<title>${name}</title>`);
    await sitegraph.run(['crawl', name]);
  }
  const [{ id }] = await listed('crawls');
  await visit(page, `crawl/${id}/home`);
  assert.match(await card('Trend').innerText(), /Crawl this site again/);
  const name = await page.getByRole('heading', { level: 1 }).innerText();
  assert.match(name, /second$/);
  for (const path of [`crawl/${id}/overview`, `crawl/${id}/live`, 'crawls', 'sites']) {
    await visit(page, path);
    assert.ok((await text()).includes(name), path);
  }
  await visit(page, `crawl/${id}/home`);
  await click(page, 'button', 'Crawl again');
  await page.getByRole('status').getByText('Finished', { exact: true }).waitFor();
  assert.match(await sitegraph.run(['diff']), new RegExp(`Crawl ${id} .*\\n0 pages gained, 0 lost`));
});
