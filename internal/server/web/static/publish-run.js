// Previews, applies or undoes tasks in short requests, so that a run shows its progress and never meets a request's time limit.

import { ask } from './api.js';
import * as Q from './queries.js';

/** @import { Destination, RunReport } from '../types.js' */

/** @typedef {{crawl: string, destination: Destination, undo: boolean, pages: string[][]}} Work `pages` has the task IDs of each page. */
/** @typedef {RunReport & {pagesLeft: number, error?: unknown}} Outcome */

const MOST_PAGES = 16;
const QUICK_MS = 5000;

/**
 * Returns what was finished, with the error if one ended the run. A page's tasks go together, so that it is saved once.
 * @param {Work} work
 * @param {{write: boolean, stop: AbortSignal, progress: (pagesDone: number) => void}} options A stop takes effect between requests.
 */
export async function runInParts({ crawl, destination, undo, pages }, { write, stop, progress }) {
  /** @type {Outcome} */
  const outcome = { rows: [], changes: [], warnings: [], pagesLeft: pages.length };
  let size = 1;
  try {
    while (outcome.pagesLeft && !stop.aborted) {
      const part = pages.slice(pages.length - outcome.pagesLeft).slice(0, size);
      const variables = { crawl, destination, ids: part.flat() };
      const started = performance.now();
      const { report } = await (write ? ask(undo ? Q.UndoTasks : Q.ApplyTasks, variables) : ask(Q.PreviewTasks, { ...variables, undo }));
      size = performance.now() - started < QUICK_MS ? Math.min(2 * size, MOST_PAGES) : Math.ceil(size / 2);
      outcome.rows.push(...report.rows);
      outcome.changes.push(...report.changes);
      outcome.warnings = [...new Set([...outcome.warnings, ...report.warnings])];
      outcome.pagesLeft -= part.length;
      progress(pages.length - outcome.pagesLeft);
    }
  } catch (error) {
    outcome.error = error;
  }
  return outcome;
}
