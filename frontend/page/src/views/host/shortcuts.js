// The buttons under the bowl, for the host and helpers.
import { h } from "../../dom.js";
import { listed, t } from "../../words/language.js";
import { button } from "../controls.js";
import { offerAutoplay } from "../game/autoplay.js";
import { openPastThrows } from "../game/correction.js";
import { tellThrow } from "../game/throws.js";
import { confirmSkip } from "../seat.js";
import { confirmFirst } from "../sheet.js";
import { leftovers, openLeftovers } from "./leftovers.js";
import { openSeats } from "./seats.js";
import { openSettings } from "./settings.js";
import { cancelLastRound, confirmResume, confirmUndo } from "./take-back.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */

/** A confirmation holds for as long as the game is at the same stage. @param {V1.Room} then */
export const unchanged =
  (then) =>
  (/** @type {Table} */ { room }) =>
    room.game === then.game && room.status === then.status;

/** @param {Visit} visit @param {V1.Room} then */
function confirmRematch(visit, then) {
  const consequence = (/** @type {Table} */ table) => {
    const left = leftovers(table).map(
      (id) => `${table.prizeLabel(id)} ×${table.room.prizes[id].left}`,
    );
    return [
      h("p", t.rematchHint),
      left.length > 0 && h("p.callout", t.neverHandedOut(listed(left))),
    ];
  };
  confirmFirst(t.rematch, consequence, () => visit.send((room) => room.rematch()), unchanged(then));
}

/** @param {V1.Room} room */
const ranItsCourse = ({ ended }) => ended === "cleared" || ended === "rounds";

/** It goes right under "No champion this time". @param {Visit} visit @param {Table} table */
export const playOnButton = (visit, { room }) =>
  ranItsCourse(room) &&
  room.contenders.length === 0 &&
  button(t.playOnForChampion, () => confirmResume(visit, room, t.playOnForChampion), {
    class: "main",
  });

/** What the host needs most at this stage of the game. @param {Visit} visit @param {Table} table */
export function hostShortcuts(visit, table) {
  const { room, thrower } = table;
  const { manages } = visit.access;
  const { turn, last_throw: thrown } = room;
  const told = tellThrow(table, thrown);
  const small = { class: "small", off: Boolean(table.tumbling) };
  const undo = () => confirmUndo(visit, table);
  const rematch = () => confirmRematch(visit, room);
  const over = room.status === "finished";
  const resume = () => confirmResume(visit, room, t.resume);
  // The throw or turn that they name would be stale before the host could confirm.
  const steady = !visit.autoplay.running;
  return h(
    "div.buttons",
    room.status === "lobby" && [
      button(t.seats, () => openSeats(visit), small),
      manages && button(t.settings, () => openSettings(visit, room), small),
    ],
    steady && told && !table.cutShort && button(t.undo, undo, small),
    steady &&
      turn &&
      thrower &&
      button(t.skip, () => confirmSkip(visit, turn, table.playerName(thrower.id)), small),
    steady &&
      turn &&
      room.dice_mode !== "real" &&
      button(t.playItOut, () => offerAutoplay(visit.autoplay), small),
    manages &&
      !over &&
      room.last_round_called &&
      button(t.cancelLastRound, () => cancelLastRound(visit), small),
    over &&
      told &&
      room.dice_mode !== "online" &&
      button(t.correctThrow, () => openPastThrows(visit, room), small),
    manages &&
      over &&
      leftovers(table).length > 0 &&
      button(t.handOutLeftovers, () => openLeftovers(visit), small),
    manages && over && !ranItsCourse(room) && button(t.resume, resume, small),
    manages && over && !room.banquet && button(t.rematch, rematch, { class: "small main" }),
  );
}
