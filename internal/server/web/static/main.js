// Draws the view that the URL names: #/NAME, or #/crawl/ID/NAME.

import { ask } from './api.js';
import { fill, h } from './dom.js';
import { enter, leave } from './history.js';
import { empty, failure, heading, loading } from './parts.js';
import * as Q from './queries.js';
import { CRAWL_VIEWS, OTHER_VIEWS } from './routes.js';
import { rememberedScope } from './scope.js';
import { obstacle, scopeLine } from './scope-notices.js';
import { applyTheme, drawSide, focusedChooser } from './side.js';
import { lastCrawl, openingPath, rememberCrawl } from './sites.js';
import { View, href, reload } from './view.js';

/** @import { Route } from './routes.js' */

const main = /** @type {HTMLElement} */ (document.getElementById('main'));
let leaving = new AbortController();

/** @param {unknown} error */
const broken = (error) => [heading('sitegraph', ''), failure(error, reload)];

/** @param {AbortSignal} signal */
async function render(signal) {
  const [path, query] = location.hash.slice(2).split('?');
  const [first, id, name = 'home'] = path.split('/');
  const app = await ask(Q.App, {}, signal);
  const crawl = first === 'crawl' ? app.crawls.find((one) => one.id === id) : lastCrawl(app);
  if (!first) {
    location.replace(crawl ? openingPath(app, crawl.site.id) : href('new'));
    return loading();
  }
  const route = first === 'crawl' ? crawl && CRAWL_VIEWS.get(name) : OTHER_VIEWS.get(first);
  const view = new View(app, /** @type {View['crawl']} */ (crawl), new URLSearchParams(query), signal);
  const scoped = first === 'crawl' && route && !route.unscoped;
  view.scoped = Boolean(scoped);
  if (crawl && !scoped && !view.segment && !view.model) view.takeScope(rememberedScope(crawl.site.id));
  if (crawl) rememberCrawl(crawl);
  const segments = crawl ? (await ask(Q.SegmentNames, { id: crawl.id }, signal)).crawl?.site.segmentNames ?? [] : [];
  drawSide(view, segments, route);
  document.title = `${route?.title ?? 'Not found'} · sitegraph`;
  if (!route) return notFound();
  return scoped ? renderScoped(view, route, segments) : route.render(view);
}

/**
 * The line about the scope stays when the view fails, since the scope may be the cause.
 * @param {View} view
 * @param {Route} route
 * @param {string[]} segments
 */
async function renderScoped(view, route, segments) {
  const refusal = await obstacle(view, route, segments);
  if (refusal) return [heading(route.title, ''), refusal];
  const content = await Promise.resolve(view).then(route.render).catch(broken);
  return [scopeLine(view, route), content].flat();
}

function notFound() {
  return [heading('Not found', ''), empty('There is nothing at this address', 'The crawl may have been deleted.',
    h('a', { class: 'button', href: href('sites') }, 'All sites'))];
}

/** @param {Event} [event] Absent at the first load. */
async function show(event) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const chooser = focusedChooser();
  leave();
  const returnToPlace = enter(main, signal);
  fill(main, loading());
  const content = await render(signal).catch(broken);
  if (signal.aborted) return;
  fill(main, content);
  returnToPlace();
  if (!event) return;
  const target = document.getElementById(chooser) ?? main.querySelector('[autofocus]') ?? main;
  /** @type {HTMLElement} */ (target).focus({ preventScroll: true });
}

document.getElementById('skip')?.addEventListener('click', () => main.focus());
addEventListener('hashchange', show);
if (sessionStorage.wantedView && !location.hash) history.replaceState(null, '', sessionStorage.wantedView); // from signin.js
delete sessionStorage.wantedView;
applyTheme();
show();
