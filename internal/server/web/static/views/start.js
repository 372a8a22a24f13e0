// The form that starts a crawl.

import { ask } from '../api.js';
import { fill, h } from '../dom.js';
import { site } from '../format.js';
import { field, form, select } from '../forms.js';
import { card, heading } from '../parts.js';
import * as Q from '../queries.js';
import { href } from '../view.js';
import { siteWait } from '../waiting.js';
import { loginFields, optionFields, readLogin, readOptions } from './options.js';

/** @import { CrawlChoices, StartCrawlVariables } from '../../types.js' */
/** @import { View } from '../view.js' */

const NEW_PROJECT = 'new';
const LONGEST_NAME = 100;

const STEPS = [
  ['It reads your site', 'sitegraph follows links and sitemaps, as a search engine does. It changes nothing.'],
  ['It finds what is weak', 'You get the few jobs that gain most: orphans, buried pages, broken links.'],
  ['You add the links', 'Review each suggested link in its paragraph, and put the good ones on your site.'],
];

/**
 * Starts a crawl and goes to its progress, unless the user has gone elsewhere in the meantime.
 * @param {StartCrawlVariables} variables
 * @param {AbortSignal} [signal] Drops the crawl, if its start page has not answered yet.
 */
export async function startCrawl(variables, signal = undefined) {
  const from = location.hash;
  const { startCrawl: crawl } = await ask(Q.StartCrawl, variables, signal);
  if (location.hash === from) location.assign(href(`crawl/${crawl.id}/live`));
}

/** An address may hold a login, which is neither shown nor kept. @param {string} address */
function withoutLogin(address) {
  return address.replace(/^(\w+:\/\/)?[^/]*@/, '$1');
}

/** What to call the site at an address. @param {string} address */
function siteName(address) {
  return site(withoutLogin(address.trim()).split(/[?#]/)[0]);
}

/** Makes a project for a crawl, and takes it back if the crawl doesn't start. @param {StartCrawlVariables & {url: string}} variables @param {AbortSignal} signal */
async function startInNewProject(variables, signal) {
  const { url, options } = variables;
  const input = { name: siteName(url).slice(0, LONGEST_NAME), startUrl: withoutLogin(url), options };
  const { createProject: { id } } = await ask(Q.CreateProject, { input });
  try {
    await startCrawl({ ...variables, project: id }, signal);
  } catch (error) {
    await ask(Q.DeleteProject, { id });
    throw error;
  }
}

/** The address, the project and the options, which follow the project. @param {CrawlChoices} choices @param {string} wanted A project's ID. */
function crawlFields({ viewer, projects: all }, wanted) {
  const projects = all.filter((project) => project.role !== 'USER');
  const needsProject = viewer && !viewer.operator;
  const address = h('input', {
    name: 'url', required: true, autofocus: true, placeholder: 'https://shop.example/', inputmode: 'url', autocomplete: 'off', spellcheck: 'false',
  });
  /** @type {[string, string][]} */
  const names = projects.map(({ id, name }) => [id, name]);
  const menu = select([needsProject ? [NEW_PROJECT, 'A new project'] : ['', 'None'], ...names], wanted, { name: 'project' });
  const options = h('div', 'stack');
  const folded = h('details', 'more', h('summary', {}, 'Options'), h('div', 'stack', options, loginFields()));
  const follow = () => {
    const project = projects.find(({ id }) => id === menu.value);
    if (project) address.value = project.startUrl;
    fill(options, optionFields(project?.options));
    folded.open ||= Object.values(project?.options ?? {}).some((value) => value != null);
  };
  menu.addEventListener('change', follow);
  follow();
  return [
    h('div', 'address', field(viewer ? 'Address of the site' : 'Address of the site, or a folder of HTML files', address)),
    h('div', { class: 'grid fields', hidden: !projects.length }, field('Project', menu)),
    needsProject && !projects.length && h('p', 'muted small', 'The crawl is kept in a new project, which you can share and schedule.'),
    folded,
  ];
}

/** @param {View} view */
export async function newCrawl(view) {
  const choices = await ask(Q.CrawlChoices, {}, view.signal);
  const wait = siteWait();
  /** @param {FormData} values */
  const submit = (values) => {
    const project = String(values.get('project')) || null;
    const variables = { url: String(values.get('url')).trim(), options: readOptions(values), login: readLogin(values), project };
    return wait.during(siteName(variables.url), (signal) => (project === NEW_PROJECT ? startInNewProject : startCrawl)(variables, signal));
  };
  const isFirst = !view.app.crawls.length;
  return [
    heading(isFirst ? 'Crawl your first site' : 'New crawl', 'Find the pages that are orphaned, buried or short of rank, and the links that would help them.'),
    h('div', 'card', form('Start crawl', submit, ...crawlFields(choices, view.get('project')), wait)),
    isFirst && h('div', 'grid first-steps', STEPS.map(([title, text], i) => card(`${i + 1}. ${title}`, h('p', 'muted', text)))),
  ];
}
