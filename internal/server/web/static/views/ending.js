// What a user can do about a crawl that is not running: resume it, or request its failed pages again.

import { ask } from '../api.js';
import { h } from '../dom.js';
import { count, sentence } from '../format.js';
import { form } from '../forms.js';
import { card, notices } from '../parts.js';
import * as Q from '../queries.js';
import { reload } from '../view.js';
import { siteWait } from '../waiting.js';
import { loginFields, readLogin } from './options.js';

/** @import { CrawlGaps, CrawlStanding, CrawlState } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @typedef {NonNullable<CrawlStanding['crawl']>} Standing */

/** @param {CrawlState} state */
export function isInterrupted(state) {
  return state === 'PAUSED' || state === 'FAILED';
}

/** @param {View} view @param {Standing} standing @param {boolean} retry */
function resumeForm(view, { needsLogin }, retry) {
  const wait = siteWait();
  /** @param {FormData} values */
  const submit = (values) => wait.during(view.crawl.site.name, async (signal) => {
    await ask(Q.ResumeCrawl, { id: view.crawl.id, retry, login: readLogin(values) }, signal);
    if (!view.signal.aborted) reload();
  });
  const login = loginFields(needsLogin ? 'Login' : 'Login, if the site needs one');
  login.open = needsLogin;
  return form(retry ? 'Retry failed pages' : 'Resume', submit,
    needsLogin && h('p', {}, 'This crawl signed in to the site. Its login was not stored, so please give it again.'), login, wait);
}

/** @param {View} view @param {NonNullable<CrawlGaps['crawl']>['gaps'][number]} gap */
function describeGap(view, { reason, count: pages, example }) {
  return h('li', {}, h('p', 'break', pages ? `${count(pages, 'page')} ${reason}` : sentence(reason),
    example && [pages > 1 ? ', such as ' : ': ', view.link(example.url)]));
}

/** @param {View} view @param {Standing} standing */
export async function ending(view, standing) {
  const { canRun } = view.crawl;
  if (isInterrupted(standing.state)) {
    return card('The crawl can go on', h('p', 'muted', `The pages so far are kept.${canRun ? '' : ' An admin of the project can resume it.'}`),
      canRun && resumeForm(view, standing, false));
  }
  const { warnings, gaps } = await view.ask(Q.CrawlGaps, {});
  if (!gaps.length) return [...notices(['The crawl is complete, and its results are ready.'], 'calm'), ...notices(warnings)];
  return card('What the crawl could not read', notices(warnings), h('ul', {}, gaps.map((gap) => describeGap(view, gap))),
    canRun && gaps.some((gap) => gap.retryable) && resumeForm(view, standing, true));
}
