// Taking a turn: the one big button, or the keypad for real dice.
import { randomHex } from "../client/requests.js";
import { h, redraw } from "../dom.js";
import { busy } from "../table/attempt.js";
import { DICE_IN_A_THROW } from "../table/typed-dice.js";
import { t } from "../words/language.js";
import { diceRow, die } from "./bowl.js";
import { button, fitting } from "./controls.js";

/** @import { Table } from "../table/table.js" */
/** @import { Visit } from "../table/visit.js" */
/** @typedef {(path: string, fields?: object) => unknown} Throw */

const FACES = [1, 2, 3, 4, 5, 6];

/**
 * The second click of a double-click would throw for the next player.
 * @param {() => unknown} act @returns {(event: MouseEvent) => unknown}
 */
const once = (act) => (event) => event.detail < 2 && act();

/** @param {Visit} visit @param {Table} table @param {V1.Player} thrower @param {Throw} send */
function keypad(visit, table, thrower, send) {
  const { typed, code } = visit;
  const waiting = busy || Boolean(table.tumbling);
  const ready = typed.complete && !waiting;
  const record = () => send("/rolls", { dice: typed.dice });
  // The whole document listens, so that a scorekeeper at a laptop can simply type.
  const drawn = (/** @type {HTMLElement} */ element) => {
    document.onkeydown = ({ key, target, ctrlKey, metaKey }) => {
      const at = /** @type {HTMLElement} */ (target);
      if (!element.isConnected || ctrlKey || metaKey || at.closest("input, select, dialog")) return;
      if (FACES.includes(Number(key))) {
        typed.add(code, Number(key));
        // Or else Enter would press whichever button was clicked last.
        /** @type {HTMLElement} */ (element.querySelector(".main")).focus();
      }
      if (key === "Backspace") typed.erase();
      if (key === "Enter" && ready && at.matches("body, .key")) record();
      redraw();
    };
  };
  const slots = Array.from({ length: DICE_IN_A_THROW }, (_, index) => typed.dice[index] ?? 0);
  const keys = FACES.map((face) =>
    button(die(face), () => typed.add(code, face), { class: "key", "aria-label": face }),
  );
  const preview = typed.judgement
    ? h("b", table.handName(typed.judgement.hand))
    : t.diceToGo(DICE_IN_A_THROW - typed.dice.length);
  const erase = { class: "round", "aria-label": t.erase, off: typed.dice.length === 0 };
  return h(
    "div.keypad.card",
    { role: "group", "aria-label": t.keypad, drawn },
    h(
      "div.typed",
      diceRow(slots),
      button("←", () => typed.erase(), erase),
    ),
    h("p.preview", { role: "status" }, preview),
    h("div.keys", keys),
    button(t.recordFor(thrower.name), record, { class: "main", off: !ready }),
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
  const { me, isHost, typed } = visit;
  const mine = thrower.id === me?.id;
  const allowed = mine || isHost || (room.who_rolls === "anyone" && !visit.keys.watching);
  /** Naming the turn makes one throw of two phones tapping at once. @type {Throw} */
  const send = (path, fields) =>
    visit.send(
      "POST",
      path,
      { ...fields, player: thrower.id, turn: turn.id },
      visit.tokenFor(thrower.id),
    );

  // A roll's last entry is the next turn, whose dice may be typed while these still tumble.
  typed.beginTurn(table.tumbling?.through ?? turn.id);
  const real = room.dice_mode === "real" || (room.dice_mode === "either" && typed.chosen);
  const swap =
    room.dice_mode === "either" &&
    button(real ? t.useOnlineDice : t.useRealDice, () => (typed.chosen = !real), {
      class: "small",
    });
  if (real && allowed) return [keypad(visit, table, thrower, send), swap];

  const roll = once(() => send("/rolls", { entropy: randomHex() }));
  const label = mine ? t.roll : allowed ? t.rollFor(thrower.name) : t.waitingFor(thrower.name);
  // Someone with a phone of their own should get to press it themselves.
  const inviting = mine || (allowed && !thrower.claimed);
  const off = !allowed || busy || Boolean(table.tumbling);
  const look = `roll ${inviting ? "main" : ""} ${fitting(label)}`;
  return [button(label, roll, { class: look, off }), allowed && swap];
}
