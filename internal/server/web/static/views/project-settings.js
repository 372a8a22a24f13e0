// The form for a project's settings, which several members may have open at once.

import { ask, codeOf } from '../api.js';
import { fill, h } from '../dom.js';
import { form, input } from '../forms.js';
import * as Q from '../queries.js';
import { controlsOf, nameOf } from '../validity.js';
import { optionFields, readOptions } from './options.js';
import { readSchedule, scheduleFields } from './schedule.js';

/** @import { ProjectDetail, ProjectInput } from '../../types.js' */
/** @import { Control } from '../validity.js' */

/** @typedef {Map<string, string>} Values What a form's controls hold, by their names. */

/** @param {string} label @param {Partial<ProjectDetail>} project @param {(input: ProjectInput) => Promise<unknown>} store */
export function settingsForm(label, project, store) {
  /** @param {FormData} values */
  const submit = (values) => store({
    name: String(values.get('name')), startUrl: String(values.get('startUrl')), options: readOptions(values), schedule: readSchedule(values, project),
    keepCrawls: Number(values.get('keepCrawls')) || null, pageQuota: Number(values.get('pageQuota')) || null,
  });
  const ownersOnly = project.role === 'ADMIN';
  return form(label, submit,
    h('div', 'grid fields',
      input('Name', { name: 'name', required: true, value: project.name }),
      input('Address of the site', { name: 'startUrl', required: true, value: project.startUrl, placeholder: 'https://shop.example/' }),
      input('Crawls to keep', { name: 'keepCrawls', type: 'number', min: 1, value: project.keepCrawls, placeholder: 'All' }),
      input(`Page quota of a crawl${ownersOnly ? ' (set by owners)' : ''}`, {
        name: 'pageQuota', type: 'number', min: 1, value: project.pageQuota, placeholder: 'None', readonly: ownersOnly,
      })),
    scheduleFields(project),
    h('details', 'more', h('summary', {}, 'Options'), h('div', 'stack', optionFields(project.options))));
}

/**
 * The form of a stored project. If another member saved first, it is drawn again with their changes and the user's own.
 * @param {ProjectDetail} project
 * @param {() => unknown} saved
 */
export function settingsEditor(project, saved) {
  const place = h('div', 'stack');
  /** @param {ProjectDetail} base @returns {HTMLFormElement} */
  const formOf = (base) => {
    const fields = settingsForm('Save', base, async (input) => {
      try {
        await ask(Q.UpdateProject, { id: base.id, input, revision: base.revision });
        saved();
      } catch (error) {
        const latest = codeOf(error) === 'CONFLICT' && (await ask(Q.ProjectDetails, {})).projects.find(({ id }) => id === base.id);
        if (!latest) throw error;
        showMerged(place, shown, valuesOf(fields), formOf(latest));
      }
    });
    const shown = valuesOf(fields);
    return fields;
  };
  return fill(place, formOf(project));
}

/** @param {Control} control @returns {control is HTMLInputElement & {type: 'checkbox'}} */
function isTick(control) {
  return control.type === 'checkbox';
}

/** @param {Control} control */
function valueOf(control) {
  return isTick(control) ? (control.checked ? 'on' : 'off') : control.value;
}

/** @param {HTMLFormElement} fields @returns {Values} */
function valuesOf(fields) {
  return new Map(controlsOf(fields).map((control) => [control.name, valueOf(control)]));
}

/** @param {Control} control @param {string} value */
function setValue(control, value) {
  if (isTick(control)) control.checked = value === 'on';
  else control.value = value;
  control.dispatchEvent(new Event('change', { bubbles: true }));
}

/** @param {Control} control */
function valueInWords(control) {
  const text = control instanceof HTMLSelectElement ? control.selectedOptions[0].text : valueOf(control);
  return text.replaceAll('\n', ', ') || 'empty';
}

/**
 * Puts the user's edits into the form of the latest settings, and lists what the other member changed.
 * @param {HTMLElement} place
 * @param {Values} base What the user began with.
 * @param {Values} mine
 * @param {HTMLFormElement} latest
 */
function showMerged(place, base, mine, latest) {
  const changes = [];
  for (const control of controlsOf(latest)) {
    const [before, own, theirs] = [base.get(control.name), mine.get(control.name) ?? '', valueOf(control)];
    const edited = own !== before && own !== theirs;
    if (theirs !== before && !control.matches(':disabled')) {
      changes.push(`${nameOf(control)} is now ${valueInWords(control)}.${edited ? ' Saving replaces that with yours.' : ''}`);
    }
    if (edited) setValue(control, own);
  }
  const notice = h('div', { class: 'notice stack', role: 'alert', tabindex: -1 },
    h('strong', {}, 'Not saved yet: someone else changed these settings while you were editing.'),
    h('ul', {}, changes.map((change) => h('li', {}, change))),
    h('p', {}, 'The form now has their changes and yours. Check it, and save again.'));
  fill(place, notice, latest);
  notice.focus();
}
