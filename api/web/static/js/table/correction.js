import { t } from "../words/language.js";
import { lastProblem, tell } from "./attempt.js";
import { TypedDice } from "./typed-dice.js";

/** @import { Visit } from "./visit.js" */
/** @typedef {{ prize: V1.Prize, count: number, from?: string, to?: string }} Transfer */

/**
 * Pairs those who lose a prize with those who gain it. The rest goes to or comes from the table.
 * @param {V1.PrizeChange[]} changes
 * @returns {Transfer[]}
 */
export function transfers(changes) {
  const gains = changes.filter(({ count }) => count > 0).map((gain) => ({ ...gain }));
  const moves = [];
  for (const { player: from, prize, count: lost } of changes.filter(({ count }) => count < 0)) {
    let owed = -lost;
    for (const gain of gains.filter((gain) => gain.prize === prize)) {
      const count = Math.min(owed, gain.count);
      moves.push({ prize, count, from, to: gain.player });
      gain.count -= count;
      owed -= count;
    }
    moves.push({ prize, count: owed, from });
  }
  const fromTable = gains.map(({ player: to, prize, count }) => ({ prize, count, to }));
  return [...moves, ...fromTable].filter(({ count }) => count > 0);
}

/** New dice for an old throw: typed, tried in a dry run, then confirmed. */
export class Correction {
  typed = new TypedDice();
  /** What changed hands, once it is confirmed. @type {V1.PrizeChange[] | null} */
  made = null;
  /** @type {{ dice: number[], hash: string, changes: V1.PrizeChange[] } | null} */
  _dryRun = null;

  /** @param {Visit} visit @param {number} seq The throw's entry. */
  constructor(visit, seq) {
    this.visit = visit;
    this.seq = seq;
  }

  /** The dry run, unless the dice have been edited since. */
  get preview() {
    return this._dryRun?.dice === this.typed.dice ? this._dryRun : null;
  }

  /** @param {number} face */
  add(face) {
    if (this.typed.complete) return;
    this.typed.add(this.visit.code, face);
    if (this.typed.complete) this.tryOut();
  }

  async tryOut() {
    const { dice } = this.typed;
    this._dryRun = null;
    const reply = await this._send({ dice, dry_run: true });
    if (reply) this._dryRun = { dice, hash: reply.room.hash, changes: reply.changes ?? [] };
  }

  /** If-Match makes sure that what happens is what the host was shown. */
  async confirm() {
    if (!this.preview) return;
    const { dice, hash } = this.preview;
    const reply = await this._send({ dice }, hash);
    if (reply) this.made = reply.changes ?? [];
    else if (lastProblem?.code === "precondition_failed") {
      await this.tryOut();
      if (this.preview) tell(() => t.correctionOvertaken);
    }
  }

  /** @param {object} fields @param {string} [ifMatch] */
  _send(fields, ifMatch) {
    const { visit, seq } = this;
    const body = { throw_seq: seq, ...fields };
    return visit.send("POST", "/corrections", body, visit.roleToken, ifMatch);
  }
}
