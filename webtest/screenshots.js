// Takes the pictures for scripts/screenshots.

import { mkdir } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { launch, newTab, settled, visit } from './browser.js';
import { Sitegraph } from './sitegraph.js';

const inProject = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

const [sitegraph, browser] = await Promise.all([Sitegraph.create(), launch()]);
try {
  await mkdir(inProject('docs/images'), { recursive: true });
  await sitegraph.run(['crawl', inProject('examples/shop'), '--base', 'https://shop.example/']);
  await sitegraph.run(['import', inProject('examples/search-console.csv')]);
  await sitegraph.run(['export', inProject('docs/images/map.png'), '--hide-template']);

  const page = await newTab(browser, await sitegraph.serve(), { viewport: { width: 1280, height: 920 } });
  await visit(page, 'crawl/1/overview');
  await page.screenshot({ path: inProject('docs/images/app.png') });
  await visit(page, 'crawl/1/strategy');
  for (const row of [0, 1, 2]) await page.getByRole('checkbox').nth(row).check();
  await settled(page);
  await page.screenshot({ path: inProject('docs/images/strategy.png') });
} finally {
  await Promise.all([browser.close(), sitegraph.close()]);
}
