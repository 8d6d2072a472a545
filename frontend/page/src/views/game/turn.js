// Taking a turn: the one big button, or the keypad for real dice.
import { inDoubt } from "../../service.js";
import { attempt, busy, rollUnlessDoubleTap } from "../../table/attempt.js";
import { t } from "../../words/language.js";
import { button, fitting } from "../controls.js";
import { keypad } from "../keypad.js";
import { freeControls } from "./free-turns.js";
import { askScorer, waitingThrows } from "./waiting-throws.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */

/** @param {Visit} visit @param {Table} table */
export const usesKeypad = ({ scorekeeping }, { room }) => scorekeeping.usesKeypad(room);

/** @param {Visit} visit @param {Table} table */
function outOfBowl({ scorekeeping }, table) {
  const { thrower } = scorekeeping;
  if (!thrower || !scorekeeping.voidInDoubt) return scorekeeping.outOfBowl();
  // To guess wrong either way would give every later throw to the wrong player.
  const hint = t.voidHint(table.playerName(thrower));
  const applies = () => scorekeeping.thrower === thrower;
  askScorer(t.outOfBowl, hint, () => scorekeeping.outOfBowl(), applies);
}

/** @param {Visit} visit @param {Table} table @param {string} player */
function realDice(visit, table, player) {
  const { scorekeeping } = visit;
  const { typed } = scorekeeping;
  return keypad(
    table,
    typed,
    (face) => typed.add(visit, face),
    // Not `off`, as Enter can follow the sixth digit before the next draw. It always means "these
    // dice", which keep the player that they were begun for.
    button(t.recordFor(table.playerName(player)), () => scorekeeping.record(), {
      class: "main",
      "aria-disabled": !typed.complete || null,
      "data-means": "record",
    }),
    button(t.outOfBowl, () => outOfBowl(visit, table)),
  );
}

/** @param {Visit} visit @param {Table} table */
function controls(visit, table) {
  const { room, thrower } = table;
  const { turn } = room;
  const { me, scorekeeping } = visit;
  const real = usesKeypad(visit, table);
  const swap =
    room.dice_mode === "either" &&
    button(real ? t.useOnlineDice : t.useRealDice, () => (scorekeeping.chosen = !real), {
      class: "small",
    });
  if (room.rules.free_turns) {
    const free = freeControls(visit, table, real);
    return [free, free && swap];
  }
  if (!turn || !thrower) return null;
  const { role } = visit.access;
  const mine = thrower.id === me?.id;
  const name = table.playerName(thrower.id);
  const scorersOnly = room.who_rolls === "scorers";
  const anyone = room.who_rolls === "anyone" && !visit.access.notes.watching;
  const allowed = Boolean(role) || (mine && !scorersOnly) || anyone;

  if (real && allowed) return [realDice(visit, table, scorekeeping.thrower ?? thrower.id), swap];

  const waiting = scorersOnly ? t.scorerThrows : t.waitingFor(name);
  const label = !allowed ? waiting : mine ? t.roll : t.rollFor(name);
  // Someone with a phone of their own should get to press it themselves.
  const inviting = allowed && (mine || scorersOnly || !thrower.claimed);
  const off = !allowed || busy || inDoubt() || Boolean(table.tumbling);
  const look = `roll ${inviting ? "main" : ""} ${fitting(label)}`;
  const props = { class: look, off, "data-means": turn.id };
  const roll = () => rollUnlessDoubleTap(() => attempt(() => visit.roll(turn)));
  return [button(label, roll, props), allowed && swap];
}

/** @param {Visit} visit @param {Table} table */
export const turnControls = (visit, table) => [controls(visit, table), waitingThrows(visit, table)];
