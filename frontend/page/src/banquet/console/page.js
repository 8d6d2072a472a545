// The console of the organiser and the cohosts.
import { BASE_PATH } from "../../base-path.js";
import { h } from "../../dom.js";
import { button, card, link } from "../../views/controls.js";
import { spacedCode } from "../../views/share.js";
import { openSpareLink } from "../spare-link.js";
import { stopCountdown } from "../stop-time.js";
import { statusLine, tally } from "../summary.js";
import { t } from "../../words/language.js";
import { confirmDeleting, confirmResigning, openCohosts } from "./access.js";
import { downloadsCard } from "./downloads.js";
import { finalCard } from "./final.js";
import { guestsCard } from "./guests.js";
import { openInvitation, playControls } from "./play.js";
import { openSettings } from "./settings.js";
import { tablesCard } from "./tables.js";

/** @import { BanquetVisit } from "../visit.js" */

/** In a tab of its own, to be dragged to the projector. @param {string} label */
const screenLink = (label) => h("a.button", { href: "?view=screen", target: "_blank" }, label);

/** @param {BanquetVisit} visit */
function preparations(visit) {
  /** @param {string} hint @param {import("../../dom.js").View} action */
  const step = (hint, action) => h("li.stack.tight", action, h("p.hint", hint));
  return card(
    t.beforeStart,
    h(
      "ol.stack",
      step(t.printCardsHint, link("?view=cards", t.printCards)),
      step(
        t.hallScreenHint(location.host + BASE_PATH, spacedCode(visit.code)),
        screenLink(t.hallScreen),
      ),
    ),
  );
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
function toolsCard(visit, banquet) {
  const { isOrganiser } = visit;
  return card(
    t.tools,
    h(
      "div.buttons",
      banquet.status !== "lobby" && [
        screenLink(t.hallScreen),
        link("?view=cards", t.printCards),
        link("?view=review", t.reviewBanquet),
      ],
      button(t.guestsLink, () => openInvitation(visit, banquet)),
      button(t.titleAndSettings, () => openSettings(visit, banquet)),
      isOrganiser
        ? [
            button(t.banquetSpareLink, () => openSpareLink(visit)),
            button(t.cohosts, () => openCohosts(visit)),
            button(t.deleteBanquet, () => confirmDeleting(visit)),
          ]
        : button(t.resign, () => confirmResigning(visit)),
    ),
  );
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
export const consolePage = (visit, banquet) =>
  h(
    "main.console",
    h(
      "div.page-head",
      h("h1", statusLine(banquet)),
      h("p", tally(banquet)),
      stopCountdown(banquet),
    ),
    h(
      "div.column",
      banquet.status === "lobby" && preparations(visit),
      banquet.final ? finalCard(visit, banquet, banquet.final) : playControls(visit, banquet),
      (banquet.status === "between" || banquet.status === "finished") &&
        downloadsCard(visit, banquet),
      guestsCard(visit, banquet),
    ),
    tablesCard(visit, banquet),
    h(
      "div.column",
      (banquet.status === "playing" || banquet.status === "final") && downloadsCard(visit, banquet),
      toolsCard(visit, banquet),
    ),
  );
