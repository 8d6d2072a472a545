// Taking a turn: the one big button, or the keypad for real dice.
import { inDoubt } from "../../client/outbox.js";
import { randomHex } from "../../client/requests.js";
import { attempt, busy } from "../../table/attempt.js";
import { t } from "../../words/language.js";
import { button, fitting } from "../controls.js";
import { keypad } from "../keypad.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */

/** @param {Visit} visit @param {Table} table */
export const usesKeypad = ({ scorekeeping }, { room }) =>
  room.dice_mode === "real" || (room.dice_mode === "either" && scorekeeping.chosen);

/** @param {Visit} visit @param {Table} table */
function realDice({ scorekeeping, code, room }, table) {
  const { typed, sending } = scorekeeping;
  // The next throw may be typed while the last one tumbles, and the table still shows its turn.
  const turn = room?.turn;
  const label = turn && !sending ? t.recordFor(table.playerName(turn.player)) : t.recordNext;
  return keypad(
    table,
    typed,
    (face) => typed.add(code, face),
    // Not `off`, as Enter can follow the sixth digit before the next draw. It always means "these
    // dice", which are cleared if their turn passes.
    button(label, () => scorekeeping.record(), {
      class: "main",
      "aria-disabled": !typed.complete || null,
      "data-means": "record",
    }),
    button(t.outOfBowl, () => scorekeeping.sending || scorekeeping.outOfBowl(), {
      off: busy || sending || Boolean(table.tumbling),
      "data-means": table.room.turn?.id,
    }),
  );
}

/** @param {Visit} visit @param {Table} table */
export function turnControls(visit, table) {
  const { room, thrower } = table;
  const { turn } = room;
  if (!turn || !thrower) return null;
  const { me, scorekeeping } = visit;
  const { role } = visit.access;
  const mine = thrower.id === me?.id;
  const name = table.playerName(thrower.id);
  const scorersOnly = room.who_rolls === "scorers";
  const anyone = room.who_rolls === "anyone" && !visit.access.keys.watching;
  const allowed = Boolean(role) || (mine && !scorersOnly) || anyone;

  const real = usesKeypad(visit, table);
  const swap =
    room.dice_mode === "either" &&
    button(real ? t.useOnlineDice : t.useRealDice, () => (scorekeeping.chosen = !real), {
      class: "small",
    });
  if (real && allowed) return [realDice(visit, table), swap];

  const roll = () => attempt(() => visit.takeTurn(turn, "/rolls", { entropy: randomHex() }));
  const waiting = scorersOnly ? t.scorerThrows : t.waitingFor(name);
  const label = !allowed ? waiting : mine ? t.roll : t.rollFor(name);
  // Someone with a phone of their own should get to press it themselves.
  const inviting = allowed && (mine || scorersOnly || !thrower.claimed);
  const off = !allowed || busy || inDoubt() || Boolean(table.tumbling);
  const look = `roll ${inviting ? "main" : ""} ${fitting(label)}`;
  return [button(label, roll, { class: look, off, "data-means": turn.id }), allowed && swap];
}
