// The rule by which typed text finds a page. It is that of Go's package textmatch, which the server's filters use.

/** Upper case comes first, so that letters with two small forms, such as σ and ς, become one. @param {string} text */
function fold(text) {
  return text.normalize('NFC').replaceAll('İ', 'i').toUpperCase().toLowerCase().replaceAll('ς', 'σ');
}

/** Decodes each run of %XX that is valid UTF-8, and leaves any other alone. @param {string} url */
function decode(url) {
  return url.replace(/(%[\da-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}

/**
 * Returns a test of whether a page's title, or its URL as it is or decoded, has the typed text in any letter case.
 * @param {string} typed
 * @returns {(url: string, title?: string | null) => boolean}
 */
export function pageMatcher(typed) {
  const plain = fold(typed);
  const decoded = fold(decode(typed));
  return (url, title) => fold(url).includes(plain) || fold(decode(url)).includes(decoded) || fold(title ?? '').includes(plain);
}
