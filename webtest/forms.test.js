// Forms, starting a crawl and following it, on a server without accounts.

import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { click, launch, newTab, settled, visit } from './browser.js';
import { Sitegraph } from './sitegraph.js';

let browser, sitegraph, origin, page;

before(async () => {
  [browser, sitegraph] = await Promise.all([launch(), Sitegraph.create()]);
  await sitegraph.run(['crawl', sitegraph.shop.url]);
  origin = await sitegraph.serve();
  page = await newTab(browser, origin);
});
afterEach(() => assert.deepEqual(page.errors.splice(0), []));
after(() => Promise.all([browser?.close(), sitegraph?.close()]));

const alertOf = (tab) => tab.getByRole('alert').innerText();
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
