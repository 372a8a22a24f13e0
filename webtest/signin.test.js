// A server with accounts.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { NARROW, assertSound, click, launch, newTab, settled, visit } from './browser.js';
import { Sitegraph } from './sitegraph.js';

const NAME = 'seo@shop.example';
const CLIENT = 'client@shop.example';
const PASSWORD = 'a pot of green tea';

let browser, sitegraph, origin;

before(async () => {
  [browser, sitegraph] = await Promise.all([launch(), Sitegraph.create()]);
  await sitegraph.crawlShop();
  await sitegraph.run(['accounts', 'add', NAME, '--operator'], `${PASSWORD}\n`);
  await sitegraph.run(['accounts', 'add', CLIENT], `${PASSWORD}\n`);
  origin = await sitegraph.serve();
});
after(() => Promise.all([browser?.close(), sitegraph?.close()]));

async function signIn(page, password, name = NAME) {
  await page.getByLabel('Name or email').fill(name);
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

test('signing in leads to the view that was asked for, and signing out closes it', async (t) => {
  const page = await newTab(browser, origin, NARROW);
  t.after(() => page.close());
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
  await page.getByRole('main').getByText(`Signed in as ${NAME}`).waitFor();
  await assertSound(page);
  await page.getByLabel('What it is for').fill('nightly');
  await page.getByRole('button', { name: 'Make a token' }).click();
  await page.getByRole('button', { name: 'Revoke' }).waitFor();
  await page.getByLabel('Present password').fill(PASSWORD);
  await page.getByLabel('New password').fill(PASSWORD);
  await page.getByLabel('Repeat the new one').fill(PASSWORD);
  await page.getByRole('button', { name: 'Change password' }).click();
  await page.getByText('You have no token.').waitFor();
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  assert.equal(await download(), 401);
});

async function openAs(t, name, path) {
  const page = await newTab(browser, origin);
  t.after(() => page.close());
  await page.goto(`/#/${path}`);
  await signIn(page, PASSWORD, name);
  return page;
}

test('a project is shared with a client, who can only read it', async (t) => {
  const owner = await openAs(t, NAME, 'projects');
  await owner.getByLabel('Name', { exact: true }).fill('Tea shop');
  await owner.getByLabel('Address of the site').fill(sitegraph.shop.url);
  await click(owner, 'button', 'Create project');
  await owner.getByLabel('Account', { exact: true }).fill(CLIENT);
  await click(owner, 'button', 'Add or change');
  await owner.getByRole('cell', { name: CLIENT }).waitFor();
  await assertSound(owner);

  const client = await openAs(t, CLIENT, 'projects');
  await click(client, 'link', 'Tea shop');
  await client.getByRole('cell', { name: NAME }).waitFor();
  assert.deepEqual(await client.getByRole('main').getByRole('button').allInnerTexts(), ['Leave']);
});

test('a token works until it is revoked', async (t) => {
  const page = await openAs(t, NAME, 'account');
  await page.getByLabel('What it is for').fill('Nightly report');
  await click(page, 'button', 'Make a token');
  const headers = { Authorization: `Bearer ${await page.getByRole('status').locator('code').innerText()}` };
  const status = async () => (await fetch(`${origin}/export/1/site.json`, { method: 'HEAD', headers })).status;
  assert.equal(await status(), 200);
  await click(page, 'button', 'Revoke');
  await page.getByText('You have no token').waitFor();
  assert.equal(await status(), 401);
  await assertSound(page);
});
