// The host's tools.
import { h } from "../dom.js";
import { tell } from "../table/attempt.js";
import { readNames } from "../table/names.js";
import { t } from "../words/language.js";
import { offerAutoplay } from "./autoplay.js";
import { bound, button, choiceField, field, form, movers, submit } from "./controls.js";
import { openPastThrows } from "./correction.js";
import { openHandover } from "./handover.js";
import { leftovers, openLeftovers } from "./leftovers.js";
import { confirmSkip, openSeat } from "./seat.js";
import { openSettings } from "./settings.js";
import { closeAfter, confirmFirst, openSheet } from "./sheet.js";
import { playerLabel } from "./standings.js";
import { tellThrow } from "./throws.js";

/** @import { Table } from "../table/table.js" */
/** @import { Visit } from "../table/visit.js" */

/** @param {Visit} visit */
function openSeats(visit) {
  const draft = { names: "" };
  async function add() {
    const names = readNames(draft.names);
    if (names.length === 0) return tell(() => t.badFields.name);
    // What is refused stays in the field, with the names after it.
    while (
      names.length &&
      (await visit.send("POST", "/players", { name: names[0], claim: false }))
    ) {
      names.shift();
      draft.names = names.join("\n");
    }
  }
  openSheet(t.seats, ({ seated }) => {
    const order = seated.map(({ id }) => id);
    const rows = seated.map((player, index) =>
      h(
        "li.row",
        { key: player.id },
        button(
          playerLabel(player, visit.me),
          () => openSeat(visit, player, () => openSeats(visit)),
          {
            class: "seat",
            "aria-label": t.changeSeat(player.name),
          },
        ),
        movers(order, index, player.name, (players) => visit.send("PUT", "/order", { players })),
      ),
    );
    const names = h("textarea", { rows: 1, required: true, ...bound(draft, "names") });
    return [
      rows.length > 0 && [h("p.hint", t.seatsHint), h("ol.stack.tight", rows)],
      form(add, h("div.inline", field(t.addPlayers, names), submit(t.add, ""))),
    ];
  });
}

/** @param {Visit} visit */
function openGift(visit) {
  const draft = { giver: "", receiver: "", prize: "", count: "1", note: "" };
  const give = () =>
    closeAfter(visit.send("POST", "/gifts", { ...draft, count: Number(draft.count) }));
  /** @param {"giver" | "receiver" | "prize"} name @param {[string, string][]} options */
  const choice = (name, options) => choiceField(t.gift[name], draft, name, options);
  /** @param {V1.Player[]} players @returns {[string, string][]} */
  const named = (players) => players.map(({ id, name }) => [id, name]);
  openSheet(t.recordGift, (table) => {
    const { players } = table.room;
    const held = (/** @type {V1.Player | undefined} */ player) =>
      table.prizes.filter((prize) => player?.holds[prize]);
    const givers = players.filter((player) => held(player).length > 0);
    if (givers.length === 0 || players.length < 2) return h("p", t.nothingToGive);
    return form(
      give,
      choice("giver", named(givers)),
      choice("receiver", named(players.filter(({ id }) => id !== draft.giver))),
      choice(
        "prize",
        held(table.player(draft.giver)).map((prize) => [prize, table.prizeLabel(prize)]),
      ),
      field(
        t.gift.count,
        h("input", { type: "number", min: 1, required: true, ...bound(draft, "count") }),
      ),
      field(t.gift.note, h("input", bound(draft, "note"))),
      submit(t.recordGift),
    );
  });
}

/** What the host needs most at this stage of the game. @param {Visit} visit @param {Table} table */
export function hostShortcuts(visit, table) {
  const { room, thrower } = table;
  const { turn, last_throw: thrown } = room;
  const told = tellThrow(table, thrown);
  const small = { class: "small", off: Boolean(table.tumbling) };
  const undo = () =>
    told &&
    confirmFirst(t.undo, t.undoHint(told.who, told.hand), () =>
      visit.send("POST", "/undo", { throw_seq: thrown?.seq }),
    );
  const rematch = () =>
    confirmFirst(t.rematch, t.rematchHint, () => visit.send("POST", "/rematch"));
  const over = room.status === "finished";
  const ranItsCourse = room.ended === "cleared" || room.ended === "rounds";
  const settled = ranItsCourse && room.contenders.length > 0;
  const resume = () => visit.send("POST", "/resume");
  // The throw or turn that they name would be stale before the host could confirm.
  const steady = !visit.autoplay.running;
  return h(
    "div.buttons",
    room.status === "lobby" && [
      button(t.seats, () => openSeats(visit), small),
      button(t.settings, () => openSettings(visit, room), small),
    ],
    steady && told && !table.cutShort && button(t.undo, undo, small),
    steady &&
      turn &&
      thrower &&
      button(t.skip, () => confirmSkip(visit, turn, thrower.name), small),
    steady &&
      turn &&
      room.dice_mode !== "real" &&
      button(t.playItOut, () => offerAutoplay(visit.autoplay), small),
    !over && room.last_round_called && button(t.cancelLastRound, resume, small),
    over &&
      told &&
      room.dice_mode !== "online" &&
      button(t.correctThrow, () => openPastThrows(visit, room), small),
    over &&
      leftovers(table).length > 0 &&
      button(t.handOutLeftovers, () => openLeftovers(visit), small),
    over && !settled && button(ranItsCourse ? t.playOnForChampion : t.resume, resume, small),
    over && button(t.rematch, rematch, { class: "small main" }),
  );
}

/** @param {Visit} visit */
export function openHostTools(visit) {
  const end = () => confirmFirst(t.end, t.endHint, () => visit.send("POST", "/end"));
  const callLastRound = () =>
    confirmFirst(t.callLastRound, t.lastRoundHint, () =>
      visit.send("POST", "/end", { when: "after_round" }),
    );
  const cancelLastRound = () => closeAfter(visit.send("POST", "/resume"));
  const remove = () => confirmFirst(t.deleteRoom, t.deleteHint, () => visit.send("DELETE", ""));
  openSheet(t.hostTools, ({ room }) => [
    button(t.seats, () => openSeats(visit)),
    button(t.settings, () => openSettings(visit, room)),
    room.status !== "lobby" && [
      button(t.correctThrow, () => openPastThrows(visit, room)),
      button(t.recordGift, () => openGift(visit)),
    ],
    button(t.handOver, () => openHandover(visit)),
    room.status === "playing" && [
      room.last_round_called
        ? button(t.cancelLastRound, cancelLastRound)
        : button(t.callLastRound, callLastRound),
      button(t.end, end),
    ],
    button(t.deleteRoom, remove),
  ]);
}
