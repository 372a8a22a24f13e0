// The list of all sites.

import { ask } from '../api.js';
import { h } from '../dom.js';
import { count, date, number } from '../format.js';
import { action } from '../forms.js';
import { empty, heading } from '../parts.js';
import * as Q from '../queries.js';
import { currentCrawl, openingPath } from '../sites.js';
import { numberColumn, table } from '../table.js';
import { href, reload } from '../view.js';

/** @import { Sites } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @typedef {Sites['sites'][number]} Site */

/** @param {Site} site */
const mayDelete = (site) => !site.project || site.project.role === 'OWNER';

/** @param {Site} site */
function deleteButton(site) {
  const confirm = `Delete ${site.name} for good, with its ${count(site.crawlCount, 'crawl')}, tasks, keywords, segments and imports? `
    + 'Links that were put on the site stay there, and can no longer be undone from here.';
  return action('Delete', () => ask(Q.DeleteSite, { id: site.id }).then(reload), { tone: 'danger', confirm });
}

/** @param {View} view @param {Site[]} rows */
function siteTable({ app }, rows) {
  /** @param {Site} site */
  const shown = (site) => site.crawls.find((crawl) => crawl.id === currentCrawl(app, site.id)?.id);
  return table('Sites', [
    { label: 'Site', kind: 'text', cell: (site) => (shown(site) ? h('a', { href: openingPath(app, site.id) }, site.name) : site.name) },
    { label: 'Last crawled', kind: 'text', cell: (site) => date(shown(site)?.startedAt ?? null) },
    { label: 'Pages', kind: 'number', cell: (site) => number(shown(site)?.pageCount) },
    numberColumn('Crawls', 'crawlCount'),
    { label: 'Actions', cell: (site) => mayDelete(site) && deleteButton(site), when: (all) => all.some(mayDelete) },
  ], rows);
}

/** @param {View} view */
export async function sites(view) {
  const data = await ask(Q.Sites, {}, view.signal);
  return [
    heading('All sites', 'A site keeps its tasks, keywords, segments and imports from one crawl to the next.',
      h('a', { class: 'button primary', href: href('new') }, 'Add a site')),
    h('div', 'card', data.sites.length ? siteTable(view, data.sites) : empty('No site yet', 'Crawl one, and it is listed here.')),
  ];
}
