// Asks where the site's texts are. What is typed here goes into requests' bodies, and nowhere else.

import { fill, h } from '../dom.js';
import { form, input } from '../forms.js';
import { card } from '../parts.js';
import { outLink } from './proposals.js';

/** @import { Destination, DestinationKind, Publishing } from '../../types.js' */
/** @import { View } from '../view.js' */

/** @typedef {NonNullable<Publishing['crawl']>['publishing']} Ways */

/** @type {Record<DestinationKind, [string, string]>} */
const KINDS = {
  WORDPRESS: ['WordPress', 'Its posts and pages are edited, and WordPress keeps a revision of each.'],
  SOURCE: ['A folder of files', 'The Markdown or HTML that the site is built from, as with Hugo or Jekyll.'],
};

/** @param {View} view @param {Ways} ways @param {(destination: Destination) => Promise<void>} submit */
export function destinationForm(view, ways, submit) {
  const kinds = ways.takesAccess ? /** @type {DestinationKind[]} */ (Object.keys(KINDS)) : ways.destinations;
  if (!kinds.length) return notSetUp(view);
  let kind = kinds.find((name) => name === (ways.passwordsUrl ? 'WORDPRESS' : 'SOURCE')) ?? kinds[0];
  const fields = h('div', 'stack', fieldsFor(view, ways, kind));
  /** @param {DestinationKind} name */
  const choice = (name) => h('label', 'choice',
    h('input', { type: 'radio', name: 'kind', checked: name === kind, change: () => fill(fields, fieldsFor(view, ways, (kind = name))) }),
    h('span', {}, h('strong', {}, KINDS[name][0]), h('span', 'muted small', KINDS[name][1])));
  /** @param {FormData} values */
  const send = (values) => {
    const typed = (/** @type {string} */ name) => String(values.get(name) ?? '').trim() || null;
    return submit({ kind, folder: typed('folder'), user: typed('user'), password: typed('password') });
  };
  return h('div', 'card destination', form('Preview the changes', send,
    h('fieldset', {}, h('legend', {}, `Where is ${view.crawl.site.name} edited?`), h('div', 'grid', kinds.map(choice))), fields));
}

/** @param {View} view @param {Ways} ways @param {DestinationKind} kind */
function fieldsFor(view, ways, kind) {
  const required = !ways.destinations.includes(kind);
  const what = kind === 'SOURCE' ? 'folder' : 'login';
  if (!ways.takesAccess) return [h('p', 'muted', `This uses the ${what} that the server’s operator has set up for the project.`)];
  const optional = !required && h('p', 'muted', `A ${what} is set up already. Leave this empty to use it.`);
  if (kind === 'SOURCE') {
    return [
      optional,
      input('Folder', { name: 'folder', required, placeholder: '/Users/you/sites/blog' }),
      h('p', 'muted small', 'Its full path on this computer. Choose the project’s own folder, not the one that it builds into. Nothing outside it is changed.'),
    ];
  }
  const passwordsUrl = ways.passwordsUrl ?? new URL('/wp-admin/profile.php#application-passwords-section', view.crawl.homeUrl).href;
  return [
    optional,
    h('ol', 'steps',
      h('li', {}, 'Open ', outLink(passwordsUrl, 'your profile in WordPress'), ' (Users, then Profile), as an editor or administrator.'),
      h('li', {}, 'Under ', h('strong', {}, 'Application Passwords'), ', type a name such as “sitegraph”, and add it.'),
      h('li', {}, 'Copy the password that WordPress shows. Your usual one does not work here.')),
    h('div', 'grid',
      input('WordPress user', { name: 'user', required, autocapitalize: 'off' }),
      input('Application password', { name: 'password', type: 'password', required })),
    h('p', 'muted small', 'The password is sent only to your site. It is never saved, and is forgotten when you leave this screen.'),
  ];
}

/** @param {View} view */
function notSetUp(view) {
  return card('This server cannot edit the site yet',
    h('p', 'prose', 'A server with accounts takes no folder or password from a browser. Ask its operator to connect this site’s project '
      + 'to its WordPress or to its folder of files. An admin of the project can then apply links here.'),
    h('p', 'prose', 'Until then, ', h('a', { href: view.href('tasks', { status: 'TODO' }) }, 'download the tasks as a sheet'),
      ' and add the links by hand. The next crawl marks each one as done.'));
}
