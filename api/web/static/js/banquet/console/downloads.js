// The prize list and the sealed record. They need the token, which a plain link can't send.
import { BASE_PATH } from "../../base-path.js";
import { NoAnswer, Refusal } from "../../client/requests.js";
import { h } from "../../dom.js";
import { attempt } from "../../table/attempt.js";
import { button, card } from "../../views/controls.js";
import { language, t } from "../../words/language.js";
import { clockTime } from "../stop-time.js";
import { w } from "../words.js";

/** @import { BanquetVisit } from "../visit.js" */

/** Long enough for a browser to ask where to save it. */
const KEPT_MS = 5 * 60000;

/** It has no timeout, as a large record can take minutes on a hall's Wi-Fi.
 * @param {BanquetVisit} visit @param {string} file */
async function download({ path, token, code }, file) {
  const headers = { Authorization: `Bearer ${token}`, "Accept-Language": language };
  let response, body;
  try {
    response = await fetch(`${BASE_PATH}/v1${path}/${file}`, { headers, cache: "no-store" });
    body = await (response.ok ? response.blob() : response.json());
  } catch {
    throw new NoAnswer(file);
  }
  if (!response.ok)
    throw response.status < 500 && body?.code ? new Refusal(body) : new NoAnswer(file);
  const named = response.headers.get("Content-Disposition")?.match(/filename="([^"]+)"/)?.[1];
  const href = URL.createObjectURL(body);
  const download = named ?? `bobing-${code}-${file}`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
export function downloadsCard(visit, { status, expires_at: expires }) {
  const save = (/** @type {string} */ file) => () => attempt(() => download(visit, file));
  return card(
    t.downloads,
    /MicroMessenger/.test(navigator.userAgent) && h("p.callout", w.downloadsInWeChat),
    button(t.prizesFile, save("prizes.csv"), { class: status === "finished" && "main" }),
    button(t.logFile, save("export")),
    h("p.hint", w.downloadBefore(clockTime(expires))),
  );
}
