// The one thing to do next on a site. It follows a link on its way: reviewed, put on the site, seen by a crawl, measured.

import { h } from '../dom.js';
import { count } from '../format.js';
import * as Q from '../queries.js';
import { againButton } from './again.js';

/** @import { Child } from '../dom.js' */
/** @import { View } from '../view.js' */

/** @param {View} view */
export async function suggestionCount(view) {
  const { suggestions } = await view.ask(Q.SuggestionCount, {});
  return suggestions.foundCount;
}

/** @param {string} title @param {Child} text @param {Child} button */
function step(title, text, button) {
  return h('section', 'card next', h('div', {}, h('span', 'muted small', 'Next step'), h('h2', {}, title), h('p', 'prose', text)), button);
}

/** @param {View} view */
export async function nextStep(view) {
  /** @param {string} label @param {string} name */
  const button = (label, name) => h('a', { class: 'button primary', href: view.href(name) }, label);
  const { TODO, APPLIED, DONE } = await view.ask(Q.TaskTally, {});
  if (view.crawl.canRun && TODO.totalCount) {
    return step(`Put ${count(TODO.totalCount, 'accepted link')} on the site`,
      ['sitegraph can write links into WordPress, Markdown or HTML. You see each change first, and can undo it. Or work through ',
        h('a', { href: view.href('tasks', { status: 'TODO' }) }, 'the tasks'), ' by hand.'], button('Put them on the site', 'apply'));
  }
  if (view.crawl.canRun && APPLIED.totalCount) {
    return step(`Check that ${count(APPLIED.totalCount, 'new link')} can be seen`,
      'Once the changes are published, a new crawl finds the links and marks their tasks as done.', againButton(view, 'primary'));
  }
  if (await suggestionCount(view)) {
    return step('Review the suggested links',
      'Each is shown in its paragraph, to accept or reject. Nothing changes on the site until you say so.', button('Start reviewing', 'review'));
  }
  const { plan } = await view.ask(Q.PlanSize, {});
  if (plan.pageCount) {
    return step(`Bring ${count(plan.pageCount, 'page')} within reach`,
      'They lie too many clicks from the home page, or nothing leads to them.', button('Open the plan', 'plan'));
  }
  if (DONE.totalCount) {
    return step('See what the new links did', 'Compare the search traffic of the pages that got links with that of the rest.', button('See the effect', 'effect'));
  }
  return step('Go through the findings', 'No link is waiting, and every page that matters is within reach.', button('Open the findings', 'findings'));
}
