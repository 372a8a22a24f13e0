// Files that the user hands to the server.

/** @import { FileInput } from '../types.js' */

/** @param {File} file @returns {Promise<FileInput>} */
export function encode(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: String(reader.result).split(',').at(-1) });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
