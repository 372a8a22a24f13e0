// Every view, in the order of the menu.

import { account } from './views/account.js';
import { again } from './views/again.js';
import { apply } from './views/apply.js';
import { clusters } from './views/clusters.js';
import { compare } from './views/compare.js';
import { graphqlConsole } from './views/console.js';
import { anchors, content } from './views/content.js';
import { crawls } from './views/crawls.js';
import { downloads } from './views/downloads.js';
import { duplicates } from './views/duplicates.js';
import { effect } from './views/effect.js';
import { findings } from './views/findings.js';
import { gateways } from './views/gateways.js';
import { home } from './views/home.js';
import { keywordList } from './views/keywords-list.js';
import { leaks } from './views/leaks.js';
import { links } from './views/links.js';
import { live } from './views/live.js';
import { map } from './views/map.js';
import { overview } from './views/overview.js';
import { pageDetail } from './views/page.js';
import { pages } from './views/pages.js';
import { plan } from './views/plan.js';
import { project, projects } from './views/projects.js';
import { report } from './views/report.js';
import { review } from './views/review.js';
import { search } from './views/search.js';
import { sections } from './views/sections.js';
import { settings } from './views/settings.js';
import { deep, orphans } from './views/shortlists.js';
import { sites } from './views/sites.js';
import { newCrawl } from './views/start.js';
import { sums } from './views/sums.js';
import { tasks } from './views/tasks.js';
import { whatif } from './views/whatif.js';

/** @import { Render } from './view.js' */

/**
 * @typedef {object} Route
 * @property {string} title
 * @property {Render} render
 * @property {string} [group] One of FOLDS, or '' for the menu's top, which is always shown. Without one, it is not in the menu.
 * @property {boolean} [wholeSite] A segment does not apply to it.
 * @property {boolean} [unscoped] Neither a segment nor a rank model applies to it, so it opens even if they are at fault.
 */

/** The groups of the menu that fold away. */
export const FOLDS = ['Audit', 'Structure', 'Explore', 'Workspace'];

/** @type {Map<string, Route>} */
export const CRAWL_VIEWS = new Map([
  ['home', { title: 'Home', render: home, group: '' }],
  ['review', { title: 'Review links', render: review, group: '' }],
  ['plan', { title: 'Plan', render: plan, group: '' }],
  ['tasks', { title: 'Tasks', render: tasks, group: '' }],
  ['apply', { title: 'Apply links', render: apply, group: '', wholeSite: true }],
  ['effect', { title: 'Effect', render: effect, group: '' }],
  ['report', { title: 'Report', render: report, group: '' }],
  ['settings', { title: 'Settings', render: settings, group: '', unscoped: true }],

  ['overview', { title: 'Overview', render: overview, group: 'Audit' }],
  ['findings', { title: 'Findings', render: findings, group: 'Audit' }],
  ['orphans', { title: 'Orphans', render: orphans, group: 'Audit' }],
  ['deep', { title: 'Deep pages', render: deep, group: 'Audit' }],
  ['leaks', { title: 'Leaks', render: leaks, group: 'Audit' }],
  ['duplicates', { title: 'Duplicates', render: duplicates, group: 'Audit' }],
  ['compare', { title: 'Compare', render: compare, group: 'Audit' }],

  ['map', { title: 'Map', render: map, group: 'Structure' }],
  ['sections', { title: 'Sections', render: sections, group: 'Structure' }],
  ['clusters', { title: 'Clusters', render: clusters, group: 'Structure' }],
  ['gateways', { title: 'Gateways', render: gateways, group: 'Structure' }],
  ['sums', { title: 'Sums and roles', render: sums, group: 'Structure' }],
  ['whatif', { title: 'What if', render: whatif, group: 'Structure' }],

  ['pages', { title: 'Pages', render: pages, group: 'Explore' }],
  ['links', { title: 'Links', render: links, group: 'Explore' }],
  ['content', { title: 'Content', render: content, group: 'Explore' }],
  ['anchors', { title: 'Anchors', render: anchors, group: 'Explore' }],
  ['keywords', { title: 'Keywords', render: keywordList, group: 'Explore' }],
  ['search', { title: 'Search', render: search, group: 'Explore' }],
  ['downloads', { title: 'Downloads', render: downloads, group: 'Explore' }],

  ['live', { title: 'Progress', render: live, unscoped: true }],
  ['again', { title: 'Crawl again', render: again, unscoped: true }],
  ['page', { title: 'Page', render: pageDetail, wholeSite: true }],
]);

/** @type {Map<string, Route>} */
export const OTHER_VIEWS = new Map([
  ['new', { title: 'New crawl', render: newCrawl, group: 'Workspace' }],
  ['sites', { title: 'All sites', render: sites, group: 'Workspace' }],
  ['crawls', { title: 'All crawls', render: crawls, group: 'Workspace' }],
  ['projects', { title: 'Projects', render: projects, group: 'Workspace' }],
  ['console', { title: 'GraphQL', render: graphqlConsole, group: 'Workspace' }],
  ['account', { title: 'Account', render: account }],
  ['project', { title: 'Project', render: project }],
]);
