// Files that the user hands to the server.

import { h } from './dom.js';

/** @import { FileInput } from '../types.js' */
/** @import { Attributes } from './dom.js' */

/** @param {Blob} file @returns {Promise<string>} */
export function dataUrl(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error('The file can’t be read. If it is a folder, choose the files in it.'));
    reader.readAsDataURL(file);
  });
}

/** @param {string} name @param {string} url A data URL in base64. @returns {FileInput} */
export function fileInput(name, url) {
  return { name, base64: url.split(',')[1] ?? '' };
}

/** @param {File} file */
export async function encode(file) {
  return fileInput(file.name, await dataUrl(file));
}

/**
 * A button that opens the dialog for files.
 * @param {string} label
 * @param {Attributes} attributes Of its input.
 * @param {(files: File[]) => unknown} take
 */
export function chooser(label, attributes, take) {
  const box = h('input', { type: 'file', class: 'unseen', ...attributes });
  box.onchange = () => {
    const files = [...box.files ?? []];
    box.value = ''; // or choosing a corrected file of the same name would be no change
    if (files.length) take(files);
  };
  return h('label', 'button chooser', label, box);
}
