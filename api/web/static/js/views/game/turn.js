// Taking a turn: the one big button, or the keypad for real dice.
import { randomHex } from "../../client/requests.js";
import { busy } from "../../table/attempt.js";
import { t } from "../../words/language.js";
import { button, fitting, once } from "../controls.js";
import { keypad } from "../keypad.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */
/** @typedef {(path: string, fields?: object) => unknown} Throw */

/** @param {Visit} visit @param {Table} table @param {V1.Player} thrower @param {Throw} send */
function realDice({ typed, code }, table, thrower, send) {
  const waiting = busy || Boolean(table.tumbling);
  const record = () => send("/rolls", { dice: typed.dice });
  return keypad(
    table,
    typed,
    (face) => typed.add(code, face),
    button(t.recordFor(table.playerName(thrower.id)), record, {
      class: "main",
      off: waiting || !typed.complete,
    }),
    button(
      t.outOfBowl,
      once(() => send("/voids")),
      { off: waiting },
    ),
  );
}

/** @param {Visit} visit @param {Table} table */
export function turnControls(visit, table) {
  const { room, thrower } = table;
  const { turn } = room;
  if (!turn || !thrower) return null;
  const { me, role, typed } = visit;
  const mine = thrower.id === me?.id;
  const name = table.playerName(thrower.id);
  const scorersOnly = room.who_rolls === "scorers";
  const anyone = room.who_rolls === "anyone" && !visit.keys.watching;
  const allowed = Boolean(role) || (mine && !scorersOnly) || anyone;
  /** Naming the turn makes one throw of two phones tapping at once. @type {Throw} */
  const send = (path, fields) =>
    visit.send(
      "POST",
      path,
      { ...fields, player: thrower.id, turn: turn.id },
      scorersOnly ? visit.roleToken : visit.tokenFor(thrower.id),
    );

  // A roll's last entry is the next turn, whose dice may be typed while these still tumble.
  typed.beginTurn(table.tumbling?.through ?? turn.id);
  const real = room.dice_mode === "real" || (room.dice_mode === "either" && typed.chosen);
  const swap =
    room.dice_mode === "either" &&
    button(real ? t.useOnlineDice : t.useRealDice, () => (typed.chosen = !real), {
      class: "small",
    });
  if (real && allowed) return [realDice(visit, table, thrower, send), swap];

  const roll = once(() => send("/rolls", { entropy: randomHex() }));
  const waiting = scorersOnly ? t.scorerThrows : t.waitingFor(name);
  const label = !allowed ? waiting : mine ? t.roll : t.rollFor(name);
  // Someone with a phone of their own should get to press it themselves.
  const inviting = allowed && (mine || scorersOnly || !thrower.claimed);
  const off = !allowed || busy || Boolean(table.tumbling);
  const look = `roll ${inviting ? "main" : ""} ${fitting(label)}`;
  return [button(label, roll, { class: look, off }), allowed && swap];
}
