// A project's schedule: its fields, and its cron expression in words.

import { h } from '../dom.js';
import { field, input, select } from '../forms.js';

/** @typedef {{days: string, time: string, zone: string}} Rhythm `days` is the last three fields of a cron expression. */

const CUSTOM = 'custom';
const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** The days that the form offers. */
const DAYS = new Map([
  ['* * *', 'Every day'],
  ...WEEKDAYS.map((day) => /** @type {const} */ ([`* * ${day.slice(0, 3).toUpperCase()}`, `Every ${day}`])),
  ['1 * *', 'On the first of each month'],
]);

const SHORTHANDS = new Map([['@daily', '0 0 * * *'], ['@weekly', '0 0 * * SUN'], ['@monthly', '0 0 1 * *']]);

/** @typedef {{schedule?: string | null, scheduleZone?: string | null}} Scheduled */

/** @param {string} schedule */
function withoutZone(schedule) {
  return schedule.replace(/^(CRON_)?TZ=\S+ /, '');
}

/** Returns null for a schedule that only cron can say. @param {Scheduled} project @returns {Rhythm | null} */
function rhythmOf({ schedule, scheduleZone }) {
  const cron = withoutZone(schedule ?? '');
  const [, minute, hour, days] = (SHORTHANDS.get(cron) ?? cron.toUpperCase()).match(/^(\d\d?) (\d\d?) (.+)$/) ?? [];
  return DAYS.has(days) ? { days, time: `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`, zone: scheduleZone ?? 'UTC' } : null;
}

/** Such as "Every Monday at 04:30 (Europe/Oslo)". @param {Scheduled} project */
export function scheduleInWords(project) {
  if (!project.schedule) return 'No schedule';
  const rhythm = rhythmOf(project);
  return `${rhythm ? `${DAYS.get(rhythm.days)} at ${rhythm.time}` : withoutZone(project.schedule)} (${project.scheduleZone})`;
}

/** @param {Scheduled} project */
export function scheduleFields(project) {
  const unset = { days: project.schedule ? CUSTOM : '', time: '03:00', zone: Intl.DateTimeFormat().resolvedOptions().timeZone };
  const { days, time, zone } = rhythmOf(project) ?? unset;
  const zones = [...new Set(['UTC', zone, ...Intl.supportedValuesOf('timeZone')])];
  const menu = select([['', 'Never'], ...DAYS, [CUSTOM, 'By a cron expression']], days, { name: 'days' });
  const clock = h('fieldset', 'contents',
    input('Time of day', { name: 'time', type: 'time', required: true, value: time }),
    field('Time zone', select(zones.map((name) => [name, name.replaceAll('_', ' ')]), zone, { name: 'zone' })));
  const cron = h('fieldset', 'contents', input('Cron expression', {
    name: 'schedule', required: true, value: days === CUSTOM && project.schedule, placeholder: 'CRON_TZ=UTC 30 4 * * 1-5',
  }));
  const follow = () => { // a disabled fieldset is neither checked nor sent
    clock.hidden = clock.disabled = !DAYS.has(menu.value);
    cron.hidden = cron.disabled = menu.value !== CUSTOM;
  };
  menu.addEventListener('change', follow);
  follow();
  return h('div', 'grid fields', field('Crawl automatically', menu), clock, cron);
}

/** Returns the schedule as it was written, unless the user has changed it. @param {FormData} values @param {Scheduled} project */
export function readSchedule(values, project) {
  const [days, time, zone] = ['days', 'time', 'zone'].map((name) => String(values.get(name)));
  if (!DAYS.has(days)) return days === CUSTOM ? String(values.get('schedule')) : null;
  const before = rhythmOf(project);
  if (before?.days === days && before.time === time && before.zone === zone) return project.schedule;
  const [hour, minute] = time.split(':').map(Number);
  return `CRON_TZ=${zone} ${minute} ${hour} ${days}`;
}
