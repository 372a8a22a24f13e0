// A GraphQL console, with examples and the schema's descriptions.

import { ask, send } from '../api.js';
import { fill, h } from '../dom.js';
import { crawlName } from '../format.js';
import { control, field, form, select } from '../forms.js';
import { card, empty, heading, slot } from '../parts.js';
import * as Q from '../queries.js';

/** @import { Row } from '../api.js' */
/** @import { View } from '../view.js' */

/** CRAWL stands for the field that gives the chosen crawl. @type {Record<string, string>} */
const EXAMPLES = {
  Orphans: '{\n  CRAWL {\n    orphans(first: 10) {\n      totalCount\n      nodes { url orphan title }\n    }\n  }\n}',
  'Strongest pages': '{\n  CRAWL {\n    pages(first: 10) {\n      nodes { url pageRank depth }\n    }\n  }\n}',
  'Deep pages and their click paths': '{\n  CRAWL {\n    deepPages(first: 5) {\n      nodes { url depth path { url } }\n    }\n  }\n}',
  'Broken links': '{\n  CRAWL {\n    links(filter: {broken: true}, first: 10) {\n      nodes { from { url } to { url } anchor }\n    }\n  }\n}',
  'Links to add': '{\n  CRAWL {\n    suggestions(limit: 5) {\n      rows { nodes { from { url } to { url } anchor gain } }\n    }\n  }\n}',
};

/** An example names its crawl and its rank model, so that it gives the same answer in a script. @param {View} view @param {string} name */
function example(view, name) {
  if (!view.crawl) return EXAMPLES[name].replace('CRAWL', 'crawl');
  const { model } = view;
  return EXAMPLES[name].replace('CRAWL', `crawl(id: ${view.crawl.id}${model ? `, model: ${model}` : ''})`);
}

/** @param {string} text @returns {Row} */
function readVariables(text) {
  try {
    return JSON.parse(text.trim() || '{}');
  } catch (error) {
    throw new Error('`variables` takes JSON, such as {"first": 10}.', { cause: error });
  }
}

/** @param {View} view */
export function graphqlConsole(view) {
  const query = h('textarea', { class: 'mono', rows: 14, spellcheck: 'false' }, view.get('query') || example(view, 'Orphans'));
  const variables = h('textarea', { name: 'variables', class: 'mono', rows: 2, spellcheck: 'false', placeholder: '{}' });
  const result = h('div', { role: 'status' }, empty('No answer yet', 'Run the query, with the button or Ctrl+Enter.'));
  const run = async () => {
    view.set('query', query.value);
    const answer = await send(query.value, readVariables(variables.value), view.signal);
    fill(result, h('pre', { tabindex: 0 }, JSON.stringify(answer, null, 2)));
  };
  const examples = select(Object.keys(EXAMPLES).map((name) => [name, name]), '', {
    change: (event) => (query.value = example(view, event.target.value)),
  });
  const editor = form('Run', run, field('Example', examples), field('Query', query), field('Variables, as JSON', variables));
  editor.onkeydown = (event) => void (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && editor.requestSubmit());
  return [
    heading('GraphQL', ['All that the app shows can be asked at /graphql.', view.crawl && ` The examples ask about crawl ${crawlName(view.crawl)}.`]),
    h('div', 'grid wide console', h('div', 'card', editor), card('Answer', result)),
    card('Schema', slot(() => schemaBrowser(view))),
  ];
}

/** @param {Row} type @returns {string} */
function typeName({ kind, name, ofType }) {
  return name ?? (kind === 'LIST' ? `[${typeName(ofType)}]` : `${typeName(ofType)}!`);
}

/** @param {Row} member A field, an argument or an enum's value. @returns {HTMLElement} */
function describeMember({ name, description, type, args = [] }) {
  return h('li', {}, h('code', {}, h('strong', {}, name), type && `: ${typeName(type)}`), ' ', h('span', 'muted', description),
    args.length > 0 && h('ul', 'small', args.map(describeMember)));
}

/** @param {View} view */
async function schemaBrowser(view) {
  const types = (await ask(Q.Schema, {}, view.signal)).__schema.types.filter((type) => !type.name?.startsWith('__'));
  const place = h('div', 'stack');
  const draw = () => {
    const type = types.find(({ name }) => name === view.get('type')) ?? types[0];
    const members = [...type.fields ?? [], ...type.inputFields ?? [], ...type.enumValues ?? []];
    return fill(place, h('p', {}, type.description), h('ul', 'stack plain', members.map(describeMember)));
  };
  if (!view.get('type')) view.params.set('type', 'Crawl');
  return [h('div', 'row', control(view, { name: 'type', label: 'Type', options: types.map(({ name }) => [String(name), String(name)]) }, draw)), draw()];
}
