/** Long enough for a browser to ask where to save it. */
const KEPT_MS = 5 * 60000;

/** Has the browser download what the page holds. @param {File} file */
export function saveFile(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
