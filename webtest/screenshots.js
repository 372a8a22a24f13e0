// Takes the pictures for scripts/screenshots.

import { mkdir, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { launch, newTab, visit } from './browser.js';
import { Sitegraph } from './sitegraph.js';

const inProject = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

/** Saves the screen as WebP, which is far smaller than PNG. */
async function capture(page, name) {
  const session = await page.context().newCDPSession(page);
  const { data } = await session.send('Page.captureScreenshot', { format: 'webp', quality: 85 });
  await writeFile(inProject(`docs/images/${name}.webp`), data, 'base64');
}

const [sitegraph, browser] = await Promise.all([Sitegraph.create(), launch()]);
try {
  await mkdir(inProject('docs/images'), { recursive: true });
  await sitegraph.run(['crawl', inProject('examples/shop'), '--base', 'https://shop.example/']);
  await sitegraph.run(['import', inProject('examples/search-console.csv')]);
  await sitegraph.run(['export', inProject('docs/images/map.svg'), '--hide-template']);

  const page = await newTab(browser, await sitegraph.serve(), { viewport: { width: 1280, height: 890 } });
  await visit(page, 'crawl/1/home');
  await capture(page, 'app');
  await page.setViewportSize({ width: 1280, height: 720 });
  await visit(page, 'crawl/1/review');
  await capture(page, 'review');
} finally {
  await Promise.all([browser.close(), sitegraph.close()]);
}
