import { judge } from "../client/requests.js";
import { redraw } from "../dom.js";

export const DICE_IN_A_THROW = 6;

/** Real dice on their way in from the keypad, and the service's word on what hand they are. */
export class TypedDice {
  /** @type {number[]} */
  dice = [];
  /** @type {V1.Judgement | null} */
  judgement = null;
  /** Whether the keypad is out, where a room takes both kinds of dice. */
  chosen = false;
  _turn = 0;

  get complete() {
    return this.dice.length === DICE_IN_A_THROW;
  }

  /** Dice typed for one turn must never be recorded for the next. @param {number} turn */
  beginTurn(turn) {
    if (turn !== this._turn) this._set([]);
    this._turn = turn;
  }

  /** @param {string} code @param {number} face */
  async add(code, face) {
    if (this.complete) return;
    const dice = [...this.dice, face];
    this._set(dice);
    if (dice.length < DICE_IN_A_THROW) return;
    // Without a preview the throw can still be sent.
    const judgement = await judge(code, dice).catch(() => null);
    if (this.dice === dice) this.judgement = judgement;
    redraw();
  }

  erase() {
    this._set(this.dice.slice(0, -1));
  }

  /** @param {number[]} dice */
  _set(dice) {
    this.dice = dice;
    this.judgement = null;
  }
}
