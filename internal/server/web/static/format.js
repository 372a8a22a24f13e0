// Writes values for people.

import { LABELS } from './crawl-options.js';

const NONE = '–';
const ACRONYMS = /\b(url|html|https?|css|json|xml|seo)(?=s?\b)/g;

/** @param {number | null | undefined} value */
export function number(value, compactFrom = 1e7) {
  if (value == null) return NONE;
  const notation = value >= 1e15 ? 'scientific' : value >= compactFrom ? 'compact' : 'standard';
  return value.toLocaleString('en', { notation, maximumFractionDigits: notation === 'standard' ? 0 : 1 });
}

/** @param {number | null | undefined} share From 0 to 1. */
export function percent(share) {
  if (share == null) return NONE;
  const digits = Math.abs(share) < 1 ? 1 : 0;
  const [tiny, usual] = [{ maximumSignificantDigits: 2 }, { minimumFractionDigits: digits, maximumFractionDigits: digits }];
  return share.toLocaleString('en', { style: 'percent', ...(share && Math.abs(share) < 0.001 ? tiny : usual) });
}

/** @param {number | null | undefined} share */
export function change(share) {
  return (share != null && share > 0 ? '+' : '') + percent(share);
}

/** @param {number} n @param {string} noun */
export function count(n, noun) {
  return `${number(n)} ${noun}${n === 1 ? '' : 's'}`;
}

/** Turns NO_LINKS or broken-link into words. @param {string | null | undefined} name */
export function words(name) {
  if (!name) return NONE;
  const plain = name.toLowerCase().replace(/[_-]/g, ' ');
  return sentence(plain.replace(ACRONYMS, (word) => word.toUpperCase()).replace('googlebot', 'Googlebot'));
}

/** @param {string} text */
export function sentence(text) {
  return /^https?:/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/** Calls the options in a message of the server by their labels in the app. @param {string} message */
export function labelled(message) {
  // A colon sets off a command to be typed, and a label needs none.
  return message.replace(/(?:(?<=with):( ))?`([^`]+)`/g, (field, space = '', name) => (LABELS.has(name) ? `${space}“${LABELS.get(name)}”` : field));
}

/** A finding's evidence. It is a message of the server if the page failed, and else may be the site's own text. @param {string} detail */
export function evidence(detail) {
  return sentence(detail.startsWith('failed: ') ? labelled(detail) : detail);
}

/** @param {string | null} timestamp */
export function date(timestamp) {
  return timestamp ? new Date(timestamp).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' }) : NONE;
}

/** A day in UTC, as the command line counts days. @param {string} timestamp */
export function day(timestamp) {
  return new Date(timestamp).toLocaleDateString('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });
}

/** @param {number} seconds */
export function stopwatch(seconds) {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((n) => String(Math.floor(n)).padStart(2, '0'));
  return parts.slice(seconds < 3600 ? 1 : 0).join(':');
}

/** @param {string} url */
export function site(url) {
  return url.replace(/^https?:\/\/|\/$/g, '');
}

/** @param {import('./view.js').Crawl} crawl */
export function crawlName({ id, site: { name }, startedAt }) {
  return `${id}. ${name}, ${date(startedAt)}`;
}

/** The places on a page where a link can stand. @type {Record<import('../types.js').Region, string>} */
export const REGIONS = { CONTENT: 'Content', NAV: 'Menu', HEADER: 'Header', FOOTER: 'Footer', ASIDE: 'Sidebar', COMMENTS: 'Comments' };

/** @type {Record<import('../types.js').OrphanReason, string>} */
export const ORPHAN_REASONS = {
  NO_LINKS: 'No page links to it',
  NOFOLLOW_ONLY: 'Only nofollow links lead to it',
  ONLY_FROM_ORPHANS: 'Only other orphans link to it',
  HREFLANG_ONLY: 'Only hreflang names it',
};
