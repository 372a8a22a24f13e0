// The list of projects, and one project with its crawls, members, alerts and settings.

import { ask, askUnlessGone } from '../api.js';
import { h } from '../dom.js';
import { date, sentence, site, words } from '../format.js';
import { action } from '../forms.js';
import { badge, card, empty, heading, notices, prose } from '../parts.js';
import * as Q from '../queries.js';
import { table } from '../table.js';
import { href, reload } from '../view.js';
import { siteWait } from '../waiting.js';
import { crawlTable } from './crawls.js';
import { isInterrupted } from './ending.js';
import { membersCard } from './members.js';
import { settingsEditor, settingsForm } from './project-settings.js';
import { scheduleInWords } from './schedule.js';
import { startCrawl } from './start.js';
import { webhookCard } from './webhook.js';

/** @import { ProjectDetail, ProjectInput, ProjectRow } from '../../types.js' */
/** @import { Column } from '../table.js' */
/** @import { View } from '../view.js' */

/** What went wrong while nobody was watching, each as a title and a cause. @param {ProjectRow} project */
function problemsOf({ lastError, searchConsole, webhook }) {
  return [
    { title: 'Crawl failed', cause: lastError ?? '' },
    { title: 'Search Console import failed', cause: searchConsole?.lastError ?? '' },
    { title: 'Alert not delivered', cause: webhook?.lastError ?? '' },
  ].filter(({ cause }) => cause);
}

/** @param {ProjectRow} project */
function nextCrawl({ nextRunAt }) {
  return nextRunAt && `Next on ${date(nextRunAt)}, your time`;
}

/** @type {Column<ProjectRow>[]} */
const COLUMNS = [
  { label: 'Name', kind: 'text', cell: (p) => [h('a', { href: href('project', { id: p.id }) }, p.name), h('div', 'muted small', site(p.startUrl))] },
  { label: 'Schedule', kind: 'text', cell: (p) => [scheduleInWords(p), h('div', 'muted small', nextCrawl(p))] },
  {
    label: 'Problems', kind: 'text', when: (rows) => rows.some((p) => problemsOf(p).length),
    cell: (p) => problemsOf(p).map(({ title, cause }) => h('div', {}, badge(title, 'bad'), h('p', 'small', prose(sentence(cause))))),
  },
  { label: 'Your role', cell: (p) => words(p.role) },
];

/** @param {View} view */
export async function projects(view) {
  const data = await ask(Q.Projects, {}, view.signal);
  /** @param {ProjectInput} input */
  const create = async (input) => {
    const { createProject } = await ask(Q.CreateProject, { input });
    location.assign(href('project', { id: createProject.id }));
  };
  return [
    heading('Projects', 'A project keeps the options and crawls of one site, can crawl it on a schedule, and can be shared.'),
    h('div', 'card', data.projects.length ? table('Projects', COLUMNS, data.projects) : empty('No project yet', 'Make the first below.')),
    card('New project', settingsForm('Create project', {}, create)),
  ];
}

/** @param {ProjectDetail} shown */
function projectHeading(shown) {
  const { id, name, role, startUrl } = shown;
  const wait = siteWait();
  const remove = () => askUnlessGone(Q.DeleteProject, { id }).then(() => location.assign(href('projects')));
  const crawl = () => wait.during(site(startUrl), (signal) => startCrawl({ project: id }, signal));
  return [
    heading(name, [site(startUrl), scheduleInWords(shown), nextCrawl(shown)].filter(Boolean).join(' · '),
      role === 'OWNER' && action('Delete', remove, { tone: 'danger', confirm: `Delete ${name} with its crawls and imports for good?` }),
      role !== 'USER' && action('Crawl now', crawl, { tone: 'primary' })),
    wait,
  ];
}

/** @param {string} cause @param {ProjectDetail['crawls']} crawls */
function failureNotice(cause, [newest]) {
  return h('p', 'notice failure', prose(sentence(cause)), ' ',
    newest && isInterrupted(newest.state) && h('a', { href: href(`crawl/${newest.id}/live`) }, 'Go to the crawl'));
}

/** @param {NonNullable<ProjectDetail['searchConsole']>} source */
function searchConsoleCard({ property, lastImportedAt, lastError }) {
  const last = lastImportedAt ? `They were last imported on ${date(lastImportedAt)}.` : 'None have been imported yet.';
  return card('Search Console', h('p', 'muted prose break', `The figures of ${property} are imported after each scheduled crawl. ${last}`),
    notices(lastError ? [sentence(lastError)] : [], 'failure'));
}

/** @param {View} view */
export async function project(view) {
  const data = await ask(Q.ProjectDetails, {}, view.signal);
  const shown = data.projects.find((p) => p.id === view.get('id'));
  if (!shown) return [heading('Project', ''), empty('There is no such project', 'It may be deleted, or no longer shared with you.')];
  const saved = view.get('saved');
  view.set('saved', '');
  const onSave = () => {
    view.set('saved', '1');
    reload();
  };
  return [
    ...projectHeading(shown),
    ...notices(saved ? ['The settings are saved.'] : [], 'calm'),
    shown.lastError && failureNotice(shown.lastError, shown.crawls),
    card('Crawls', crawlTable(shown.crawls)),
    shown.role !== 'USER' && card('Settings', settingsEditor(shown, onSave)),
    webhookCard(shown),
    shown.searchConsole && searchConsoleCard(shown.searchConsole),
    view.app.viewer && membersCard(shown, view.app.viewer.name),
  ];
}
