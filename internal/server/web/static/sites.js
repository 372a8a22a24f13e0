// Which site the app opens on, and which of a site's crawls.

import { rememberedScope } from './scope.js';
import { href } from './view.js';

/** @import { App } from '../types.js' */
/** @import { Crawl } from './view.js' */

/** The crawls of a site, newest first. @param {App} app @param {string} site Its ID. */
export function crawlsOf(app, site) {
  return app.crawls.filter((crawl) => crawl.site.id === site);
}

/** The crawl that stands for a site: its newest that finished, or else its newest. @param {App} app @param {string} site */
export function currentCrawl(app, site) {
  const crawls = crawlsOf(app, site);
  return crawls.find((crawl) => crawl.state === 'FINISHED') ?? crawls[0];
}

/** Where a site opens, under the scope that was chosen for it. @param {App} app @param {string} site */
export function openingPath(app, site) {
  const crawl = currentCrawl(app, site);
  return href(`crawl/${crawl.id}/${crawl.state === 'RUNNING' ? 'live' : 'home'}`, rememberedScope(site));
}

/** @param {Crawl} crawl */
export function rememberCrawl(crawl) {
  sessionStorage.crawl = crawl.id;
  localStorage.site = crawl.site.id;
}

/** The crawl that this tab showed last, or else that of the site that any tab did. @param {App} app @returns {Crawl | undefined} */
export function lastCrawl(app) {
  return app.crawls.find((crawl) => crawl.id === sessionStorage.crawl) ?? currentCrawl(app, localStorage.site) ?? app.crawls[0];
}
