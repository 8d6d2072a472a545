// The organiser's spare link: keeping it, and getting back in with it. A browser can lose its copy of
// the token. Safari deletes a site's storage after 7 days of use without a visit.
import { codeIn } from "../codes.js";
import { h } from "../dom.js";
import { note } from "../notes.js";
import { tell } from "../table/attempt.js";
import { bound, button, field, fold, form, go, submit } from "../views/controls.js";
import { keyPanel } from "../views/host/key-links.js";
import { confirmFirst, openSheet } from "../views/sheet.js";
import { t } from "../words/language.js";
import { banquetKeyLink } from "./key-links.js";
import { keptUntil } from "./stop-time.js";

/** @import { BanquetVisit } from "./visit.js" */

const pasted = { link: "" };

/** @param {BanquetVisit} visit */
const linkPanel = ({ code, token = "" }) => [
  h("p", t.banquetSpareLinkHint),
  keyPanel(t.roomLink, banquetKeyLink(code, token)),
];

/** Stands in for the console from when a token is issued until the organiser has a copy.
 * @param {BanquetVisit} visit @param {V1.Banquet} banquet */
export function keepLinkPage(visit, banquet) {
  function done() {
    note(banquet.code, { onlyCopy: false });
    scrollTo(0, 0);
  }
  const saved = h("input", { type: "checkbox", required: true });
  return h(
    "main.narrow.column",
    h("div.page-head", h("h1", t.banquetKeepSpareLink), h("p", t.whyKeepSpareLink)),
    h(
      "section.card.stack",
      linkPanel(visit),
      form(done, h("label.choice", saved, h("span", t.spareLinkKept)), submit(t.goToConsole)),
      h("p.hint", keptUntil(banquet)),
    ),
  );
}

/** @param {BanquetVisit} visit */
export function openSpareLink(visit) {
  const replace = () => visit.send((log) => log.replaceHostToken());
  openSheet(t.banquetSpareLink, () => [
    linkPanel(visit),
    button(t.replaceLinks, () => confirmFirst(t.replaceLinks, t.replaceLinksHint, replace)),
  ]);
}

function followPastedLink() {
  const text = pasted.link.normalize("NFKC");
  const key = text.match(/#(spare|helper)=\S+/)?.[0];
  if (!key || !text.includes("/b/")) return tell(() => t.notASpareLink);
  pasted.link = "";
  go(`/b/${codeIn(text)}${key}`);
}

/** For the guests' page, which is what an organiser gets in a browser that has no token. */
export const wayBackIn = () =>
  h(
    "section.card",
    fold(
      t.areYouOrganiser,
      h("p", t.howToGetBackIn),
      form(
        followPastedLink,
        field(t.pasteSpareLink, h("input", { required: true, ...bound(pasted, "link") })),
        submit(t.goToConsole, ""),
      ),
      h("p.hint", t.noSpareLink),
    ),
  );
