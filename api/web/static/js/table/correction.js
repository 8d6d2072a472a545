import { read } from "../client/requests.js";
import { t } from "../words/language.js";
import { attempt, lastProblem, tell } from "./attempt.js";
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

/** How often a confirmation is sent while other commands keep getting in first. */
const MOST_TRIES = 8;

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
    const { dice } = this.typed;
    this.typed.add(this.visit.code, face);
    if (this.typed.complete && this.typed.dice !== dice) this.tryOut();
  }

  async tryOut() {
    const { visit, seq, typed } = this;
    const { dice } = typed;
    const fields = { throw_seq: seq, dice, dry_run: true };
    /** @type {V1.Reply | undefined} */
    const reply = await attempt(() =>
      read(`/rooms/${visit.code}/corrections`, {
        method: "POST",
        fields,
        token: visit.access.roleToken,
      }),
    );
    this._dryRun = reply ? { dice, hash: reply.room.hash, changes: reply.changes ?? [] } : null;
  }

  /**
   * If-Match makes sure that what happens is what the host was shown. At a fast table the room has
   * nearly always moved on by then, so the host is asked again only if the outcome is different.
   */
  async confirm() {
    const { visit, preview: agreed } = this;
    const outcome = JSON.stringify(agreed?.changes);
    for (let tries = 0; this.preview && tries < MOST_TRIES; tries++) {
      const { dice, hash, changes } = this.preview;
      if (dice !== agreed?.dice || JSON.stringify(changes) !== outcome) break;
      const fields = { throw_seq: this.seq, dice };
      const reply = await visit.send("POST", "/corrections", fields, visit.access.roleToken, {
        ifMatch: hash,
      });
      if (reply) this.made = reply.changes ?? [];
      if (lastProblem?.code !== "precondition_failed") return;
      await this.tryOut();
    }
    if (this.preview) tell(() => t.correctionOvertaken);
  }
}
