// Forms, starting a crawl and following it, on a server without accounts.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, afterEach, before, test } from 'node:test';
import { assertSound, assertSoundAtBothSizes, click, launch, newTab, settled, tile, visit } from './browser.js';
import { serveFlakySite } from './flaky.js';
import { Sitegraph } from './sitegraph.js';

let browser, sitegraph, flaky, origin, page;

before(async () => {
  [browser, sitegraph, flaky] = await Promise.all([launch(), Sitegraph.create(), serveFlakySite()]);
  await sitegraph.run(['crawl', sitegraph.shop.url]);
  origin = await sitegraph.serve();
  page = await newTab(browser, origin);
});
afterEach(() => {
  flaky.intercept = () => false;
  assert.deepEqual(page.errors.splice(0), []);
});
after(() => Promise.all([browser?.close(), sitegraph?.close(), flaky?.close()]));

const alertOf = (tab) => tab.getByRole('alert').innerText();
const reaches = (state) => page.getByRole('status').getByText(state, { exact: true }).waitFor();
const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

test('a filter with a wrong number says what it takes, and keeps its rows', async () => {
  await visit(page, 'crawl/1/pages');
  await page.getByRole('spinbutton', { name: 'Depth' }).fill('1.5');
  assert.equal(await alertOf(page), '“Depth” takes a whole number of 0 or more, not 1.5.');
  await page.getByRole('link', { name: '/about.html' }).waitFor();

  await page.getByRole('spinbutton', { name: 'Depth' }).fill('1');
  await page.waitForURL(/depth=1$/);
  await settled(page);
  assert.equal(await page.getByRole('alert').count(), 0);
});

test('a wrong value in a folded section is named, shown and focused', async () => {
  await visit(page, 'new');
  await page.getByLabel('Address of the site').fill(sitegraph.shop.url);
  const cases = [
    ['Extra tries', '2.5', /^“Extra tries” takes a whole number.*, not 2\.5\.$/],
    ['Timeout in seconds', '999999', /^“Timeout in seconds” must be from/], // only the server knows this rule
  ];
  for (const [label, value, message] of cases) {
    await page.locator('details').evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
    await page.getByLabel(label).fill(value);
    await page.locator('details').evaluateAll((folds) => folds.forEach((fold) => (fold.open = false)));
    await click(page, 'button', 'Start crawl');
    assert.match(await alertOf(page), message);
    assert.ok(await hasFocus(page.getByLabel(label)));
    await page.getByLabel(label).fill('');
  }
});

/** Sends a query behind the back of the tab, as another tab or a script would. */
async function elsewhere(query) {
  const { data, errors } = await (await page.request.post('/graphql', { data: { query } })).json();
  assert.equal(errors, undefined);
  return data;
}

async function startCrawl(options = '{retries: 0}', login = '{}') {
  const { startCrawl: { id } } = await elsewhere(`mutation { startCrawl(url: "${flaky.url}", options: ${options}, login: ${login}) { id } }`);
  await visit(page, `crawl/${id}/live`);
  return id;
}

test('a new crawl asks only for an address, and takes a chosen project’s options', async () => {
  await visit(page, 'new');
  assert.equal(await page.locator('main :is(input, select, textarea):visible').count(), 1);

  await elsewhere(`mutation { createProject(input: {name: "Flaky", startUrl: "${flaky.url}", options: {maxPages: 3, exclude: ["/a"]}}) { id } }`);
  await page.reload();
  await page.getByLabel('Project').selectOption('Flaky');
  assert.equal(await page.getByLabel('Most pages').inputValue(), '3');
  await page.getByText('Scope · 1 set').click();
  await page.getByRole('textbox', { name: 'Only URLs that contain', description: /must contain all of these lines/ }).waitFor();
  await assertSoundAtBothSizes(page);

  await click(page, 'button', 'Start crawl');
  await reaches('Finished');
  assert.equal(await tile(page, 'Done'), 3);
  assert.equal(await page.getByRole('link', { name: '/a', exact: true }).count(), 0);
  assert.match(await page.getByRole('link', { name: 'See the results' }).getAttribute('href'), /^#\/crawl\/\d+\/home/);
});

test('a site that hangs is waited for in plain sight, and can be given up on', async () => {
  const asked = new Promise((resolve) => {
    flaky.intercept = (_, response) => {
      resolve({ hungUp: once(response, 'close') });
      return true;
    };
  });
  const before = await elsewhere('{ crawls { id } }');
  await visit(page, 'new');
  await page.getByLabel('Address of the site').fill(flaky.url);
  await click(page, 'button', 'Start crawl');
  await page.getByRole('status').getByText(/127\.0\.0\.1.* to answer/).waitFor();
  const { hungUp } = await asked;
  await assertSound(page);

  await click(page, 'button', 'Cancel');
  await hungUp;
  assert.ok(await hasFocus(page.getByRole('button', { name: 'Start crawl' })));
  assert.equal(await page.getByRole('alert').count(), 0);
  assert.deepEqual(await elsewhere('{ crawls { id } }'), before);
});

test('pages that failed are named, and can be requested again', async () => {
  flaky.intercept = (request, response) => request.url === '/c' && response.writeHead(500).end();
  await startCrawl();
  await page.getByRole('listitem').getByText('1 page answered 5xx: /c').waitFor();
  await page.getByText('The crawl is incomplete').waitFor();
  await assertSoundAtBothSizes(page);

  flaky.intercept = () => false;
  await click(page, 'button', 'Retry failed pages');
  await page.getByText('The crawl is complete').waitFor();
  await page.getByText('With no sitemap, list or folder').waitFor();
  assert.equal(await tile(page, 'Errors'), 0);
});

/** Starts a crawl that the site pauses, by asking for an hour's wait. */
async function startRefusedCrawl(login) {
  flaky.intercept = (request, response) => request.url === '/c' && response.writeHead(503, { 'Retry-After': '3600' }).end();
  const id = await startCrawl('{concurrency: 1}', login);
  await page.locator('.failure', { hasText: 'asked for a wait of 1 hour' }).waitFor();
  flaky.intercept = () => false;
  return id;
}

test('a crawl that its site paused says why, and asks for its login again', async () => {
  await startRefusedCrawl('{auth: "ada:tea"}');
  await page.getByText('Its login was not stored').waitFor();
  await assertSoundAtBothSizes(page);
  flaky.intercept = (request, response) => request.headers.authorization !== `Basic ${btoa('ada:tea')}` && response.writeHead(401).end();

  await click(page, 'button', 'Resume');
  assert.match(await alertOf(page), /give it again with “Basic auth”/);
  await page.keyboard.type('ada:coffee');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').getByText('does not take the login').waitFor();
  await page.getByLabel('Basic auth').fill('ada:tea');
  await page.keyboard.press('Enter');
  await page.getByText('The crawl is complete').waitFor();
});

test('the progress follows what another tab does to its crawl', async () => {
  const id = await startRefusedCrawl();
  await elsewhere(`mutation { resumeCrawl(id: ${id}) { id } }`);
  await page.getByText('The crawl is complete').waitFor();
  await elsewhere(`mutation { deleteCrawl(id: ${id}) }`);
  await page.getByText('may have been deleted').waitFor();
});

test('a running crawl that another tab pauses or deletes is not waited for', async () => {
  flaky.intercept = (request) => request.url === '/c';
  const id = await startCrawl();
  await reaches('Running');
  await elsewhere(`mutation { pauseCrawl(id: ${id}) { id } }`);
  await page.locator('#side option:checked', { hasText: 'paused' }).waitFor({ state: 'attached' });
  await click(page, 'button', 'Resume');
  await reaches('Running');
  await elsewhere(`mutation { deleteCrawl(id: ${id}) }`);
  await page.getByText('may have been deleted').waitFor();
});

test('deleting a crawl that another tab has deleted just takes it off the list', async () => {
  const id = await startCrawl();
  await reaches('Finished');
  await visit(page, 'crawls');
  await elsewhere(`mutation { deleteCrawl(id: ${id}) }`);
  const row = page.getByRole('row').filter({ has: page.locator(`a[href^="#/crawl/${id}/"]`) });
  page.once('dialog', (dialog) => dialog.accept());
  await row.getByRole('button', { name: 'Delete' }).click();
  await row.waitFor({ state: 'detached' });
  await settled(page);
  assert.equal(await page.getByRole('alert').count(), 0);
});

test('the console’s examples ask about the chosen crawl', async () => {
  await startCrawl();
  await visit(page, 'crawl/1/pages');
  await visit(page, 'console');
  await page.getByLabel('Example').selectOption('Strongest pages');
  await click(page, 'button', 'Run');
  const { data } = JSON.parse(await page.locator('pre').innerText());
  assert.equal(new URL(data.crawl.pages.nodes[0].url).origin, sitegraph.shop.url);

  await page.getByLabel('Variables').fill('{first: 10');
  await click(page, 'button', 'Run');
  assert.match(await alertOf(page), /^“Variables” takes JSON/);
});
