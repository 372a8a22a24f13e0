// What a site keeps for all its crawls: segments, keywords, imports and the checks' settings.

import { h } from '../dom.js';
import { heading, notices } from '../parts.js';
import { checksTab } from './settings-checks.js';
import { importsTab } from './settings-imports.js';
import { keywordsTab } from './settings-keywords.js';
import { segmentsTab } from './settings-segments.js';

/** @import { View } from '../view.js' */

const TABS = [
  { name: 'segments', title: 'Segments', render: segmentsTab },
  { name: 'keywords', title: 'Keywords', render: keywordsTab },
  { name: 'imports', title: 'Imports', render: importsTab },
  { name: 'checks', title: 'Checks', render: checksTab },
];

/** @param {View} view */
export async function settings(view) {
  const open = TABS.find((tab) => tab.name === view.get('tab')) ?? TABS[0];
  const links = TABS.map((tab) => h('a', { href: view.href('settings', { tab: tab.name }), 'aria-current': tab === open && 'page' }, tab.title));
  return [
    heading('Settings', `These belong to ${view.crawl.site.name}, and hold for each of its crawls.`),
    h('nav', { class: 'settings-tabs', 'aria-label': 'Settings' }, links),
    ...notices(view.crawl.canRun ? [] : ['You can see these settings, but only an admin of the project can change them.'], 'calm'),
    ...await open.render(view),
  ];
}
