// The console's controls for play, and for stopping it.
import { bobing } from "../../service.js";
import { h } from "../../dom.js";
import { tell } from "../../table/attempt.js";
import { hasEndlessRound } from "../../table/table.js";
import { button, card, form, submit } from "../../views/controls.js";
import { copyableLink } from "../../views/share.js";
import { closeAfter, openSheet } from "../../views/sheet.js";
import { t } from "../../words/language.js";
import { banquetInvitation, banquetLink } from "../key-links.js";
import { absenceRule } from "../settings.js";
import { StopDraft, keptUntil, stopFields } from "../stop-time.js";
import { download } from "./downloads.js";
import { openFinalists } from "./final.js";
import { openStart } from "./start.js";

/** @import { BanquetVisit } from "../visit.js" */

const EXTRA_MINUTES = 10;

/** Closes a sheet that a cohost or the clock has overtaken.
 * @param {BanquetVisit} visit @param {V1.Banquet["status"]} status */
const stillAt = (visit, status) => () => visit.banquet?.status === status;

/** Leaves out those that can't be read, as their status is only their last report's.
 * @param {BanquetVisit} visit @param {V1.Room["status"]} status */
const tablesAt = (visit, status) =>
  (visit.banquet?.tables ?? []).filter((x) => x.status === status && !visit.isUnreadable(x.id));

/** @param {BanquetVisit} visit @param {V1.Banquet} opened As it was when the sheet opened. */
function openStopTime(visit, opened) {
  const draft = new StopDraft(opened);
  const change = (/** @type {V1.Schemas["BanquetBody"]} */ fields) =>
    closeAfter(visit.send((log) => log.change(fields)));
  const save = () => (draft.fault ? tell(draft.fault) : change(draft.fields()));
  // From now, by the service's clock, if the time has passed.
  const postpone = (/** @type {string} */ from) => {
    const later = Date.parse(from) + Math.max(0, -bobing.msUntil(from)) + EXTRA_MINUTES * 60000;
    return change({ ends_at: new Date(later).toISOString() });
  };
  openSheet(t.timeToStop, () => {
    const banquet = visit.banquet ?? opened;
    const { ends_at: at, stopped, status } = banquet;
    draft.follow(banquet);
    return [
      stopped && status !== "lobby" && h("p.callout.warning", t.laterTimeHint),
      at && button(t.moreMinutes(EXTRA_MINUTES), () => postpone(at)),
      form(save, stopFields(draft), submit(t.save)),
      h("p.hint", keptUntil(banquet)),
    ];
  });
}

/** @param {BanquetVisit} visit */
function openStop(visit) {
  /** @param {"now" | "after_round"} when @param {string} [look] */
  const way = (when, look) =>
    h(
      "div.stack.tight",
      button(t.stopActions[when], () => closeAfter(visit.send((log) => log.stop({ when }))), {
        class: look,
      }),
      h("p.hint", t.stopWays[when]),
    );
  function body() {
    const playing = tablesAt(visit, "playing");
    const endless = visit.banquet && hasEndlessRound(visit.banquet.settings.rules);
    const without = playing.filter(({ champion }) => !champion).length;
    return [
      h("p", t.stopHint(playing.length)),
      without > 0 && h("p.callout", t.stopsWithoutChampion(without)),
      endless
        ? [h("p.callout.warning", t.waitForLastHands), way("now", "main")]
        : [way("after_round", "main"), way("now")],
    ];
  }
  openSheet(t.stopPlay, body, stillAt(visit, "playing"));
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
export function playControls(visit, banquet) {
  const { status, stopped, settings } = banquet;
  const waiting = tablesAt(visit, "lobby").filter(({ players }) => players > 0);
  const playing = tablesAt(visit, "playing").length > 0;
  const startLabel = status === "lobby" ? t.startAll : t.startRest;
  // Tables that are started after the stop would never be stopped.
  const tooLate = status === "lobby" && stopped;
  return card(
    t.play,
    tooLate && h("p.callout.warning", { role: "alert" }, t.stoppedBeforeStart),
    status !== "lobby" &&
      !playing &&
      button(t.openFinal, () => openFinalists(visit, banquet), { class: "main" }),
    (status === "lobby" || waiting.length > 0) &&
      button(
        startLabel,
        () =>
          openStart(
            visit,
            banquet,
            waiting.map(({ id }) => id),
          ),
        {
          class: status === "lobby" && "main",
          off: waiting.length === 0 || tooLate,
        },
      ),
    status === "lobby" &&
      settings.dice_mode !== "real" &&
      !settings.rules.free_turns &&
      h("p.hint", absenceRule(settings.turn_timer)),
    status === "lobby" && waiting.length === 0 && h("p.hint", t.nobodySeated),
    playing && button(t.stopPlay, () => openStop(visit), { class: "main" }),
    button(t.timeToStop, () => openStopTime(visit, banquet)),
    status === "lobby" && h("p.hint", keptUntil(banquet)),
    playing && h("p.hint", t.finalComesNext),
  );
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
export function openInvitation(visit, { code, search_gives_codes: givesCodes }) {
  openSheet(t.guestsLink, () => [
    h("p", givesCodes ? t.remoteGuestsLinkHint : t.guestsLinkHint),
    banquetInvitation(code),
    copyableLink(t.roomLink, banquetLink(code)),
    button(t.personalLinks, () => download(visit, "links.csv")),
    h("p.hint", t.personalLinksHint),
  ]);
}
