/** Long enough for a browser to ask where to save it. */
const KEPT_MS = 5 * 60000;

/** On plain http Chrome blocks every download but those whose extension is in `kSafeExtensions`
 * (chrome/browser/download/insecure_download_blocking.cc). These are its kinds of text. */
const ALLOWED = /\.(txt|csv|tsv|json)$/;

/** WeChat's browser, or any Android WebView. These neither save files nor print. */
export const inAnotherApp = /MicroMessenger|; wv\)/.test(navigator.userAgent);

/** Has the browser download a file. @param {import("bobing-client").Download} file */
export function saveFile({ name, type, text, bytes }) {
  const allowed = ALLOWED.test(name) || /\.(xlsx|ics)$/.test(name);
  const blob = new Blob([bytes ?? text], { type: allowed ? type : "text/plain" });
  const href = URL.createObjectURL(blob);
  const download = allowed ? name : `${name}.txt`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
