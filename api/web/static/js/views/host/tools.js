// The tools of the host, and those of them that a helper may use.
import { h } from "../../dom.js";
import { phraseFor, t } from "../../words/language.js";
import { offerAutoplay } from "../game/autoplay.js";
import { bound, button, choiceField, field, form, submit } from "../controls.js";
import { openPastThrows } from "../game/correction.js";
import { openHandover } from "./handover.js";
import { confirmResigning, openHelpers } from "./helpers.js";
import { leftovers, openLeftovers } from "./leftovers.js";
import { confirmSkip } from "../seat.js";
import { openSeats } from "./seats.js";
import { openSettings } from "./settings.js";
import { closeAfter, confirmFirst, openSheet } from "../sheet.js";
import { openSpareLink } from "./spare-link.js";
import { tellThrow } from "../game/throws.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */

/** @param {Visit} visit */
function openGift(visit) {
  const draft = { giver: "", receiver: "", prize: "", count: "1", note: "" };
  const give = () =>
    closeAfter(visit.send("POST", "/gifts", { ...draft, count: Number(draft.count) }));
  /** @param {"giver" | "receiver" | "prize"} name @param {[string, string][]} options */
  const choice = (name, options) => choiceField(t.gift[name], draft, name, options);
  openSheet(t.recordGift, (table) => {
    const { players } = table.room;
    const held = (/** @type {V1.Player | undefined} */ player) =>
      table.prizes.filter((prize) => player?.holds[prize]);
    const givers = players.filter((player) => held(player).length > 0);
    if (givers.length === 0 || players.length < 2) return h("p", t.nothingToGive);
    return form(
      give,
      h(
        "div",
        { oninput: () => Object.assign(draft, { prize: "", count: "1" }) },
        choice("giver", table.named(givers)),
      ),
      choice("receiver", table.named(players.filter(({ id }) => id !== draft.giver))),
      choice(
        "prize",
        held(table.player(draft.giver)).map((prize) => [prize, table.prizeLabel(prize)]),
      ),
      field(
        t.gift.count,
        h("input", { type: "number", min: 1, max: 500, required: true, ...bound(draft, "count") }),
      ),
      field(t.gift.note, h("input", bound(draft, "note"))),
      submit(t.recordGift),
    );
  });
}

/** A confirmation holds for as long as the game is at the same stage. @param {V1.Room} then */
const unchanged =
  (then) =>
  (/** @type {Table} */ { room }) =>
    room.game === then.game && room.status === then.status;

/** @param {Visit} visit @param {Table} table */
function confirmUndo(visit, table) {
  const thrown = table.room.last_throw;
  const told = tellThrow(table, thrown);
  if (!thrown || !told) return;
  const thrower = "player" in thrown.event && table.player(thrown.event.player);
  const hint = thrower && thrower.status === "active" ? t.undoHint : t.undoHintAbsent;
  confirmFirst(
    t.undo,
    hint(told.who, told.hand),
    () => visit.send("POST", "/undo", { throw_seq: thrown.seq }),
    ({ room }) => room.last_throw?.seq === thrown.seq,
  );
}

/** @param {V1.Room} room */
const ranItsCourse = ({ ended }) => ended === "cleared" || ended === "rounds";

/** It goes right under "No champion this time". @param {Visit} visit @param {Table} table */
export const playOnButton = (visit, { room }) =>
  ranItsCourse(room) &&
  room.contenders.length === 0 &&
  button(t.playOnForChampion, () => visit.send("POST", "/resume"), { class: "main" });

/** What the host needs most at this stage of the game. @param {Visit} visit @param {Table} table */
export function hostShortcuts(visit, table) {
  const { room, thrower } = table;
  const { manages } = visit;
  const { turn, last_throw: thrown } = room;
  const told = tellThrow(table, thrown);
  const small = { class: "small", off: Boolean(table.tumbling) };
  const undo = () => confirmUndo(visit, table);
  const rematch = () =>
    confirmFirst(t.rematch, t.rematchHint, () => visit.send("POST", "/rematch"), unchanged(room));
  const over = room.status === "finished";
  const resume = () => visit.send("POST", "/resume");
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
    manages && !over && room.last_round_called && button(t.cancelLastRound, resume, small),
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

/** @param {Visit} visit */
export function openHostTools(visit) {
  const end = (/** @type {V1.Room} */ room) =>
    confirmFirst(t.end, t.endHint, () => visit.send("POST", "/end"), unchanged(room));
  const callLastRound = (/** @type {V1.Room} */ then) =>
    confirmFirst(
      t.callLastRound,
      t.lastRoundHint,
      () => visit.send("POST", "/end", { when: "after_round" }),
      unchanged(then),
    );
  const cancelLastRound = () => closeAfter(visit.send("POST", "/resume"));
  const remove = () => confirmFirst(t.deleteRoom, t.deleteHint, () => visit.send("DELETE", ""));
  const { isHost, manages } = visit;
  const title = visit.role === "host" ? t.hostTools : phraseFor(t.roleTools, visit.role ?? null);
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
          ? button(t.cancelLastRound, cancelLastRound)
          : button(t.callLastRound, () => callLastRound(room)),
        button(t.end, () => end(room)),
      ],
    isHost && button(t.deleteRoom, remove),
    !isHost && !visit.banquetToken && button(t.stopHelping, () => confirmResigning(visit)),
  ]);
}
