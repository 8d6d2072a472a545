// Starting and stopping the tables, and changing what they all share.
import { readRulesets } from "../../client/requests.js";
import { msUntil } from "../../client/server-clock.js";
import { h } from "../../dom.js";
import { attempt, tell } from "../../table/attempt.js";
import { button, card, form, submit } from "../../views/controls.js";
import { copyableLink } from "../../views/share.js";
import { closeAfter, confirmFirst, openSheet } from "../../views/sheet.js";
import { t } from "../../words/language.js";
import { banquetInvitation, banquetLink } from "../key-links.js";
import { BanquetDraft, banquetFields } from "../settings.js";
import { StopDraft, clockTime, stopFields } from "../stop-time.js";
import { w } from "../words.js";
import { openFinalists } from "./final.js";

/** @import { BanquetVisit } from "../visit.js" */

const EXTRA_MINUTES = 10;

/** Closes a sheet that a cohost or the clock has overtaken.
 * @param {BanquetVisit} visit @param {V1.Banquet["status"]} status */
const stillAt = (visit, status) => () => visit.banquet?.status === status;

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
function openStopTime(visit, banquet) {
  const { ends_at: at, stopped } = banquet;
  const draft = new StopDraft(banquet);
  const change = (/** @type {object} */ fields) => closeAfter(visit.send("PATCH", "", fields));
  const save = () => (draft.fault ? tell(draft.fault) : change(draft.fields()));
  // From now, by the service's clock, if the time has passed.
  const postpone = (/** @type {string} */ from) => {
    const later = Date.parse(from) + Math.max(0, -msUntil(from)) + EXTRA_MINUTES * 60000;
    return change({ ends_at: new Date(later).toISOString() });
  };
  openSheet(w.timeToStop, () => [
    stopped && banquet.status !== "lobby" && h("p.callout", w.laterTimeHint),
    at && button(w.moreMinutes(EXTRA_MINUTES), () => postpone(at)),
    form(save, stopFields(draft), submit(t.save)),
  ]);
}

/** @param {BanquetVisit} visit */
function openStop(visit) {
  /** @param {"now" | "after_round"} when @param {string} [look] */
  const way = (when, look) =>
    h(
      "div.stack.tight",
      button(w.stopActions[when], () => closeAfter(visit.send("POST", "/end", { when })), {
        class: look,
      }),
      h("p.hint", w.stopWays[when]),
    );
  openSheet(w.stopPlay, () => [way("after_round", "main"), way("now")], stillAt(visit, "playing"));
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
export function playControls(visit, banquet) {
  const { status, stopped, tables } = banquet;
  const waiting = tables.filter((table) => table.status === "lobby" && table.players > 0).length;
  const startLabel = status === "lobby" ? w.startAll : w.startRest;
  const hint = status === "lobby" ? w.startHint : w.startRestHint;
  const start = () =>
    confirmFirst(
      startLabel,
      hint(waiting),
      () => visit.send("POST", "/start"),
      stillAt(visit, status),
    );
  // Tables that are started after the stop would never be stopped.
  const tooLate = status === "lobby" && stopped;
  return card(
    w.play,
    tooLate && h("p.callout.warning", { role: "alert" }, w.stoppedBeforeStart),
    status === "between" &&
      button(w.openFinal, () => openFinalists(visit, banquet), { class: "main" }),
    (status === "lobby" || waiting > 0) &&
      button(startLabel, start, {
        class: status === "lobby" && "main",
        off: waiting === 0 || tooLate,
      }),
    status === "lobby" && waiting === 0 && h("p.hint", w.nobodySeated),
    status === "playing" && button(w.stopPlay, () => openStop(visit), { class: "main" }),
    button(w.timeToStop, () => openStopTime(visit, banquet)),
    status === "lobby" && h("p.hint", w.keptUntil(clockTime(banquet.expires_at))),
    status === "playing" && h("p.hint", w.finalComesNext),
  );
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
export async function openSettings(visit, banquet) {
  const known = await attempt(readRulesets);
  if (!known) return;
  const draft = new BanquetDraft(known.rulesets, banquet);
  const seats = Math.max(0, ...banquet.tables.map(({ players }) => players));
  const save = () => closeAfter(visit.send("PATCH", "", draft.fields()));
  openSheet(w.titleAndSettings, () => form(save, banquetFields(draft, seats), submit(t.save)));
}

/** @param {V1.Banquet} banquet */
export function openInvitation({ code }) {
  openSheet(w.guestsLink, () => [
    h("p", w.guestsLinkHint),
    banquetInvitation(code),
    copyableLink(t.roomLink, banquetLink(code)),
  ]);
}
