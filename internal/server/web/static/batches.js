// Reads and writes lists that are too long for one request.

import { ask } from './api.js';
import * as Q from './queries.js';

/** @import { Paging, TaskInput } from '../types.js' */
/** @import { View } from './view.js' */

const ROWS_READ = 5000;
const ROWS_WRITTEN = 250; // with their sentences, they stay under a request's megabyte

/**
 * @template T
 * @param {(part: {first: number, after: string | null}) => Promise<{pageInfo: Paging, nodes: T[]}>} load
 */
export async function readAll(load) {
  const parts = [await load({ first: ROWS_READ, after: null })];
  for (let [last] = parts; last.pageInfo.hasNextPage; parts.push(last)) {
    last = await load({ first: ROWS_READ, after: last.pageInfo.endCursor });
  }
  return parts.flatMap((part) => part.nodes);
}

/** @template T @param {T[]} rows */
export function batchesOf(rows) {
  return Array.from({ length: Math.ceil(rows.length / ROWS_WRITTEN) }, (_, i) => rows.slice(i * ROWS_WRITTEN, (i + 1) * ROWS_WRITTEN));
}

/** Accepts or rejects links, and returns the server's warnings. @param {View} view @param {'accept' | 'reject'} verdict @param {TaskInput[]} links */
export async function decideAll(view, verdict, links) {
  const warnings = [];
  for (const tasks of batchesOf(links)) {
    const { changes } = await ask(verdict === 'accept' ? Q.AddTasks : Q.RejectTasks, { crawl: view.crawl.id, tasks });
    warnings.push(...changes.warnings);
  }
  return warnings;
}
