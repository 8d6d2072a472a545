/** Long enough for a browser to ask where to save it. */
const KEPT_MS = 5 * 60000;

/** On plain http Chrome blocks every download but those whose extension is in `kSafeExtensions`
 * (chrome/browser/download/insecure_download_blocking.cc). These are its kinds of text. */
const ALLOWED = /\.(txt|csv|tsv|json)$/;

/** Has the browser download a text file that the page holds. @param {File} text */
export function saveFile(text) {
  const file = ALLOWED.test(text.name)
    ? text
    : new File([text], `${text.name}.txt`, { type: "text/plain" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
