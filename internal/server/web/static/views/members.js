// Who shares a project.

import { ask, askUnlessGone } from '../api.js';
import { h } from '../dom.js';
import { words } from '../format.js';
import { action, field, form, input, select } from '../forms.js';
import { card } from '../parts.js';
import * as Q from '../queries.js';
import { table } from '../table.js';
import { href, reload } from '../view.js';

/** @import { ProjectDetail, ProjectRole } from '../../types.js' */

/** @typedef {ProjectDetail['members'][number]} Member */

/** From the lowest to the highest. @type {[ProjectRole, string][]} */
const ROLES = [['USER', 'User: reads'], ['ADMIN', 'Admin: also runs crawls and manages members'], ['OWNER', 'Owner: everything']];

/** @param {string} role */
function rankOf(role) {
  return ROLES.findIndex(([name]) => name === role);
}

/** @param {ProjectDetail} project @param {string} role */
function mayManage(project, role) {
  return project.role === 'OWNER' || (project.role === 'ADMIN' && role !== 'OWNER');
}

/** @param {ProjectDetail} project @param {Member} member @param {Member | undefined} own */
function removeButton(project, member, own) {
  const remove = () => askUnlessGone(Q.RemoveMember, { project: project.id, name: member.name });
  if (member !== own) {
    return mayManage(project, member.role)
      && action('Remove', () => remove().then(reload), { tone: 'danger', confirm: `Remove ${member.name} from ${project.name}?` });
  }
  if (own.role === 'OWNER' && project.members.filter(({ role }) => role === 'OWNER').length === 1) {
    return h('span', 'muted small', 'The only owner can’t leave');
  }
  return action('Leave', () => remove().then(() => location.assign(href('projects'))), {
    tone: 'danger', confirm: `Leave ${project.name}? You lose your role in it until another member adds you again.`,
  });
}

/** @param {ProjectDetail} project @param {Member | undefined} own */
function memberForm(project, own) {
  /** @param {FormData} values */
  const submit = async (values) => {
    const name = String(values.get('name')).trim();
    const role = /** @type {ProjectRole} */ (values.get('role'));
    const lowersOwn = name.toLowerCase() === own?.name.toLowerCase() && rankOf(role) < rankOf(own.role);
    if (lowersOwn && !confirm(`Lower your own role to ${role.toLowerCase()}? Only another member can raise it again.`)) return;
    await ask(Q.SetMember, { project: project.id, name, role });
    reload();
  };
  return form('Add or change', submit, h('div', 'row controls', input('Account', { name: 'name', required: true }),
    field('Role', select(ROLES.filter(([role]) => mayManage(project, role)), 'USER', { name: 'role' }))));
}

/** @param {ProjectDetail} project @param {string} viewer The name of the user's account. */
export function membersCard(project, viewer) {
  const own = project.members.find(({ name }) => name === viewer);
  return card('Members', table('Members', [
    { label: 'Account', kind: 'text', cell: (member) => [member.name, member === own && h('span', 'muted', ' (you)')] },
    { label: 'Role', cell: (member) => words(member.role) },
    { label: 'Actions', cell: (member) => removeButton(project, member, own) },
  ], project.members), project.role !== 'USER' && memberForm(project, own));
}
