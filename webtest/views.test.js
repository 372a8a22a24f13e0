// Every view of a finished crawl.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { NARROW, WIDE, assertSound, click, download, launch, newTab, settled, visit } from './browser.js';
import { MARKED_PAGE, MARKUP } from './shop.js';
import { Sitegraph } from './sitegraph.js';

const SCREENS = { light: WIDE, narrow: NARROW };

let browser, sitegraph, origin;

before(async () => {
  [browser, sitegraph] = await Promise.all([launch(), Sitegraph.create()]);
  await sitegraph.run(['crawl', sitegraph.shop.url, '--max-pages', '20']); // an incomplete crawl, to compare with
  await sitegraph.crawlShop();
  await sitegraph.run(['segments', 'add', 'Teas', 'url contains "/teas/"']);
  origin = await sitegraph.serve();
});
after(() => Promise.all([browser?.close(), sitegraph?.close()]));

async function openTab(t, screen) {
  const page = await newTab(browser, origin, screen);
  t.after(() => page.close());
  return page;
}

const pageView = () => `crawl/2/page?url=${encodeURIComponent(sitegraph.shop.url + MARKED_PAGE)}`;

/** Takes the views from the app's own table of routes, so that a new one is tested too. */
async function allViews(page) {
  await visit(page, 'account');
  const routes = await page.evaluate(async () => {
    const { CRAWL_VIEWS, OTHER_VIEWS } = await import('/app/routes.js');
    return [...[...CRAWL_VIEWS.keys()].map((name) => `crawl/2/${name}`), ...OTHER_VIEWS.keys()];
  });
  const changes = encodeURIComponent(JSON.stringify([{ action: 'DELETE', from: MARKED_PAGE }]));
  const filled = {
    'crawl/2/page': pageView(),
    'crawl/2/search': 'crawl/2/search?q=tea',
    'crawl/2/compare': 'crawl/2/compare?old=1',
    'crawl/2/whatif': `crawl/2/whatif?changes=${changes}`,
  };
  const variants = ['map?kind=TREE', 'map?kind=SUNBURST', 'map?kind=MATRIX', 'findings?check=broken-link', 'tasks?status=MEND'];
  return [...routes.map((path) => filled[path] ?? path), ...variants.map((path) => `crawl/2/${path}`), 'nowhere'];
}

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`every view on a ${name} screen`, async (t) => {
    const page = await openTab(t, screen);
    for (const path of await allViews(page)) {
      await t.test(path, async () => {
        await visit(page, path);
        await assertSound(page);
      });
    }
  });
}

test('every view on a dark screen, under a segment and a rank model', async (t) => {
  const page = await openTab(t, { ...WIDE, colorScheme: 'dark' });
  const asked = [];
  page.on('request', (request) => request.url().endsWith('/graphql') && asked.push(request.postDataJSON()));
  for (const path of await allViews(page)) {
    await t.test(path, async () => {
      asked.length = 0;
      await visit(page, `${path}${path.includes('?') ? '&' : '?'}segment=Teas&model=CONTENT`);
      await assertSound(page);
      const claims = (await page.locator('.scope').allInnerTexts()).join();
      const took = (name, value) => asked.some(({ query, variables }) => query.includes(`$${name}`) && variables[name] === value);
      const marked = (setting) => page.locator(`main a[href^="/export/"][href*="${setting}"]`).count();
      assert.ok(!claims.includes('Only the segment') || took('segment', 'Teas') || await marked('segment=Teas'), 'it obeys the segment');
      assert.ok(!claims.includes('Rank model') || took('model', 'CONTENT'), 'it obeys the model');
    });
  }
});

test('markup in a title is shown as text', async (t) => {
  const page = await openTab(t);
  for (const path of ['crawl/2/pages', 'crawl/2/orphans', 'crawl/2/search?q=delivery', pageView()]) {
    await visit(page, path);
    assert.ok((await page.getByRole('main').innerText()).includes(MARKUP), path);
  }
});

test('search says that it found nothing only after a search', async (t) => {
  const page = await openTab(t);
  await visit(page, 'crawl/2/search');
  assert.doesNotMatch(await page.getByRole('main').innerText(), /No results/);
  await page.getByLabel('Words').fill('zzyzx');
  await page.keyboard.press('Enter');
  await page.getByText('No results').waitFor();
});

test('the map works by keyboard', async (t) => {
  const page = await openTab(t);
  await visit(page, 'crawl/2/map');
  const canvas = page.getByRole('application');
  for (let tabs = 0; !(await canvas.evaluate((element) => element === document.activeElement)); tabs++) {
    assert.ok(tabs < 50, 'Tab reaches the map');
    await page.keyboard.press('Tab');
  }
  const drawn = () => canvas.evaluate((element) => new Promise((resolve) => {
    requestAnimationFrame(() => resolve(element.toDataURL()));
  }));
  const whole = await drawn();
  for (const key of ['ArrowLeft', '+']) {
    await page.keyboard.press(key);
    assert.ok(await drawn() !== whole, `${key} moves the map`);
    await page.keyboard.press('0');
    assert.ok(await drawn() === whole, '0 brings it back');
  }

  await page.getByLabel('Find on the map').fill('gaiwan');
  await page.keyboard.press('Enter');
  await page.getByRole('status').getByText('/teaware/gaiwan.html').waitFor();
  await canvas.press('Enter');
  await page.waitForURL(/page\?url=.*gaiwan/);
  await settled(page);
  await assertSound(page);
});

test('the form has a field for every option, so that saving a project loses none', async (t) => {
  const page = await openTab(t);
  await visit(page, 'new');
  const response = await page.request.post('/graphql', { data: { query: '{ __type(name: "CrawlOptions") { fields { name } } }' } });
  const inForm = await page.locator('form [name]').evaluateAll((fields) => fields.map(({ name }) => name));
  assert.deepEqual((await response.json()).data.__type.fields.filter(({ name }) => !inForm.includes(name)), []);
});

test('no view tells its reader to type a flag', async (t) => {
  const page = await openTab(t);
  await visit(page, 'crawl/1/pages?kind=skipped');
  assert.match(await page.locator('main').innerText(), /“Most pages” was reached/);
  for (const view of ['crawl/1/live', 'crawl/1/page?url=/', ...await allViews(page)]) {
    await visit(page, view);
    assert.doesNotMatch(await page.locator('main').textContent(), /[\s(]--[a-z]/, view);
  }
});

test('a picture is saved as it is set', async (t) => {
  const page = await openTab(t);
  await visit(page, 'crawl/2/map?kind=TREE&color=STATUS');
  await sitegraph.run(['export', 'tree.svg', '--kind', 'tree', '--color-by', 'status', '--hide-template']);
  const { name, content } = await download(page, 'Download the whole picture for print');
  assert.ok(content.equals(await readFile(`${sitegraph.folder}/${name}`)));
});

test('the report opens from a file, and loads nothing', async (t) => {
  await sitegraph.run(['export', 'report.html']);
  const file = pathToFileURL(`${sitegraph.folder}/report.html`).href;
  for (const screen of [WIDE, NARROW]) {
    const page = await openTab(t, { ...screen, offline: true });
    const loaded = [];
    page.on('request', (request) => request.url().startsWith('data:') || loaded.push(request.url()));
    await page.goto(file);
    assert.deepEqual(loaded, [file]);
    const widths = await page.locator('img').evaluateAll((images) => images.map((image) => image.naturalWidth));
    assert.ok(widths.length > 0 && !widths.includes(0), 'every picture shows');
    await page.getByText(MARKUP).first().waitFor();
    await assertSound(page);
  }
});

test('the report is printed alone, and fits the width of the paper', async (t) => {
  const page = await openTab(t, WIDE);
  await visit(page, 'crawl/2/report');
  await page.frameLocator('iframe').getByRole('heading', { name: 'What to do first' }).waitFor();
  // The frame runs no script, so the call is watched from outside. If its sandbox refused it, the console would say so.
  await page.locator('iframe').evaluate(({ contentWindow }) => {
    const print = contentWindow.print.bind(contentWindow);
    contentWindow.print = () => {
      print();
      window.printed = true;
    };
  });
  await click(page, 'button', 'Print or save as PDF');
  await page.waitForFunction(() => window.printed);

  const a4WithinMargins = { width: 660, height: 1000 };
  await page.setViewportSize(a4WithinMargins);
  await page.emulateMedia({ media: 'print' });
  await page.goto(await page.locator('iframe').getAttribute('src'));
  await assertSound(page);
});

test('a crawl that could not look for orphans does not pass their check', async (t) => {
  const page = await openTab(t, WIDE);
  await visit(page, 'crawl/1/findings?check=orphan-page');
  assert.match(await page.locator('main').innerText(), /incomplete/);
  await visit(page, 'crawl/1/orphans');
  assert.match(await page.locator('main').innerText(), /incomplete/);
});

test('a comparison lists links, and says what it left out', async (t) => {
  const page = await openTab(t, WIDE);
  await visit(page, 'crawl/2/compare?old=1');
  await assertSound(page);
  assert.match(await page.locator('main').innerText(), /Not compared: \d+ pages[^]*Links/);
});

test('a view shows the build that it waits for, and outlasts the time limit of a query', async (t) => {
  const page = await openTab(t, WIDE);
  // The shop's index is built in milliseconds, so the first search is held back as that of a large site would be.
  const shown = page.getByText('Preparing the search index: reading pages, 1,200 of 50,000');
  let searches = 0;
  await page.route('**/graphql', async (route) => {
    const { query } = route.request().postDataJSON();
    if (query.includes('query Builds')) {
      const builds = [{ name: 'search index', activity: 'reading pages', done: 1200, total: 50000 }];
      return route.fulfill({ json: { data: { crawl: { builds } } } });
    }
    if (!query.includes('query Search') || ++searches > 1) return route.continue();
    await shown.waitFor();
    return route.fulfill({ json: { errors: [{ message: 'too slow', extensions: { code: 'LIMIT_EXCEEDED', limit: 'time' } }] } });
  });
  await visit(page, 'crawl/2/search?q=tea');
  await assertSound(page);
  assert.equal(searches, 2);
  assert.ok(await page.locator('tbody tr').count() > 0);
});
