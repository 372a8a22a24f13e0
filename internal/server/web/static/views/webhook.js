// A project's webhook, which hears of its scheduled crawls.

import { ask, codeOf } from '../api.js';
import { fill, h } from '../dom.js';
import { date, sentence } from '../format.js';
import { action, field, form, input, select } from '../forms.js';
import { card, facts, notices } from '../parts.js';
import * as Q from '../queries.js';

/** @import { ProjectDetail, WebhookFormat } from '../../types.js' */

/** @type {Map<WebhookFormat, string>} */
const FORMATS = new Map([['SLACK', 'Slack message'], ['JSON', 'JSON for a webhook']]);

/** @param {ProjectDetail} project */
export function webhookCard(project) {
  const { id } = project;
  const mayChange = project.role !== 'USER';
  const place = h('div', { class: 'stack', tabindex: -1 });
  const outcome = h('div', { role: 'status' });
  /** @param {ProjectDetail['webhook']} webhook */
  const draw = (webhook) => fill(place, webhook && delivery(webhook), ...(mayChange ? controls(webhook) : []));
  /** @param {ProjectDetail['webhook']} webhook @param {string[]} said */
  const redraw = (webhook, ...said) => {
    draw(webhook).focus();
    fill(outcome, notices(said, 'calm'));
  };
  /** @param {FormData} values */
  const set = async (values) => {
    const format = /** @type {WebhookFormat} */ (values.get('format'));
    const { setWebhook } = await ask(Q.SetWebhook, { id, url: String(values.get('url')), format });
    redraw(setWebhook.webhook, 'The webhook is set. Send a test to see that it arrives.');
  };
  const test = async () => {
    fill(outcome);
    try {
      redraw((await ask(Q.TestWebhook, { id })).testWebhook.webhook, 'The test message arrived.');
    } catch (error) {
      const { webhook } = (await ask(Q.Projects, {})).projects.find((other) => other.id === id) ?? {};
      if (codeOf(error) !== 'CONFLICT' || !webhook?.lastError) throw error;
      redraw(webhook); // its last attempt has the cause
      fill(outcome, notices(['The test message did not arrive.'], 'failure'));
    }
  };
  const remove = () => ask(Q.RemoveWebhook, { id }).then(() => redraw(null, 'The webhook is removed.'));
  /** @param {ProjectDetail['webhook']} webhook @returns {HTMLElement[]} */
  const controls = (webhook) => (webhook ? [
    h('div', 'row', action('Send a test', test), action('Remove the webhook', remove, { tone: 'danger', confirm: 'Stop sending these alerts?' })),
    h('details', {}, h('summary', {}, 'Use another webhook'), webhookForm(set, webhook.format)),
  ] : [webhookForm(set, 'SLACK')]);
  const purpose = 'Tells Slack, or any webhook, when a scheduled crawl fails or finds new errors, new orphans or lost links.';
  return (mayChange || project.webhook) && card('Alerts',
    h('p', 'muted prose', purpose, !project.schedule && ' This project has no schedule yet.'), outcome, draw(project.webhook));
}

/** @param {NonNullable<ProjectDetail['webhook']>} webhook */
function delivery({ format, lastSentAt, lastError }) {
  return facts([
    ['Sent as', FORMATS.get(format)],
    ['Last delivered', lastSentAt ? date(lastSentAt) : 'Nothing yet'],
    ['Last attempt', lastError && h('span', 'bad', sentence(lastError))],
  ]);
}

/** @param {(values: FormData) => Promise<unknown>} set @param {WebhookFormat} format */
function webhookForm(set, format) {
  return form('Set the webhook', set, h('div', 'grid',
    input('Webhook URL (it is kept secret, and not shown again)', { name: 'url', required: true, inputmode: 'url', placeholder: 'https://hooks.slack.com/services/…' }),
    field('Send as', select([...FORMATS], format, { name: 'format' }))));
}
