// The organiser's spare link: keeping it, and getting back in with it. A browser can lose its copy of
// the token. Safari deletes a site's storage after 7 days of use without a visit.
import { keepBanquetKey } from "../client/banquet-keys.js";
import { codeIn } from "../client/codes.js";
import { h } from "../dom.js";
import { tell } from "../table/attempt.js";
import { bound, button, field, fold, form, go, submit } from "../views/controls.js";
import { keyPanel } from "../views/host/key-links.js";
import { confirmFirst, openSheet } from "../views/sheet.js";
import { t } from "../words/language.js";
import { banquetKeyLink } from "./key-links.js";
import { keptUntil } from "./stop-time.js";
import { w } from "./words.js";

/** @import { BanquetVisit } from "./visit.js" */

const pasted = { link: "" };

/** @param {BanquetVisit} visit */
const linkPanel = ({ code, token = "" }) => [
  h("p", w.spareLinkHint),
  keyPanel(t.roomLink, banquetKeyLink(code, token)),
];

/** Stands in for the console from when a token is issued until the organiser has a copy.
 * @param {BanquetVisit} visit @param {V1.Banquet} banquet @param {string} token */
export function keepLinkPage(visit, banquet, token) {
  function done() {
    keepBanquetKey(banquet, token, { onlyCopy: false });
    scrollTo(0, 0);
  }
  const saved = h("input", { type: "checkbox", required: true });
  return h(
    "main.narrow.column",
    h("div.page-head", h("h1", w.keepSpareLink), h("p", w.whyKeepSpareLink)),
    h(
      "section.card.stack",
      linkPanel(visit),
      form(done, h("label.choice", saved, h("span", w.spareLinkKept)), submit(w.goToConsole)),
      h("p.hint", keptUntil(banquet)),
    ),
  );
}

/** @param {BanquetVisit} visit */
export function openSpareLink(visit) {
  const replace = () => visit.send("POST", "/host-token", {}, "host");
  openSheet(w.spareLink, () => [
    linkPanel(visit),
    button(w.replaceLinks, () => confirmFirst(w.replaceLinks, w.replaceLinksHint, replace)),
  ]);
}

function followPastedLink() {
  const text = pasted.link.normalize("NFKC");
  const key = text.match(/#(spare|helper)=\S+/)?.[0];
  if (!key || !text.includes("/b/")) return tell(() => w.notASpareLink);
  pasted.link = "";
  go(`/b/${codeIn(text)}${key}`);
}

/** For the guests' page, which is what an organiser gets in a browser that has no token. */
export const wayBackIn = () =>
  h(
    "section.card",
    fold(
      w.areYouOrganiser,
      h("p", w.howToGetBackIn),
      form(
        followPastedLink,
        field(w.pasteSpareLink, h("input", { required: true, ...bound(pasted, "link") })),
        submit(w.goToConsole, ""),
      ),
      h("p.hint", w.noSpareLink),
    ),
  );
