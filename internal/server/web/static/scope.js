// The segment and the rank model, which are chosen once for a site and hold for every view of it. A view takes them
// from its URL, so that it looks the same to whoever is sent it. The choice is remembered for when the site is next opened.

/** @typedef {{segment: string | null, model: string | null}} Scope Null stands for the whole site, and for the default model. */

/** The rank models, with what each does in plain words. */
export const MODELS = new Map([
  ['', { label: 'Standard', meaning: 'Every link counts equally.' }],
  ['REGIONS', { label: 'By place on the page', meaning: 'A link in the content counts for more than one in a menu or a footer.' }],
  ['CONTENT', { label: 'Content links only', meaning: 'Links in menus, side bars and footers pass nothing.' }],
  ['CLICKS', { label: 'By search clicks', meaning: 'Rank enters the site at the pages that get clicks from search.' }],
  ['BACKLINKS', { label: 'By backlinks', meaning: 'Half of the rank enters the site at the pages that other sites link to.' }],
  ['LEAKY', { label: 'With leaks', meaning: 'External and nofollow links take a share of the rank.' }],
  ['TEXTBOOK', { label: 'Textbook PageRank', meaning: 'Every link counts equally, and broken pages and redirects get rank too.' }],
]);

/** @param {URLSearchParams} params @returns {Scope} */
export function scopeIn(params) {
  return { segment: params.get('segment') || null, model: params.get('model')?.toUpperCase() || null };
}

/** @param {string} site Its ID. */
export function rememberedScope(site) {
  return scopeIn(new URLSearchParams(localStorage[`scope ${site}`]));
}

/** @param {string} site Its ID. @param {Scope} scope */
export function rememberScope(site, scope) {
  localStorage[`scope ${site}`] = new URLSearchParams({ segment: scope.segment ?? '', model: scope.model ?? '' });
}
