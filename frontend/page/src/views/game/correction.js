// Correcting an old throw: choose it, retype it, see who hands what to whom, and confirm.
import { h } from "../../dom.js";
import { attempt, busy } from "../../table/attempt.js";
import { Correction } from "../../table/correction.js";
import { beforeGame, correctable, pastTurns } from "../../table/history.js";
import { t } from "../../words/language.js";
import { bound, button, field, select } from "../controls.js";
import { keypad } from "../keypad.js";
import { closeSheet, openSheet } from "../sheet.js";
import { outcomeList } from "./outcome.js";
import { throwRow } from "./throws.js";

/** @import { Visit } from "../../table/visit.js" */

const THROWS_AT_A_TIME = 30;

/**
 * @param {Visit} visit
 * @param {V1.Entry} entry The roll.
 * @param {V1.Entry[]} [older] Entries that the table no longer holds, which may have corrected it.
 */
export function openCorrection(visit, entry, older = []) {
  const correction = new Correction(visit, entry.seq);
  openSheet(t.correctThrow, (latest) => {
    const table = latest.withEntries(older);
    const { typed, proposal, made } = correction;
    const { outcome } = proposal;
    const recorded = h("ol.throws", throwRow(table, { entry, undone: false }, { dated: true }));
    // The list stays up, as the prizes have yet to be passed across the real table.
    if (made) {
      const done = button(t.done, closeSheet, { class: "main" });
      return [
        recorded,
        h("p", { role: "status" }, t.correctionMade),
        outcomeList(table, made),
        done,
      ];
    }
    const unchanged = String(typed.dice) === String(table.countsAs(entry)?.dice);
    const preview = unchanged ? h("p", t.sameDice) : outcome && outcomeList(table, outcome);
    const [label, act] = outcome
      ? [t.confirmCorrection, () => correction.confirm(outcome)]
      : [t.seeChanges, () => proposal.tryOut()];
    return [
      recorded,
      keypad(
        table,
        typed,
        (face) => correction.add(face),
        h("div", { role: "status" }, preview),
        button(label, act, {
          class: "main",
          off: busy || unchanged || !typed.complete,
          "data-means": JSON.stringify(outcome),
        }),
      ),
    ];
  });
}

/** Every throw of this game that can be corrected, newest first. @param {Visit} visit @param {V1.Room} room */
export async function openPastThrows(visit, room) {
  const game = await attempt(async () => (await visit.opened).readEntries(beforeGame(room)));
  if (!game) return;
  const filter = { player: "" };
  let shown = THROWS_AT_A_TIME;
  openSheet(t.correctThrow, (latest) => {
    const table = latest.withEntries(game);
    const all = pastTurns(table.entries).filter(correctable);
    if (all.length === 0) return h("p", t.nothingToCorrect);
    const turns = all.filter(
      ({ entry: { event } }) =>
        !filter.player || ("player" in event && event.player === filter.player),
    );
    const players = table.named(table.room.players);
    const correct = (/** @type {V1.Entry} */ entry) => openCorrection(visit, entry, game);
    return [
      field(t.whoseThrow, select(bound(filter, "player"), [["", t.everyone], ...players])),
      h(
        "ol.throws",
        turns.slice(0, shown).map((turn) => throwRow(table, turn, { dated: true, correct })),
      ),
      turns.length > shown && button(t.earlierThrows, () => (shown += THROWS_AT_A_TIME)),
    ];
  });
}
