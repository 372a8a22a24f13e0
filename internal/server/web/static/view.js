// What every view is given: its place in the URL, and its crawl.

import { ask } from './api.js';
import { BuildWatcher } from './builds.js';
import { h } from './dom.js';
import { keep, kept } from './history.js';
import { rememberScope, scopeIn } from './scope.js';

/** @import { App } from '../types.js' */
/** @import { Query, Row } from './api.js' */
/** @import { Child } from './dom.js' */
/** @import { Scope } from './scope.js' */

/** @typedef {App['crawls'][number]} Crawl */
/** @typedef {(view: View) => Child | Promise<Child>} Render */

/** @param {string} path @param {Row} [params] */
export function href(path, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value != null && value !== '')).toString();
  return `#/${path}${query && '?'}${query}`;
}

/** Draws the current view again, with fresh data. */
export function reload() {
  dispatchEvent(new HashChangeEvent('hashchange'));
}

export class View {
  /**
   * @param {App} app The crawls, projects and viewer.
   * @param {Crawl} crawl Undefined only in a view that is not about one, when there is no crawl.
   * @param {URLSearchParams} params
   * @param {AbortSignal} signal Ends when the user leaves.
   */
  constructor(app, crawl, params, signal) {
    this.app = app;
    this.crawl = crawl;
    this.params = params;
    this.signal = signal;
    /** Whether its queries take the segment and the model. If not, only its links carry them. */
    this.scoped = true;
    this.builds = new BuildWatcher(crawl?.id, signal);
  }

  /** The name of the chosen segment, or null for the whole site. */
  get segment() {
    return scopeIn(this.params).segment;
  }

  /** The chosen rank model, such as REGIONS, or null for the default. */
  get model() {
    return scopeIn(this.params).model;
  }

  /** The segment and the model, as the parameters of a query or a URL. */
  get scope() {
    return scopeIn(this.params);
  }

  /** Chooses a segment or a model for every view of the site, and draws this one again. @param {Partial<Scope>} change */
  choose(change) {
    const scope = { ...this.scope, ...change };
    rememberScope(this.crawl.site.id, scope);
    this.set('segment', scope.segment ?? '');
    this.set('model', scope.model ?? '');
    reload();
  }

  /** Gives a scope to a view that has no use for one, so that its links carry it on. @param {Scope} scope */
  takeScope({ segment, model }) {
    this.params.set('segment', segment ?? '');
    this.params.set('model', model ?? '');
  }

  /** Saves a value, such as how many rows are shown, for when the user comes back here. @param {string} key @param {unknown} value */
  keep(key, value) {
    if (!this.signal.aborted) keep(key, value);
  }

  /** @param {string} key */
  kept(key) {
    return kept(key);
  }

  /** @param {string} name */
  get(name) {
    return this.params.get(name) ?? '';
  }

  /** A setting that holds one of an enum's values, which is left to the server to check. @param {string} name @returns {any} */
  choice(name) {
    return this.get(name);
  }

  /**
   * Keeps a setting in the URL, so that the view can be bookmarked as it is.
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    this.params.set(name, value);
    history.replaceState(history.state, '', href(location.hash.slice(2).split('?')[0], Object.fromEntries(this.params)));
  }

  /** @param {string} name Another view of this crawl. @param {Row} [params] */
  href(name, params) {
    return href(`crawl/${this.crawl.id}/${name}`, { ...this.scope, ...params });
  }

  /**
   * Asks a query about this crawl, and returns the crawl's part of the answer. It is asked under the chosen model, and for the
   * chosen segment if it declares $segment.
   * @template Fields
   * @template {Row} Variables
   * @param {Query<{crawl: Fields | null}, Variables>} query
   * @param {NoInfer<Variables>} variables All but the crawl's ID and the scope, though `segment: null` asks about the whole site.
   */
  async ask(query, variables) {
    const scope = this.scoped ? this.scope : {};
    const { crawl } = await this.builds.during(() => ask(query, { ...scope, ...variables, id: this.crawl.id }, this.signal));
    if (!crawl) throw new Error('This crawl has been deleted.');
    return crawl;
  }

  /** The same view of another crawl. @param {Crawl} crawl */
  of(crawl) {
    return new View(this.app, crawl, this.params, this.signal);
  }

  /** Drops the site's own origin from the URLs in a text. @param {string} text */
  short(text) {
    return text.replaceAll(`${new URL(this.crawl.homeUrl).origin}/`, '/');
  }

  /** A link to a page's detail. @param {string} url */
  link(url) {
    const folders = readable(this.short(url)).split(/(?<=\w\/)/); // a long one breaks between them
    return h('a', { href: this.href('page', { url }) }, folders.flatMap((folder, i) => [i > 0 && h('wbr'), folder]));
  }

  /** A link to a page's detail, with its title below. @param {{url: string, title: string | null}} page */
  titled(page) {
    return [this.link(page.url), page.title && h('div', 'muted small', page.title)];
  }
}

/** Shows a URL as a browser does, unless that would hide characters. @param {string} url */
export function readable(url) {
  try {
    return /\p{C}/u.test(decodeURI(url)) ? url : decodeURI(url);
  } catch {
    return url;
  }
}
