// Labelled controls, and forms and buttons that show their own progress and errors.

import { fill, h } from './dom.js';
import { messageOf, prose } from './parts.js';
import { controlsOf, nameOf, pointAt, problemOf } from './validity.js';

/** @import { Attributes, Child } from './dom.js' */
/** @import { View } from './view.js' */

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h('label', 'field', h('span', {}, label), control);
}

/** @param {string} label @param {Attributes} attributes */
export function input(label, attributes) {
  return field(label, h('input', { autocomplete: 'off', spellcheck: 'false', ...attributes }));
}

/** @param {string} label @param {Attributes} attributes */
export function tick(label, attributes) {
  return h('label', 'tick', h('input', { type: 'checkbox', ...attributes }), label);
}

let hints = 0;

/** Puts a line of explanation below a field or a tick. @param {HTMLLabelElement} labelled @param {string} [hint] */
export function withHint(labelled, hint) {
  if (!hint) return labelled;
  const id = `hint-${++hints}`;
  labelled.querySelector('input, textarea, select')?.setAttribute('aria-describedby', id);
  return h('div', 'hinted', labelled, h('p', { id, class: 'muted small' }, hint));
}

/** @param {(readonly [string, string])[]} options Values and labels. @param {string} chosen @param {Attributes} attributes */
export function select(options, chosen, attributes) {
  return h('select', attributes, options.map(([value, label]) => h('option', { value, selected: value === chosen }, label)));
}

/**
 * A control whose value lives in the view's URL.
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} label
 * @property {[string, string][]} [options] Makes it a menu.
 * @property {'tick' | 'number'} [type] It is a search box otherwise.
 * @property {string} [placeholder]
 * @property {number} [min] Of a number; 0 unless given.
 * @property {number} [max]
 * @property {number | 'any'} [step] A number is whole unless this is given.
 */

const TYPING_PAUSE = 250;

/** @param {View} view @param {Setting} setting @param {() => unknown} changed */
export function control(view, { name, label, options, type, placeholder, min = 0, max, step }, changed) {
  /** @param {string} value */
  const set = (value) => {
    if (view.signal.aborted) return;
    view.set(name, value);
    changed();
  };
  const value = view.get(name);
  if (options) return field(label, select(options, value, { change: (event) => set(event.target.value) }));
  if (type === 'tick') return tick(label, { checked: Boolean(value), change: (event) => set(event.target.checked ? '1' : '') });
  const range = type === 'number' ? { min, max, step } : {};
  return typedControl(label, { type: type ?? 'search', value, placeholder, ...range }, set);
}

/**
 * Passes on what is typed, after a pause. A wrong value gets a message instead.
 * @param {string} label
 * @param {Attributes} attributes
 * @param {(value: string) => void} set
 */
function typedControl(label, attributes, set) {
  const problem = h('p', { class: 'problem', role: 'alert' });
  /** @param {HTMLInputElement} box */
  const settle = (box) => {
    box.ariaInvalid = box.validity.valid ? null : 'true';
    if (!box.validity.valid) return element.after(fill(problem, problemOf(box)));
    problem.remove();
    set(box.value.trim());
  };
  let timer = 0;
  const element = input(label, {
    ...attributes,
    input: (event) => {
      clearTimeout(timer);
      timer = setTimeout(() => settle(event.target), TYPING_PAUSE);
    },
  });
  return element;
}

/** @param {HTMLButtonElement} button @param {HTMLElement} outcome @param {() => Promise<unknown>} run */
async function attempt(button, outcome, run) {
  if (button.ariaDisabled) return;
  button.ariaDisabled = 'true'; // a disabled button would lose the keyboard's focus
  fill(outcome).hidden = true;
  await run().catch((error) => (fill(outcome, prose(messageOf(error))).hidden = false));
  button.ariaDisabled = null;
}

/** Throws the problem of a form's first wrong value, and leads the user to it. @param {HTMLFormElement} fields */
export function check(fields) {
  const controls = controlsOf(fields);
  for (const control of controls) control.ariaInvalid = null;
  const wrong = controls.find((control) => control.willValidate && !control.validity.valid);
  if (!wrong) return;
  pointAt(wrong);
  throw new Error(problemOf(wrong));
}

/**
 * The server names a field in backticks. Where the form has a control of that name, this calls it by its label, and leads
 * the user to it.
 * @param {HTMLFormElement} fields
 * @param {any} error
 * @returns {never}
 */
function blame(fields, error) {
  let message = String(error.message);
  const named = controlsOf(fields).filter(({ name }) => name && message.includes(`\`${name}\``));
  for (const control of named) message = message.replaceAll(`\`${control.name}\``, nameOf(control));
  if (named.length) pointAt(named.find(({ value }) => value) ?? named[0]);
  throw new Error(message, { cause: error.cause });
}

/**
 * A form that checks its values, and shows what `submit` throws. Name each control as GraphQL names its field.
 * @param {string} label Of its button.
 * @param {(values: FormData, form: HTMLFormElement) => Promise<unknown>} submit
 * @param {Child[]} children
 */
export function form(label, submit, ...children) {
  const button = h('button', 'primary', label);
  const outcome = h('p', { class: 'notice failure', role: 'alert', hidden: true });
  /** @param {HTMLFormElement} fields */
  const send = async (fields) => {
    check(fields);
    await submit(new FormData(fields), fields).catch((error) => blame(fields, error));
  };
  return h('form', {
    class: 'stack',
    novalidate: true, // the browser says nothing of a control in a folded section
    submit: (event) => {
      event.preventDefault();
      attempt(button, outcome, () => send(event.target));
    },
  }, ...children, outcome, h('div', {}, button));
}

/**
 * @param {string} label
 * @param {() => Promise<unknown>} run
 * @param {{tone?: string, confirm?: string}} [options] A question to ask first.
 */
export function action(label, run, options = {}) {
  const outcome = h('span', { class: 'bad small', role: 'alert', hidden: true });
  const button = h('button', { type: 'button', class: options.tone }, label);
  button.onclick = () => (!options.confirm || confirm(options.confirm)) && attempt(button, outcome, run);
  return h('span', 'row', button, outcome);
}
