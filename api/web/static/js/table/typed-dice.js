import { judge } from "../client/requests.js";
import { redraw } from "../dom.js";
import { t } from "../words/language.js";
import { notice, tell } from "./attempt.js";

export const DICE_IN_A_THROW = 6;

const tooMany = () => t.sixAlready;

/** Real dice on their way in from a keypad, and the service's word on what hand they are. */
export class TypedDice {
  constructor() {
    /** @type {number[]} */
    this.dice = [];
    /** @type {V1.Judgement | null} */
    this.judgement = null;
  }

  get complete() {
    return this.dice.length === DICE_IN_A_THROW;
  }

  /** @param {string} code @param {number} face */
  async add(code, face) {
    if (this.complete) return tell(tooMany);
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

  /** Empties the keypad. @returns what was on it */
  take() {
    const { dice } = this;
    this._set([]);
    return dice;
  }

  /** @param {number[]} dice */
  _set(dice) {
    this.dice = dice;
    this.judgement = null;
    if (notice === tooMany) tell(null);
  }
}
