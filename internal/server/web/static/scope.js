// The segment and the rank model, which are chosen once for a site and hold for every view of it.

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

/** What each site is being shown under. A link that someone sent changes this, but not what is remembered. @type {Map<string, Scope>} */
const shown = new Map();

/** @param {URLSearchParams} params @returns {Scope} */
export function scopeIn(params) {
  return { segment: params.get('segment') || null, model: params.get('model')?.toUpperCase() || null };
}

/**
 * The scope of a view. A link within the app need not name it, but one from outside shows exactly what its sender saw.
 * @param {string} site Its ID.
 * @param {URLSearchParams} params
 * @param {boolean} fromOutside
 */
export function scopeOf(site, params, fromOutside) {
  const named = fromOutside || params.has('segment') || params.has('model');
  const scope = named ? scopeIn(params) : shown.get(site) ?? scopeIn(new URLSearchParams(localStorage[`scope ${site}`]));
  shown.set(site, scope);
  return scope;
}

/** @param {string} site Its ID. @param {Scope} scope */
export function rememberScope(site, scope) {
  shown.set(site, scope);
  localStorage[`scope ${site}`] = new URLSearchParams({ segment: scope.segment ?? '', model: scope.model ?? '' });
}
