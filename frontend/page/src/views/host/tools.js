// The sheet with all of the host's tools, or those of them that a helper may use.
import { h } from "../../dom.js";
import { hasEndlessRound } from "../../table/table.js";
import { phraseFor, t } from "../../words/language.js";
import { button } from "../controls.js";
import { openPastThrows } from "../game/correction.js";
import { closeAfter, confirmFirst, openSheet } from "../sheet.js";
import { openGift } from "./gift.js";
import { openHandover } from "./handover.js";
import { confirmResigning, openHelpers } from "./helpers.js";
import { openSeats } from "./seats.js";
import { openSettings } from "./settings.js";
import { unchanged } from "./shortcuts.js";
import { openSpareLink } from "./spare-link.js";
import { cancelLastRound } from "./take-back.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */

/** @param {Table} table */
function endConsequence(table) {
  const [leader] = table.room.contenders;
  return [
    h("p", t.endHint),
    h("p.callout", leader ? t.leads(table.playerName(leader.player)) : t.wouldHaveNoChampion),
  ];
}

/** @param {Visit} visit */
export function openHostTools(visit) {
  const end = (/** @type {V1.Room} */ room) =>
    confirmFirst(t.end, endConsequence, () => visit.send((log) => log.end()), unchanged(room));
  const callLastRound = (/** @type {V1.Room} */ then) =>
    confirmFirst(
      t.callLastRound,
      t.lastRoundHint,
      () => visit.send((log) => log.end({ when: "after_round" })),
      unchanged(then),
    );
  const remove = () =>
    confirmFirst(t.deleteRoom, t.deleteHint, () => visit.send((log) => log.delete()));
  const { isHost, manages } = visit.access;
  const title =
    visit.access.role === "host" ? t.hostTools : phraseFor(t.roleTools, visit.access.role ?? null);
  openSheet(title, ({ room }) => [
    button(t.seats, () => openSeats(visit)),
    manages && button(t.settings, () => openSettings(visit, room)),
    room.status !== "lobby" && [
      button(t.correctThrow, () => openPastThrows(visit, room)),
      manages && button(t.recordGift, () => openGift(visit)),
    ],
    manages && button(t.helpers, () => openHelpers(visit)),
    isHost && [
      button(t.spareLink, () => openSpareLink(visit, room)),
      button(t.handOver, () => openHandover(visit)),
    ],
    manages &&
      room.status === "playing" && [
        room.last_round_called
          ? button(t.cancelLastRound, () => closeAfter(cancelLastRound(visit)))
          : !hasEndlessRound(room.rules) && button(t.callLastRound, () => callLastRound(room)),
        button(t.end, () => end(room)),
      ],
    isHost && button(t.deleteRoom, remove),
    !isHost && !visit.access.tokens.banquet && button(t.stopHelping, () => confirmResigning(visit)),
  ]);
}
