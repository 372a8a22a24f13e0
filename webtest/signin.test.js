// A server with accounts.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NARROW, assertSound, launch, newTab, settled, visit } from './browser.js';
import { Sitegraph } from './sitegraph.js';

const NAME = 'seo@shop.example';
const PASSWORD = 'a pot of green tea';

async function signIn(page, password) {
  await page.getByLabel('Name or email').fill(NAME);
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

test('signing in leads to the view that was asked for, and signing out closes it', async (t) => {
  const [browser, sitegraph] = await Promise.all([launch(), Sitegraph.create()]);
  t.after(() => Promise.all([browser.close(), sitegraph.close()]));
  await sitegraph.crawlShop();
  await sitegraph.run(['accounts', 'add', NAME], `${PASSWORD}\n`);
  const page = await newTab(browser, await sitegraph.serve(), NARROW);
  const download = async () => (await page.request.get('/export/1/site.json', { maxRedirects: 0 })).status();

  await page.goto('/#/crawl/1/orphans');
  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  await assertSound(page);
  assert.equal(await download(), 401);

  await signIn(page, 'not the password');
  await page.getByRole('alert').waitFor();
  page.errors.length = 0; // Chromium logs the refusal

  await signIn(page, PASSWORD);
  await page.getByRole('link', { name: '/gift-boxes.html' }).waitFor();
  await settled(page);
  assert.equal(await download(), 200);

  await visit(page, 'account');
  await page.getByText(`Signed in as ${NAME}`).waitFor();
  await assertSound(page);
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  assert.equal(await download(), 401);
});
