import { redraw } from "../dom.js";
import { listed, t } from "../words/language.js";
import { report, tell } from "./attempt.js";
import { TypedDice } from "./typed-dice.js";

/** @import { Visit } from "./visit.js" */

/** @param {number[][]} throws */
const spelled = (throws) => listed(throws.map((dice) => dice.join(" ")));

/**
 * Real dice for one turn after another. The next throw can be typed and recorded while the last is
 * still on its way. Any dice that won't be recorded are read back in a notice.
 */
export class Scorekeeping {
  /** @param {Visit} visit */
  constructor(visit) {
    this.visit = visit;
    this.typed = new TypedDice();
    /** Whether the keypad is out, where a room takes both kinds of dice. */
    this.chosen = false;
    /** The throw being sent, then those that wait for it. No dice stand for a void.
     * @type {number[][]} */
    this._queue = [];
    /** @type {{ id: number, player: string } | null} */
    this._turn = null;
  }

  get sending() {
    return this._queue.length > 0;
  }

  /** Dice typed for one turn must never be recorded for another. @param {V1.Room} room */
  follow({ turn }) {
    // While a throw is being sent, the keypad's dice are for the turn after it.
    if (turn?.id !== this._turn?.id && !this.sending) this._clearKeypad();
    this._turn = turn;
  }

  record() {
    if (this.typed.complete) this._enqueue(this.typed.take());
  }

  outOfBowl() {
    this.typed.take();
    this._enqueue([]);
  }

  _clearKeypad() {
    const dice = this.typed.take();
    if (dice.length > 0) tell(() => t.notRecorded(spelled([dice]), t.turnMovedOn));
  }

  /** @param {number[]} dice */
  async _enqueue(dice) {
    if (this._queue.push(dice) > 1) return;
    tell(null);
    let turn = this._turn;
    try {
      for (; this.sending && turn; this._queue.shift()) {
        const [next] = this._queue;
        const [path, fields] = next.length ? ["/rolls", { dice: next }] : ["/voids", {}];
        const { entries } = await this.visit.takeTurn(turn, path, fields);
        turn = turnAfter(entries);
      }
      const unsent = [...this._queue, this.typed.dice].filter(({ length }) => length > 0);
      if (unsent.length > 0 && (!turn || turn.id !== this._turn?.id)) {
        this.typed.take();
        tell(() => t.notRecorded(spelled(unsent), t.turnMovedOn));
      }
    } catch (error) {
      const unsent = [...this._queue, this.typed.take()].filter(({ length }) => length > 0);
      report(error, (why) => (unsent.length > 0 ? t.notRecorded(spelled(unsent), why) : why));
      if (turn?.id === this._turn?.id) this.typed.dice = this._queue[0];
    }
    this._queue = [];
    redraw();
  }
}

/** The turn that a command began, if any. @param {V1.Entry[]} entries */
function turnAfter(entries) {
  const began = entries.flatMap(({ seq, event }) =>
    event.type === "TurnChanged" && event.player ? { id: seq, player: event.player } : [],
  );
  return began.pop() ?? null;
}
