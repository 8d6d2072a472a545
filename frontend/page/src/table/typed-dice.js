import { redraw } from "../dom.js";
import { t } from "../words/language.js";
import { notice, tell } from "./attempt.js";

export const DICE_IN_A_THROW = 6;

const tooMany = () => t.sixAlready;
export const tooFew = () => t.sixNeeded;

/** @typedef {{ get: () => number[], set: (dice: number[]) => void }} Store */

/** @returns {Store} */
function inMemory() {
  /** @type {number[]} */
  let kept = [];
  return { get: () => kept, set: (dice) => (kept = dice) };
}

/** Real dice on their way in from a keypad, and the service's word on what hand they are. */
export class TypedDice {
  constructor(store = inMemory()) {
    this._store = store;
    /** @type {{ dice: string, judgement: V1.Judgement | null } | null} */
    this._judged = null;
  }

  get dice() {
    return this._store.get();
  }

  get judgement() {
    return this._judged?.dice === String(this.dice) ? this._judged.judgement : null;
  }

  get complete() {
    return this.dice.length === DICE_IN_A_THROW;
  }

  /** @param {import("./visit.js").Visit} visit @param {number} face */
  async add({ log }, face) {
    if (this.complete) return tell(tooMany);
    const dice = [...this.dice, face];
    this._set(dice);
    if (dice.length < DICE_IN_A_THROW) return;
    // Without a preview the throw can still be sent.
    const judgement = (await log?.judge(dice).catch(() => null)) ?? null;
    if (String(this.dice) === String(dice)) this._judged = { dice: String(dice), judgement };
    redraw();
  }

  erase() {
    this._set(this.dice.slice(0, -1));
  }

  /** @param {number[]} dice */
  _set(dice) {
    this._store.set(dice);
    this._judged = null;
    if (notice === tooMany || notice === tooFew) tell(null);
  }
}
