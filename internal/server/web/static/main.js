// Draws the view that the URL names: #/NAME, or #/crawl/ID/NAME.

import { ask } from './api.js';
import { fill, h } from './dom.js';
import { empty, failure, heading, loading } from './parts.js';
import * as Q from './queries.js';
import { CRAWL_VIEWS, OTHER_VIEWS } from './routes.js';
import { scopeOf } from './scope.js';
import { applyTheme, drawSide } from './side.js';
import { View, href, reload } from './view.js';

const main = /** @type {HTMLElement} */ (document.getElementById('main'));
let leaving = new AbortController();
let lastCrawl = '';

/** @param {AbortSignal} signal @param {boolean} fromOutside */
async function render(signal, fromOutside) {
  const [path, query] = location.hash.slice(2).split('?');
  const [first, id, name = 'overview'] = path.split('/');
  const app = await ask(Q.App, {}, signal);
  if (!first) {
    location.replace(href(app.crawls.length ? `crawl/${app.crawls[0].id}/overview` : 'new'));
    return loading();
  }
  /** @param {string} wanted */
  const find = (wanted) => app.crawls.find((crawl) => crawl.id === wanted);
  const crawl = first === 'crawl' ? find(id) : find(lastCrawl) ?? app.crawls[0];
  const route = first === 'crawl' ? crawl && CRAWL_VIEWS.get(name) : OTHER_VIEWS.get(first);
  lastCrawl = crawl?.id ?? '';
  const view = new View(app, /** @type {View['crawl']} */ (crawl), new URLSearchParams(query), signal);
  if (crawl && first === 'crawl') view.setScope(scopeOf(crawl.site.id, view.params, fromOutside));
  drawSide(app, crawl, route);
  document.title = `${route?.title ?? 'Not found'} · sitegraph`;
  if (route) return route.render(view);
  return [heading('Not found', ''), empty('There is nothing at this address', 'The crawl may have been deleted.',
    h('a', { class: 'button', href: href('crawls') }, 'All crawls'))];
}

/** @param {Event} [event] Absent at the first load. */
async function show(event) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  fill(main, loading());
  const content = await render(signal, !event).catch((error) => [heading('sitegraph', ''), failure(error, reload)]);
  if (signal.aborted) return;
  fill(main, content);
  scrollTo(0, 0);
  if (event) (/** @type {HTMLElement | null} */ (main.querySelector('[autofocus]')) ?? main).focus({ preventScroll: true });
}

document.getElementById('skip')?.addEventListener('click', () => main.focus());
addEventListener('hashchange', show);
applyTheme();
show();
