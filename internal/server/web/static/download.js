// Downloads of tables, which the server writes as CSV.

import { h } from './dom.js';

/** @import { Row } from './api.js' */
/** @import { View } from './view.js' */

/** @typedef {[name: string, parameters: Row]} Question */

/** Nested objects get dotted names, and lists repeat theirs. @param {Row} parameters @returns {string[][]} */
function pairs(parameters, prefix = '') {
  return Object.entries(parameters).flatMap(([name, value]) => [value ?? []].flat().flatMap((item) => (
    typeof item === 'object' ? pairs(item, `${prefix}${name}.`) : [[prefix + name, String(item)]])));
}

/** The browser streams the file to disk, and goes on if the view changes. @param {View} view @param {string} name @param {Question} question */
export function downloadTable(view, name, [question, parameters]) {
  const href = `/export/${view.crawl.id}/tables/${question}.csv?${new URLSearchParams(pairs({ ...view.scope, ...parameters }))}`;
  h('a', { href, download: `${name}.csv` }).click();
}
