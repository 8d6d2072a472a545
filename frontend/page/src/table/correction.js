import { Proposal } from "./proposal.js";
import { TypedDice } from "./typed-dice.js";

/** @import { Outcome } from "./proposal.js" */
/** @import { Visit } from "./visit.js" */

/** New dice for an old throw. */
export class Correction {
  typed = new TypedDice();
  /** What it did, once it is confirmed. @type {Outcome | undefined} */
  made = undefined;
  /** @type {{ dice: number[], proposal: Proposal } | null} */
  _latest = null;

  /** @param {Visit} visit @param {number} seq The throw's entry. */
  constructor(visit, seq) {
    this.visit = visit;
    this.seq = seq;
  }

  /** The proposal of the dice that are typed now. */
  get proposal() {
    const { dice } = this.typed;
    if (this._latest?.dice !== dice) {
      const fields = { throw_seq: this.seq, dice };
      const proposal = new Proposal(this.visit, (room, more, options) =>
        room.correct({ ...fields, ...more }, options),
      );
      this._latest = { dice, proposal };
    }
    return this._latest.proposal;
  }

  /** @param {number} face */
  add(face) {
    const { dice } = this.typed;
    this.typed.add(this.visit, face);
    if (this.typed.complete && this.typed.dice !== dice) this.proposal.tryOut();
  }

  /** @param {Outcome} shown */
  async confirm(shown) {
    this.made = (await this.proposal.confirm(shown)) ?? this.made;
  }
}
