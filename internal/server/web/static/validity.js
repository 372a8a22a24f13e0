// Says what is wrong with a control's value, by the control's label, and leads the user to it.

import { number } from './format.js';

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/** A control's label in quotes, without any remark after a comma or in brackets. @param {Control} control */
export function nameOf(control) {
  const label = control.closest('label') ?? control.labels?.[0];
  const text = (label?.querySelector('span') ?? label)?.textContent ?? control.ariaLabel ?? control.name;
  return `“${text.split(/, | \(/)[0]}”`;
}

/** @param {HTMLInputElement} control */
function numbersOf({ step, min, max }) {
  const kind = Number.isInteger(Number(step)) ? 'a whole number' : 'a number';
  const steps = ['', '1', 'any'].includes(step) ? '' : ` in steps of ${step}`;
  /** @param {string} limit */
  const shown = (limit) => (Number.isInteger(Number(limit)) ? number(Number(limit), Infinity) : limit);
  if (min && max) return `${kind} from ${shown(min)} to ${shown(max)}${steps}`;
  if (min) return `${kind} of ${shown(min)} or more${steps}`;
  return max ? `${kind} of ${shown(max)} or less${steps}` : kind + steps;
}

/** Returns a sentence, or '' if the value is fine. @param {Control} control */
export function problemOf(control) {
  const { validity, value } = control;
  if (validity.valid) return '';
  if (validity.customError) return control.validationMessage;
  if (validity.valueMissing && !validity.badInput) return `Fill in ${nameOf(control)}.`;
  if (control instanceof HTMLInputElement && control.type === 'number') {
    return `${nameOf(control)} takes ${numbersOf(control)}${value && `, not ${value}`}.`;
  }
  if (validity.tooShort) return `${nameOf(control)} takes at least ${control.getAttribute('minlength')} characters.`;
  return `${nameOf(control)}: ${control.validationMessage}`;
}

/** Marks a control as wrong until it is edited, unfolds the sections around it, and gives it the focus. @param {Control} control */
export function pointAt(control) {
  for (let fold = control.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null) fold.open = true;
  control.ariaInvalid = 'true';
  control.addEventListener('input', () => (control.ariaInvalid = null), { once: true });
  control.focus();
}

/** @param {HTMLFormElement} form */
export function controlsOf(form) {
  return /** @type {Control[]} */ ([...form.querySelectorAll('input, textarea, select')]);
}
