// A site's settings, its imports and its report.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, before, test } from 'node:test';
import { NARROW, assertSound, click, launch, newTab, settled, visit } from './browser.js';
import { Sitegraph } from './sitegraph.js';

const PASSWORD = 'a pot of green tea\n';

let browser, sitegraph, page, main;

before(async () => {
  [browser, sitegraph] = await Promise.all([launch(), Sitegraph.create()]);
  await sitegraph.run(['crawl', sitegraph.shop.url]);
  page = await newTab(browser, await sitegraph.serve());
  page.on('dialog', (dialog) => dialog.accept());
  main = page.getByRole('main');
});
after(() => Promise.all([browser?.close(), sitegraph?.close()]));

const rows = async (...args) => JSON.parse(await sitegraph.run([...args, '--format', 'json']));
const type = (label, text) => main.getByLabel(label, { exact: true }).fill(text);
const shows = (text) => main.getByText(text).first().waitFor();
const choose = (label, name, text, mimeType = 'text/csv') => main.getByLabel(label).setInputFiles({ name, mimeType, buffer: Buffer.from(text) });

async function assertSoundAtBothSizes() {
  const wide = page.viewportSize();
  await settled(page);
  await assertSound(page);
  await page.setViewportSize(NARROW.viewport);
  await assertSound(page);
  await page.setViewportSize(wide);
}

async function signIn(origin, name) {
  await page.context().clearCookies();
  await page.goto(`${origin}/login`);
  await page.getByLabel('Name or email').fill(name);
  await page.getByLabel('Password').fill(PASSWORD.trim());
  await click(page, 'button', 'Sign in');
  await page.locator('#side nav').waitFor();
}

test('a corrected file of the same name is imported', async () => {
  await visit(page, 'crawl/1/settings?tab=imports');
  await choose('Choose files', 'pages.csv', 'nothing of use');
  await main.locator('.failure', { hasText: /pages\.csv/i }).waitFor();
  assert.equal(await main.getByLabel('Choose files').inputValue(), '', 'a browser reports no change for the name that it holds');
  await choose('Choose files', 'pages.csv', 'Top pages,Clicks,Impressions\n/about.html,7,90\n');
  await shows('Imported 1 page');
  await main.getByRole('group', { name: 'Imports', exact: true }).getByText('Search Console: pages').waitFor();
});

test('a dropped file is imported through a reload, and the crawl stays finished', async () => {
  const release = sitegraph.shop.holdAfter(sitegraph.shop.requests + 3);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'console.csv'));
    return transfer;
  }, `${await sitegraph.shop.searchConsole()}${[1, 2, 3].map((n) => `${sitegraph.shop.url}/old-${n},1,1,1%,1\n`).join('')}`);
  await main.locator('.drop').dispatchEvent('drop', { dataTransfer });
  await shows('Visiting the pages that are new');
  await page.reload();
  await shows(/^\d+ of \d+ pages$/);
  release();
  await shows(/Imported \d+ pages/);
  assert.deepEqual((await rows('crawls')).map(({ state, complete }) => [state, complete]), [['FINISHED', true]]);
  await assertSoundAtBothSizes();
});

test('a segment is counted as it is typed, as the command line counts it', async () => {
  await visit(page, 'crawl/1/settings');
  await type('Rule', 'dept > 3');
  await shows('There is no field "dept"');
  await click(main, 'button', 'Buried pages');
  const counted = Number(await main.locator('.trial strong').innerText());
  await click(main, 'button', 'Save segment');
  await main.getByRole('cell', { name: 'Buried pages' }).waitFor();
  assert.ok(counted > 0);
  assert.deepEqual((await rows('segments')).map(({ name, pageCount }) => [name, pageCount]), [['Buried pages', counted]]);
  await assertSoundAtBothSizes();
  await click(main, 'button', 'Remove');
  await shows('No segments yet');
});

test('a keyword is added, changed and removed', async () => {
  await visit(page, 'crawl/1/settings?tab=keywords');
  await type('Page', '/teas/sencha.html');
  await type('Keyword', 'sencha');
  await click(main, 'button', 'Save keyword');
  await click(main, 'button', 'Edit');
  await type('Keyword', 'green sencha');
  await type('Priority', '9');
  await click(main, 'button', 'Save keyword');
  await main.getByRole('cell', { name: 'green sencha', exact: true }).waitFor();
  assert.deepEqual((await rows('keywords')).map(({ keyword, priority }) => [keyword, priority]), [['green sencha', 9]]);
  await assertSoundAtBothSizes();
  await click(main, 'button', 'Remove');
  await shows('No keywords to show');
});

test('the settings of a check hold on the command line too', async () => {
  await visit(page, 'crawl/1/settings?tab=checks&q=long+title');
  const check = main.locator('[data-check="long-title"]');
  const usual = (await rows('issues', 'long-title')).length;
  await check.locator('summary').click();
  await check.getByLabel('Limit in characters').fill('5');
  await assertSoundAtBothSizes();
  await click(check, 'button', 'Save check');
  await check.getByText('Changed').waitFor();
  assert.ok((await rows('issues', 'long-title')).length > usual);
  await main.getByLabel('Addresses or paths').fill('/*');
  await click(main, 'button', 'Save pages');
  await shows('Saved 1 pattern');
  assert.deepEqual(await rows('issues', 'long-title'), []);
});

test('the report has the letterhead, and counts only when it is marked as handed over', async () => {
  await visit(page, 'crawl/1/report');
  const report = page.frameLocator('iframe');
  await type('Prepared by', 'Ann <b id="planted">Lee');
  await click(main, 'button', 'Save names');
  await report.getByRole('banner').getByText('Ann <b id="planted">Lee').waitFor();
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 1"><script>parent.document.title = "ran"</script><rect width="3" height="1"/></svg>';
  await choose('Choose a logo', 'logo.svg', svg, 'image/svg+xml');
  assert.match(await report.locator('.logo').getAttribute('src'), /^data:image\/png;/);
  assert.notEqual(await page.title(), 'ran');
  const [file] = await Promise.all([page.waitForEvent('download'), click(main, 'link', 'Download as a web page')]);
  assert.match(await readFile(await file.path(), 'utf8'), /Prepared by/);
  const handovers = async () => JSON.parse(await sitegraph.run(['query', '{ sites { handovers { id } } }'])).data.sites[0].handovers;
  assert.deepEqual(await handovers(), []);
  await click(main, 'button', 'Mark as handed over');
  await shows('The next report starts from there');
  assert.equal((await handovers()).length, 1);
  await assertSoundAtBothSizes();
});

test('a viewer sees the settings, and nothing to change them with', async () => {
  await sitegraph.run(['segments', 'add', 'Teas', 'path startsWith "/teas/"']);
  await sitegraph.stopServer();
  await sitegraph.run(['accounts', 'add', 'olga', '--operator'], PASSWORD);
  await sitegraph.run(['accounts', 'add', 'vic'], PASSWORD);
  const origin = await sitegraph.serve();
  await signIn(origin, 'olga');
  const mutate = (fields) => page.evaluate(async (query) => (await import('/app/api.js')).ask(query, {}), `mutation { ${fields} }`);
  const { createProject } = await mutate(`createProject(input: {name: "Tea", startUrl: "${sitegraph.shop.url}"}) { id }`);
  await mutate(`setMember(project: ${createProject.id}, name: "vic", role: USER) { id }`);
  await sitegraph.run(['projects', 'adopt', createProject.id]);
  await signIn(origin, 'vic');

  const texts = { segments: 'Teas', keywords: 'No keywords', imports: 'Search Console: pages', checks: 'Changed' };
  const paths = [...Object.entries(texts).map(([tab, text]) => [`settings?tab=${tab}`, text]), ['report', 'Handed over on']];
  for (const [path, text] of paths) {
    await page.goto(`${origin}/#/crawl/1/${path}`);
    await shows(text);
    assert.equal(await main.locator('form, [type="file"], .danger, .handovers button').count(), 0, path);
  }
});
