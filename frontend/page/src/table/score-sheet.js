// The throws that a scorer has entered in one room, and that its log doesn't have yet.
// Each line is stored by itself and written only when the scorer acts, so a second tab that is
// sending the same lines can't overwrite what is being entered here.
import { forget, keep, recall, recallAll } from "../storage.js";

/** Longer than a room lasts without play. */
const KEPT_FOR_MS = 30 * 24 * 3600 * 1000;
const PREFIX = "score-sheet.";

/**
 * @typedef {{ id: number, player: string }} Turn
 *
 * @typedef {object} Line
 * @property {string} key Its idempotency key.
 * @property {number} place Lines are sent in this order.
 * @property {number} at When it was begun.
 * @property {"typing" | "roll" | "void" | "skip"} kind Only the last line can be `typing`.
 * @property {number[]} dice
 * @property {string} player Whom the scorer saw it was for.
 * @property {number} [turn] The turn that the scorer saw, if no line came before it.
 * @property {string} [after] Or else that line's key. This one is for the turn that it begins.
 * @property {string} [token] Fixed, as a retry must be the same request.
 */

export class ScoreSheet {
  /** @param {string} code */
  constructor(code) {
    this._prefix = `${PREFIX}${code}.`;
    /** @type {Line[]} */
    this.lines = [];
    /** The latest line to reach the log, and the turn that it began.
     * @type {{ key: string, began: Turn | null } | null} */
    this.recorded = null;
    for (const [name, { at }] of recallAll(PREFIX)) {
      if (at + KEPT_FOR_MS < Date.now()) forget(name);
    }
    this.read();
  }

  /** Takes in what another tab has changed. */
  read() {
    this.lines = recallAll(`${this._prefix}line.`)
      .map(([, line]) => line)
      .sort((a, b) => a.place - b.place);
    this.recorded = recall(`${this._prefix}recorded`);
  }

  /** The dice on the keypad. */
  get typing() {
    return this.lines.find(({ kind }) => kind === "typing");
  }

  get entered() {
    return this.lines.filter(({ kind }) => kind !== "typing");
  }

  /** The id of a line's turn. undefined unless the line before it was recorded and began one.
   * @param {Line} line */
  turnOf({ turn, after }) {
    return turn ?? (after === this.recorded?.key ? this.recorded?.began?.id : undefined);
  }

  /** @param {Line} line */
  write(line) {
    keep(`${this._prefix}line.${line.key}`, line);
    this.read();
  }

  /** @param {Line[]} lines */
  discard(lines) {
    const [first] = this.entered;
    // No line follows from it now, and after a restore from a backup its turn may never come.
    if (lines.some(({ key }) => key === first?.key)) forget(`${this._prefix}recorded`);
    for (const { key } of lines) forget(`${this._prefix}line.${key}`);
    this.read();
  }

  /** @param {Line} line @param {V1.Entry[]} entries What it added to the log. */
  markRecorded(line, entries) {
    this.read();
    // News of a line comes more than once, and must not replace news of a later one.
    if (!this.lines.some(({ key }) => key === line.key)) return;
    const turns = entries.flatMap(({ seq, event }) =>
      event.type === "TurnChanged" && event.player ? { id: seq, player: event.player } : [],
    );
    keep(`${this._prefix}recorded`, { key: line.key, began: turns.pop() ?? null, at: Date.now() });
    forget(`${this._prefix}line.${line.key}`);
    this.read();
  }
}
