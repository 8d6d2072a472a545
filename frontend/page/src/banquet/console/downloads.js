// The prize list and the sealed record. They need the token, which a plain link can't send.
import { h } from "../../dom.js";
import { inAnotherApp, saveFile } from "../../save-file.js";
import { button, card, link } from "../../views/controls.js";
import { prizeLists } from "../../views/game/results.js";
import { t } from "../../words/language.js";
import { clockTime } from "../stop-time.js";

/** @import { BanquetVisit } from "../visit.js" */

/** @param {BanquetVisit} visit @param {Parameters<import("bobing-client").Banquet["download"]>[0]} file */
export const download = (visit, file) => visit.send((log) => log.download(file).then(saveFile));

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
export function downloadsCard(visit, { status, expires_at: expires }) {
  const look = { class: status === "finished" && "main" };
  return card(
    t.downloads,
    inAnotherApp && h("p.callout", t.banquetDownloadsInApp),
    prizeLists((file, label) => button(label, () => download(visit, file), look)),
    button(t.logFile, () => download(visit, "export")),
    link(`/verify?banquet=${visit.code}`, t.checkRecord),
    h("p.hint", t.downloadBefore(clockTime(expires))),
  );
}
