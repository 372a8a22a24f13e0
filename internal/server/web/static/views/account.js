// The viewer's password and tokens.

import { ask, askUnlessGone } from '../api.js';
import { fill, h } from '../dom.js';
import { date } from '../format.js';
import { action, form, input, tick } from '../forms.js';
import { card, empty, heading, notices, prose, slot } from '../parts.js';
import * as Q from '../queries.js';
import { table } from '../table.js';

/** @import { View } from '../view.js' */

/** @param {View} view */
export function account(view) {
  if (!view.app.viewer) {
    return [heading('Account', ''), empty('This server has no accounts', 'To share it with a team, run `sitegraph accounts add NAME`.')];
  }
  const signOut = h('form', { method: 'post', action: '/logout' }, h('button', {}, 'Sign out'));
  const tokensCard = tokens(view);
  return [heading('Account', `Signed in as ${view.app.viewer.name}.`, signOut), tokensCard, password(tokensCard.refresh)];
}

/** @param {View} view */
function tokens(view) {
  const secrets = h('div', { class: 'stack', role: 'status' });
  /** The secrets of the tokens that were just made, by their IDs. Each stays for as long as its token. @type {Map<string, HTMLElement>} */
  const made = new Map();
  /** @param {string} id @returns {Promise<unknown>} */
  const revoke = (id) => askUnlessGone(Q.RevokeToken, { id }).then(list.refresh);
  const list = slot(async () => {
    const shown = [...made];
    const valid = (await ask(Q.Tokens, {}, view.signal)).viewer?.tokens ?? [];
    for (const [id, secret] of shown) if (!valid.some((token) => token.id === id)) secret.remove();
    return valid.length ? table('Tokens', [
      { label: 'Name', kind: 'text', cell: (token) => token.name },
      { label: 'Made', cell: (token) => date(token.createdAt) },
      { label: 'Last used', cell: (token) => date(token.lastUsedAt) },
      { label: 'Actions', cell: (token) => action('Revoke', () => revoke(token.id), { tone: 'danger' }) },
    ], valid) : h('p', 'muted', prose('You have no token. A script sends one as `Authorization: Bearer TOKEN`.'));
  });
  /** @param {FormData} values @param {HTMLFormElement} fields */
  const create = async (values, fields) => {
    const name = String(values.get('name'));
    const { createToken: { token, secret } } = await ask(Q.CreateToken, { name });
    const notice = h('p', 'notice calm', `Copy the token for “${name}” now, since it is not shown again: `, h('code', 'secret', secret));
    made.set(token.id, secrets.appendChild(notice));
    fields.reset();
    await list.refresh();
  };
  const element = card('Tokens for scripts', list, secrets,
    form('Make a token', create, h('div', 'grid fields', input('What it is for', { name: 'name', required: true }))));
  return Object.assign(element, { refresh: list.refresh });
}

/** @param {() => unknown} onChange Is called once the password is changed. */
function password(onChange) {
  const done = h('div', { role: 'status' });
  /** @param {FormData} values @param {HTMLFormElement} fields */
  const change = async (values, fields) => {
    fill(done);
    if (values.get('new') !== values.get('repeated')) throw new Error('`repeated` differs from the new password. Nothing was changed.');
    const keep = values.has('keep');
    await ask(Q.ChangePassword, { old: String(values.get('old')), new: String(values.get('new')), keep });
    fields.reset();
    fill(done, notices([`Your password is changed. Your tokens ${keep ? 'stay valid' : 'are revoked'}.`], 'calm'));
    onChange();
  };
  return card('Password', form('Change password', change, h('div', 'grid fields',
    input('Present password', { name: 'old', type: 'password', required: true, autocomplete: 'current-password' }),
    input('New password', { name: 'new', minlength: 10, type: 'password', required: true, autocomplete: 'new-password' }),
    input('Repeat the new one', { name: 'repeated', type: 'password', required: true, autocomplete: 'new-password' })),
  tick('Keep my tokens valid', { name: 'keep' })), done);
}
