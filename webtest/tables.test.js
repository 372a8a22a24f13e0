// The tables: their filters, counts and downloads, and the view of one page.

import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { NARROW, WIDE, assertSound, click, launch, newTab, settled, tile, visit } from './browser.js';
import { BASE, DEAD_LINKS, POSTS, REPEATS, writeLargeSite, writeNoindexSite } from './large-site.js';
import { Sitegraph } from './sitegraph.js';

const [NOINDEX, CUT_SHORT, WHOLE] = [1, 2, 3];
const SEGMENT = 'segment=Posts&model=CONTENT';
const SEGMENT_FLAGS = ['--segment', 'Posts'];
const FLAG = /[\s(,"]--[a-z]/;

let browser, sitegraph, origin, page;
let visits = 0;

before(async () => {
  [browser, sitegraph] = await Promise.all([launch(), Sitegraph.create()]);
  const { folder } = sitegraph;
  await Promise.all([
    writeLargeSite(`${folder}/site`), writeNoindexSite(`${folder}/staging`),
    writeFile(`${folder}/queries.csv`, ['page,query,clicks,impressions,position',
      `${BASE}/posts/1.html,green tea,30,400,6.5`, `${BASE}/posts/2.html,green tea,10,300,12`, `${BASE}/lost.html,Čaj,5,50,2`].join('\n')),
    writeFile(`${folder}/tasks.csv`, 'from,to,anchor\n/posts/3.html,/posts/1.html,Green tea\n'),
  ]);
  await sitegraph.run(['crawl', 'staging', '--base', 'https://staging.test/']);
  await sitegraph.run(['crawl', 'site', '--base', BASE, '--max-pages', '5']);
  await sitegraph.run(['crawl', 'site', '--base', BASE, '--extract', 'price=.price']);
  await sitegraph.run(['import', 'queries.csv']);
  await sitegraph.run(['tasks', 'add', 'tasks.csv']);
  await sitegraph.run(['segments', 'add', 'Posts', 'path startsWith "/posts/"']);
  origin = await sitegraph.serve();
  page = await newTab(browser, origin, WIDE);
});
after(() => Promise.all([browser?.close(), sitegraph?.close()]));

/** Going to the address that is open would draw nothing, so each visit has one of its own. */
function open(path, crawl = WHOLE) {
  return visit(page, `crawl/${crawl}/${path}${path.includes('?') ? '&' : '?'}visit=${++visits}`);
}

const pageView = (path) => `page?url=${encodeURIComponent(BASE + path)}`;
const text = (scope = page.getByRole('main')) => scope.innerText();
const card = (title) => page.locator('section', { has: page.getByRole('heading', { name: title, exact: true }) });
const rowWith = (name) => page.locator('tbody tr', { has: page.getByRole('link', { name, exact: true }) });

/** The M of a table's "N of M". */
async function total(scope = page) {
  return Number((await scope.locator('[data-total] [role=status]').innerText()).split(' of ')[1].replaceAll(',', ''));
}

/** Follows a link, and waits for the view that it leads to. */
async function follow(link) {
  await page.evaluate(() => document.querySelector('h1').remove());
  await link.click();
  await settled(page);
}

async function type(label, value) {
  const answered = page.waitForResponse((response) => response.request().postData()?.includes(value));
  await page.getByLabel(label, { exact: true }).fill(value);
  await answered;
  await settled(page);
}

/** Chromium drops a tab's eleventh download within a second, which a fast machine would reach. */
const DOWNLOAD_PAUSE_MS = 110;

async function save(button) {
  await sleep(DOWNLOAD_PAUSE_MS);
  const [file] = await Promise.all([page.waitForEvent('download'), button.click()]);
  assert.equal(await file.failure(), null, file.url());
  return readFile(await file.path(), 'utf8');
}

const downloadButton = (scope = page) => scope.getByRole('button', { name: 'Download CSV', exact: true });
const countRows = (csv) => csv.replace(/"[^"]*"/g, '').trimEnd().split('\n').length - 1;
const printed = async (...args) => JSON.parse(await sitegraph.run([...args, '--format', 'json']));

test('every table of the app downloads the rows that it counts', async (t) => {
  await open('pages');
  const names = await page.evaluate(async () => [...(await import('/app/routes.js')).CRAWL_VIEWS.keys()]);
  const filled = { page: pageView('/posts/1.html'), search: 'search?q=green+tea', compare: `compare?old=${CUT_SHORT}` };
  const variants = ['findings?list=1', 'findings?check=broken-link&every=1', 'anchors?by=domain', 'pages?columns=custom&sort=-custom.price'];
  const downloaded = new Set();
  for (const path of [...names.map((name) => filled[name] ?? name), ...variants]) {
    for (const scoped of [path, `${path}${path.includes('?') ? '&' : '?'}${SEGMENT}`]) {
      await open(scoped);
      const buttons = await downloadButton().all();
      for (const button of buttons) {
        const counted = await button.evaluate((element) => element.closest('[data-total]')?.dataset.total);
        const csv = await save(button);
        assert.equal(countRows(csv), Number(counted), scoped);
        assert.doesNotMatch(csv, FLAG, scoped);
        downloaded.add(path.split('?')[0]);
      }
      // Sheets such as the plan's are laid out unlike their views, whose own tests count them.
      for (const sheet of await page.getByRole('button', { name: /^Download the/ }).all()) assert.doesNotMatch(await save(sheet), FLAG, scoped);
      if (!buttons.length) break;
    }
  }
  t.diagnostic(`downloaded from ${[...downloaded].join(', ')}`);
  const expected = ['pages', 'orphans', 'deep', 'links', 'anchors', 'content', 'keywords', 'search', 'findings', 'page'];
  assert.deepEqual(expected.filter((name) => !downloaded.has(name)), []);
});

test('counts on screen equal the command line’s', async () => {
  for (const [path, ...args] of [
    ['pages?kind=promotable&type=PAGE', 'pages', '--promotable', '--type', 'page'],
    ['pages?where=custom.price+>+100', 'pages', '--where', 'custom.price > 100'],
    [`pages?${SEGMENT}`, 'pages', ...SEGMENT_FLAGS],
    ['orphans?all=1', 'orphans', '--all'],
    ['deep?depth=5', 'deep', '--min-depth', '5'],
    [`links?kind=broken&${SEGMENT}`, 'links', '--broken', ...SEGMENT_FLAGS],
    ['links?kind=editorial', 'links', '--editorial'],
    [`anchors?${SEGMENT}`, 'anchors', ...SEGMENT_FLAGS],
    [`content?${SEGMENT}`, 'content', '--by', 'title', ...SEGMENT_FLAGS],
    ['keywords?show=striking', 'keywords', '--striking'],
    ['search?q=green&not=/', 'search', 'green', '--not-linking-to', '/'],
    [`findings?list=1&every=1&${SEGMENT}`, 'issues', ...SEGMENT_FLAGS],
  ]) {
    const [rows] = await Promise.all([printed(...args), open(path)]);
    assert.equal(await total(), rows.length, path);
  }
});

test('a page’s figures equal the command line’s, under the chosen model', async () => {
  const rows = await printed('pages', '--model', 'content', ...SEGMENT_FLAGS, '--limit', '50');
  await open(`pages?${SEGMENT}`);
  const labels = ['Depth', 'Linked from', 'Editorially', 'Links to', 'Score'];
  const figures = (row) => [row.depth, row.inDegree, row.editorialInDegree, row.outDegree, Math.round(row.score)];
  const shown = await page.locator('tbody tr').evaluateAll((lines, names) => (
    lines.map((line) => names.map((name) => Number(line.querySelector(`[data-label="${name}"]`).textContent)))), labels);
  assert.deepEqual(shown, rows.map(figures));
  assert.equal((await save(downloadButton())).slice(1), await sitegraph.run(['pages', '--model', 'content', ...SEGMENT_FLAGS, '--format', 'csv']));

  await follow(page.locator('tbody a').first());
  const tiles = await Promise.all(['Depth', 'Linked from', 'Editorially', 'Score'].map((label) => tile(page, label)));
  assert.deepEqual(tiles, figures(rows[0]).toSpliced(3, 1));
});

test('a download outlasts a change of filter', async () => {
  await open('links');
  const counted = await total();
  const saving = page.waitForEvent('download');
  await downloadButton().click();
  await page.getByRole('combobox', { name: 'Show' }).selectOption('external');
  assert.equal(countRows(await readFile(await (await saving).path(), 'utf8')), counted);
});

test('a download names options by their labels', async () => {
  await open('pages?kind=skipped', CUT_SHORT);
  assert.match(await save(downloadButton()), /“Most pages” was reached/);
  const exported = await (await page.request.get(`/export/${CUT_SHORT}/site.json`)).text();
  assert.match(exported, /“Most pages” was reached/);
});

test('the files of Downloads keep to the segment', async () => {
  await open(`downloads?${SEGMENT}`);
  const { pages } = JSON.parse(await save(page.getByRole('link', { name: 'Download .json' })));
  assert.equal(pages.length, POSTS + 1);
});

test('going back from row 131 finds the same place', async () => {
  await open('pages');
  await click(page, 'button', 'Show more');
  const link = page.locator('tbody tr').nth(130).getByRole('link');
  await link.scrollIntoViewIfNeeded();
  const [name, { y }] = [await link.innerText(), await link.boundingBox()];
  await link.click();
  await card('Links to it').waitFor();
  await page.goBack();
  await page.waitForFunction((top) => Math.abs(document.querySelectorAll('tbody tr')[130]?.querySelector('a').getBoundingClientRect().top - top) < 2, y);
  assert.equal(await link.innerText(), name);
});

test('filters match URLs and titles as they are shown, in any case', async () => {
  await open('pages');
  for (const [typed, shown] of [['ČAJE', '/čaje/'], ['商品', '/商品/'], ['post one', '/posts/1.html']]) {
    await type('URL or title', typed);
    assert.deepEqual(await page.locator('tbody a').allInnerTexts(), [shown]);
  }
  await open('links');
  await type('From URL', 'Čaje');
  assert.deepEqual(await page.locator('tbody a').allInnerTexts(), ['/čaje/', '/posts/1.html']);
  await open('links?to=商品');
  assert.equal(await total(), 1);
  await open('findings?list=1&q=ČAJE');
  assert.deepEqual([...new Set(await page.locator('tbody a').allInnerTexts())], ['/čaje/']);
});

test('a rule filters a table, and a wrong one is explained', async () => {
  await open('pages?columns=custom&sort=-custom.price');
  assert.match(await text(page.locator('tbody tr').first()), new RegExp(`€${POSTS}`));
  await page.getByText('Filter by a rule').click();
  const box = page.getByLabel('Only pages where');
  await box.fill('colour > 3');
  await box.press('Enter');
  assert.match(await text(page.getByRole('alert')), /colour/);
  await box.fill('custom.price <= 7');
  await box.press('Enter');
  await page.getByText('7 of 7').waitFor();
  page.errors.length = 0;
});

test('orphans and deep pages say what they leave out', async () => {
  for (const [name, noun] of [['orphans', 'orphan'], ['deep', 'deep page']]) {
    await open(name, NOINDEX);
    assert.match(await text(), new RegExp(`site is not indexable[^]*Left out as not indexable: 1 ${noun}`));
    assert.doesNotMatch(await text(), /No orphans found|No page lies that deep/);
    await follow(page.getByRole('button', { name: 'Show those too' }));
    assert.equal(await total(), 1);
  }
  await open('orphans?q=zzz');
  assert.match(await text(), /Left out by the filter: 2 of the site’s 2 orphans[^]*No orphan matches/);
  await open(`deep?${SEGMENT}`);
  assert.match(await text(), /Left out by the segment: 3 of/);
});

test('an orphan and a deep page are one click from their review', async () => {
  for (const [name, path] of [['orphans', '/lost.html'], ['deep', '/deep/6.html']]) {
    await open(name);
    const target = await rowWith(path).getByRole('link', { name: 'Find links' }).getAttribute('href');
    assert.equal(target, `#/crawl/${WHOLE}/review?to=${encodeURIComponent(BASE + path)}`);
  }
});

test('the Overview’s tiles open the rows that they count', async () => {
  for (const scope of ['', SEGMENT]) {
    for (const label of ['Live pages', 'Indexable', 'Orphans', 'Deep pages', 'Broken links']) {
      await open(`overview?${scope}`);
      const counted = await tile(page, label);
      if (!counted) continue;
      await follow(page.locator('a.tile', { has: page.getByText(label, { exact: true }) }));
      assert.equal(await total(), counted, `${label} ${scope}`);
    }
  }
});

test('a row of Anchors opens the links that it counted', async () => {
  for (const [path, name, counted] of [['anchors', 'os', REPEATS + 1], ['anchors?from=/posts/', 'os', REPEATS], ['anchors?by=domain', 'friend.example', 1]]) {
    await open(path);
    assert.equal(await text(rowWith(name).locator('[data-label=Links]')), String(counted));
    await follow(page.getByRole('link', { name, exact: true }));
    assert.equal(await total(), counted, path);
  }
});

test('a check opens under the same filter, and a repeat opens its findings', async () => {
  await open('findings');
  await type('URL or title', '/posts/');
  assert.equal(await text(rowWith('Broken link').locator('[data-label=Pages]')), String(REPEATS));
  await follow(page.getByRole('link', { name: 'Broken link', exact: true }));
  assert.match(await text(), new RegExp(`${REPEATS} findings on ${REPEATS} pages`));
  await follow(page.getByRole('link', { name: `and ${REPEATS - 1} more` }));
  assert.equal(await total(), REPEATS);
  assert.equal(countRows(await save(downloadButton())), REPEATS);
});

test('“and N more” shows the rest', async () => {
  for (const [path, name, all] of [['content', 'Untitled', REPEATS], ['anchors', 'os', REPEATS + 1]]) {
    await open(path);
    const cell = page.locator('tbody tr', { has: page.getByText(name, { exact: true }) }).locator('td').last();
    await cell.getByRole('button', { name: `and ${all - 3} more` }).click();
    await cell.getByRole('button').waitFor({ state: 'detached' });
    assert.equal(new Set(await cell.getByRole('link').allInnerTexts()).size, all);
  }
});

test('the pages that no plan reaches are all listed', async () => {
  await open('plan?depth=1&perPage=1');
  const refusal = card('No plan was found');
  const counted = Number((await text(refusal)).match(/leaves (\d+) pages/)[1]);
  await refusal.getByRole('button', { name: `and ${counted - 20} more` }).click();
  await refusal.getByRole('link').nth(counted - 1).waitFor();
});

test('the list of a crawl’s latest pages says where it stops', async () => {
  await open('live');
  assert.match(await text(), /200 of the latest \d+/);
});

test('a page counts its findings, and shows all of them', async () => {
  const [{ length }] = await Promise.all([printed('issues', '--url', '/dead.html'), open(pageView('/dead.html'))]);
  assert.ok(length >= DEAD_LINKS);
  const findings = card('Findings');
  assert.equal(await total(findings), length);
  for (let shown = 10; shown < length; shown += 100) {
    await findings.getByText('Show more').click();
    await findings.getByText(`${Math.min(shown + 100, length)} of`).waitFor();
  }
  assert.equal(await findings.locator('tbody tr').count(), length);
});

test('a page shows the redirect or the hreflang that leads to it', async () => {
  await open(pageView('/moved.html'));
  assert.equal(await tile(page, 'Linked from'), 1);
  assert.match(await text(card('Links to it')), /\/old\.html\s+Redirect/);
  await open(pageView('/de.html'));
  assert.match(await text(card('Links to it')), /\/\s+de\s+Hreflang/);
});

test('a page shows its type, extracted values, keywords, rivals and tasks', async () => {
  await open(pageView('/posts/1.html'));
  assert.match(await text(card('About')), /Type\s+\w[^]*Worth promoting\s+Yes\s+price\s+€1\b/);
  assert.match(await text(card('Keywords')), /green tea\s+30\s+400\s+6\.5/);
  assert.match(await text(card('Findings')), /Competing pages[^]*\/posts\/2\.html/);
  assert.match(await text(card('Tasks: links to it')), /To do\s+\/posts\/3\.html\s+Green tea/);
});

test('tables with their notes and rules open are sound at both sizes', async () => {
  for (const [screen, paths] of [[NARROW, [pageView('/posts/1.html'), 'orphans?where=live']], [WIDE, ['keywords?where=live']]]) {
    await page.setViewportSize(screen.viewport);
    for (const path of paths) {
      await open(path);
      await assertSound(page);
    }
  }
});
