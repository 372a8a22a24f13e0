// The steps from an address to links on a site, which are the same for a folder and for WordPress.

import { click, settled } from './browser.js';

export const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();

/** Opens a view from the menu. */
export async function open(page, name) {
  await page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name, exact: true }).click();
  await heading(page, name);
  await settled(page);
}

/** Clicks the one button that a site's home puts forward, and expects it to lead to that view. */
export async function takeNextStep(page, name) {
  await page.locator('.next .primary').click();
  await heading(page, name);
  await settled(page);
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

export async function finishCrawl(page) {
  await page.getByRole('status').getByText('Finished', { exact: true }).waitFor();
}

export async function crawlFromStart(page, url) {
  await page.goto('/');
  await page.getByLabel('Address of the site').fill(url);
  await click(page, 'button', 'Start crawl');
  await finishCrawl(page);
}

/** The suggestion under review: the paths of its two pages, and its words. */
export async function underReview(page) {
  const path = (card) => page.locator(card).getByRole('link').first().textContent();
  return { from: await path('.source'), to: await path('.target'), anchor: await page.locator('.source mark').textContent() };
}

/** Follows the app's lead after links were applied. */
export async function confirmByCrawl(page) {
  await click(page, 'link', 'Crawl again to confirm');
  await click(page, 'button', 'Start crawl');
  await finishCrawl(page);
  await open(page, 'Tasks');
}
