// The groups of pages that the links themselves form.

import { h } from '../dom.js';
import { heading } from '../parts.js';
import * as Q from '../queries.js';
import { serverTable } from '../table.js';
import { advice, detail, groupColumns, pageList, subset } from './behind.js';

/** @import { ClusterRow } from '../../types.js' */
/** @import { Row } from '../api.js' */
/** @import { View } from '../view.js' */

/** @param {View} view */
export function clusters(view) {
  if (view.get('number')) return clusterPages(view);
  /** @param {ClusterRow} row @param {Row} [params] */
  const pagesHref = (row, params) => view.href('clusters', { number: row.cluster, ...params });
  /** @param {ClusterRow} row */
  const name = (row) => [
    h('a', { href: pagesHref(row) }, `${row.cluster}. ${row.name}`), row.folder !== '/' && h('div', 'muted small', `Mostly in ${row.folder}`),
  ];
  return [
    heading('Clusters', [
      'Groups of pages that link to each other more than to the rest, whatever their URLs. Each is named after its central page.',
      view.segment && ' These have a page in the segment, and are counted whole.',
    ]),
    advice('One subject should make one cluster. Link the halves of a subject that is split, and give a cluster with little rank links from outside.'),
    h('div', 'card', serverTable(view, {
      name: 'clusters',
      blocks: true,
      load: async (part) => (await view.ask(Q.Clusters, part)).clusters,
      question: () => ['clusters', {}],
      none: ['There is no cluster', 'A cluster takes at least two live pages that are linked.'],
      columns: [{ label: 'Cluster', kind: 'text', cell: name }, ...groupColumns(pagesHref)],
    })),
  ];
}

/** A cluster's figures count all its pages, so no segment applies to this list. @param {View} view */
function clusterPages(view) {
  const { noun, where } = subset(view);
  const parameters = { number: Number(view.get('number')), where };
  const lead = view.segment ? 'Strongest first, within the segment and outside it.' : 'Strongest first.';
  return detail(`${noun} of cluster ${view.get('number')}`, lead, ['All clusters', view.href('clusters')], pageList(view, {
    load: async (part) => (await view.ask(Q.ClusterPages, { ...part, ...parameters })).clusterPages,
    question: () => ['clusters', { ...parameters, segment: null }],
  }));
}
