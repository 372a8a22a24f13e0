// From an address to links in a real WordPress, and back. A Go test in internal/server starts WordPress and the server, and
// runs this file with their addresses.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NARROW, WIDE, assertSound, click, launch, newTab } from './browser.js';
import { confirmByCrawl, crawlFromStart, heading, press, takeNextStep, underReview } from './newcomer.js';

const { APP_URL, BLOG_URL, BLOG_PASSWORD } = process.env;

async function preview(page, password) {
  await page.getByLabel('WordPress user').fill('editor');
  await page.getByLabel('Application password').fill(password);
  await click(page, 'button', 'Preview the changes');
}

test('a newcomer puts a link into WordPress, confirms it, and takes it out', async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const page = await newTab(browser, APP_URL);
  const urls = [];
  page.on('request', (request) => urls.push(request.url())).on('framenavigated', (frame) => urls.push(frame.url()));

  await crawlFromStart(page, BLOG_URL);
  await click(page, 'link', 'See the results');
  await takeNextStep(page, 'Review links');
  const { from, to, anchor } = await underReview(page);
  const isLinked = async () => (await (await fetch(BLOG_URL + from)).text()).includes(`<a href="${to}">${anchor}</a>`);
  await press(page, 'a');

  await page.getByRole('link', { name: 'Home', exact: true }).click();
  await takeNextStep(page, 'Apply links');
  const profile = await page.getByRole('link', { name: 'your profile in WordPress' }).getAttribute('href');
  assert.equal(profile, `${BLOG_URL}/wp-admin/profile.php#application-passwords-section`);
  for (const { viewport } of [NARROW, WIDE]) {
    await page.setViewportSize(viewport);
    await assertSound(page);
  }
  await preview(page, 'not the password');
  await page.getByRole('alert').getByText('WordPress did not accept the login').waitFor();
  await preview(page, BLOG_PASSWORD);
  await heading(page, 'Preview: 1 link will change');
  assert.deepEqual(await page.locator('ins').allTextContents(), [`<a href="${to}">`, '</a>']);
  assert.equal(await isLinked(), false, 'a preview writes nothing');
  await click(page, 'button', 'Apply 1 link');
  await heading(page, '1 link applied');
  assert.equal(await isLinked(), true);
  const kept = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, history.state, document.cookie]));
  assert.ok(!decodeURIComponent([kept, ...urls].join()).includes(BLOG_PASSWORD), 'the password is in no storage or URL');

  await confirmByCrawl(page);
  await page.getByRole('link', { name: 'Done 1' }).waitFor();
  await page.getByRole('checkbox', { name: 'Tick the link' }).check();
  await click(page, 'link', 'Take out of the site');
  assert.equal(await page.getByLabel('Application password').inputValue(), '');
  await preview(page, BLOG_PASSWORD);
  await click(page, 'button', 'Take out 1 link');
  await heading(page, '1 link taken out');
  assert.equal(await isLinked(), false);
  assert.deepEqual(page.errors, []);
});
