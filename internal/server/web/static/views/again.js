// Crawls a site again, as its project says or else as before.

import { h } from '../dom.js';
import { action, form } from '../forms.js';
import { empty, heading } from '../parts.js';
import * as Q from '../queries.js';
import { href } from '../view.js';
import { siteWait } from '../waiting.js';
import { loginFields, readLogin } from './options.js';
import { startCrawl } from './start.js';

/** @import { StartCrawlVariables } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @param {View} view @returns {Promise<{variables: StartCrawlVariables | null, hadLogin: boolean}>} */
async function repetition(view) {
  const { project, setup } = await view.ask(Q.CrawlSetup, {});
  const asBefore = setup && { url: setup.url, options: setup.options };
  return { variables: project ? { project: project.id } : asBefore, hadLogin: Boolean(setup?.hadLogin) };
}

/** One click starts the crawl, unless there is something to ask first. @param {View} view @param {string} [tone] */
export function againButton(view, tone = '') {
  const wait = siteWait();
  const button = action('Crawl again', async () => {
    const { variables, hadLogin } = await repetition(view);
    if (!variables || hadLogin) return location.assign(view.href('again'));
    button.closest('main > *')?.after(wait);
    await wait.during(view.crawl.site.name, (signal) => startCrawl(variables, signal));
  }, { tone });
  return view.crawl.canRun && button;
}

/** @param {View} view */
export async function again(view) {
  const { variables, hadLogin } = await repetition(view);
  const title = heading('Crawl again', view.crawl.site.name);
  if (!variables) {
    return [title, h('div', 'card', empty('This crawl came from a file of links', 'So there is nothing to repeat. Crawl the site itself instead.',
      h('a', { class: 'button primary', href: href('new') }, 'New crawl')))];
  }
  const login = loginFields();
  login.open = hadLogin;
  const wait = siteWait();
  /** @param {FormData} values */
  const submit = (values) => wait.during(view.crawl.site.name, (signal) => startCrawl({ ...variables, login: readLogin(values) }, signal));
  return [title, h('div', 'card', form('Start crawl', submit,
    hadLogin && h('p', {}, 'The last crawl signed in to the site. Its login was not stored, so please give it again.'), login, wait))];
}
