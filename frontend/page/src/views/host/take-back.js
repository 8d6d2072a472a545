// Taking back a throw, an ending or the call of the last round, after saying what goes with it.
import { h } from "../../dom.js";
import { busy, tell } from "../../table/attempt.js";
import { Proposal, isRoutine } from "../../table/proposal.js";
import { t } from "../../words/language.js";
import { button } from "../controls.js";
import { outcomeList } from "../game/outcome.js";
import { tellThrow } from "../game/throws.js";
import { confirmTakeBack } from "../game/waiting-throws.js";
import { closeAfter, closeSheet, openSheet } from "../sheet.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */

/** @param {Visit} visit */
const resuming = (visit) => new Proposal(visit, (room, ...rest) => room.resume(...rest));

/**
 * @param {string} action
 * @param {Proposal} proposal
 * @param {(table: Table) => boolean} applies
 * @param {{ hint?: string, likelyRoutine?: boolean }} [options] What is likely to be routine can be
 *   confirmed without waiting for the dry run, and is held back if that shows otherwise.
 */
function confirmOutcome(action, proposal, applies, { hint, likelyRoutine = false } = {}) {
  const body = (/** @type {Table} */ table) => {
    const { outcome } = proposal;
    const told = outcome && !(hint && isRoutine(outcome)) ? outcome : null;
    const main = { class: "main", "data-means": JSON.stringify(told) };
    return [
      hint && h("p", hint),
      h("div", { role: "status" }, told && outcomeList(table, told)),
      outcome || likelyRoutine
        ? button(action, () => closeAfter(proposal.confirm(outcome)), main)
        : button(t.seeChanges, () => proposal.tryOut(), { class: "main", off: busy }),
      button(t.cancel, closeSheet),
    ];
  };
  openSheet(action, body, applies);
  proposal.tryOut();
}

/** @param {Visit} visit @param {Table} table */
export function confirmUndo(visit, table) {
  const { scorekeeping } = visit;
  // To the scorer, the last throw is the last that they entered.
  if (scorekeeping.sender.slow) return confirmTakeBack(scorekeeping, table);
  const { last_throw: thrown, status } = table.room;
  const told = tellThrow(table, thrown);
  if (!thrown || !told) return;
  const thrower = "player" in thrown.event && table.player(thrown.event.player);
  const hint = thrower && thrower.status === "active" ? t.undoHint : t.undoHintAbsent;
  const topHand = typeof table.countsAs(thrown)?.rank === "number";
  confirmOutcome(
    t.undo,
    new Proposal(visit, (room, fields, options) =>
      room.undo({ throw_seq: thrown.seq, ...fields }, options),
    ),
    ({ room }) => room.last_throw?.seq === thrown.seq,
    { hint: hint(told.who, told.hand), likelyRoutine: status === "playing" && !topHand },
  );
}

/** @param {Visit} visit @param {V1.Room} then @param {string} action */
export function confirmResume(visit, then, action) {
  confirmOutcome(
    action,
    resuming(visit),
    ({ room }) => room.game === then.game && room.status === "finished",
  );
}

/** The same command resumes a game that is over, so it isn't sent if the round has just ended.
 * @param {Visit} visit */
export async function cancelLastRound(visit) {
  const proposal = resuming(visit);
  const done = await proposal.confirm(null);
  if (!done && proposal.outcome?.ending === "reopens") tell(() => t.lastRoundIsOver);
  return done;
}
