import { redraw } from "../dom.js";
import { mayBeRepeat, tooLateToSee } from "../taps.js";
import { ThrowsWaiting, tell } from "./attempt.js";
import { throwerAfter } from "./next-thrower.js";
import { ScoreSheet } from "./score-sheet.js";
import { ThrowSender } from "./throw-sender.js";
import { TypedDice, tooFew } from "./typed-dice.js";

/** @import { Line, Turn } from "./score-sheet.js" */
/** @import { Visit } from "./visit.js" */

const POLL_MS = 50;

/** 128 random bits. A page on plain http has no `crypto.randomUUID`. */
const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) =>
    part.toString(16).padStart(8, "0"),
  ).join("");

/**
 * Real dice for one turn after another, at the scorer's pace and not the network's. From its first
 * die a throw is a line of the score sheet, for the player whom the keypad named. It stays there
 * until the log has it or the scorer discards it.
 */
export class Scorekeeping {
  /** @param {Visit} visit */
  constructor(visit) {
    this.visit = visit;
    this.sheet = new ScoreSheet(visit.code);
    this.sender = new ThrowSender(visit, this.sheet, () => this._show());
    this.typed = new TypedDice({
      get: () => this.sheet.typing?.dice ?? [],
      set: (dice) => this._write("typing", dice),
    });
    /** Whether the keypad is out, where a room takes both kinds of dice. */
    this.chosen = this.sheet.lines.length > 0;
    /** @type {string | undefined} */
    this._named = undefined;
    this._renamedAt = -Infinity;
    this._voidedAt = -Infinity;
    this._readOtherTab = () => {
      this.sheet.read();
      this.follow([]);
    };
    addEventListener("storage", this._readOtherTab);
  }

  close() {
    this.sender.stop();
    removeEventListener("storage", this._readOtherTab);
  }

  /** @param {V1.Room} room */
  usesKeypad({ dice_mode: mode }) {
    return mode === "real" || (mode === "either" && this.chosen);
  }

  /** Whom the keypad is for. */
  get thrower() {
    const { room } = this.visit;
    const { typing, entered } = this.sheet;
    if (typing) return typing.player;
    return room && entered.length > 0 ? throwerAfter(room, entered) : this._turn?.player;
  }

  /** The first line, if it can't be recorded until the scorer deals with it. */
  get held() {
    const { room } = this.visit;
    const [line] = this.sheet.lines;
    if (!line || !room) return undefined;
    if (line.kind !== "typing") return this.sender.due ? undefined : line;
    const turn = room.turn && this._turn;
    return turn?.id === this.sheet.turnOf(line) && turn?.player === line.player ? undefined : line;
  }

  /** Whether "Out of the bowl" may be half of a double tap, or meant for the player before. */
  get voidInDoubt() {
    return mayBeRepeat(this._voidedAt) || tooLateToSee(this._renamedAt);
  }

  /** Call this with any news of the room. @param {V1.Entry[]} entries The recent ones. */
  follow(entries) {
    this.sender.settle(entries);
    if (this.thrower !== this._named) this._renamedAt = performance.now();
    this.proceed();
  }

  /** Sends what can be sent, and shows what can't. */
  proceed() {
    if (this.visit.room) this.sender.send();
    this._show();
  }

  record() {
    const { dice, complete } = this.typed;
    if (complete) this._enter("roll", dice);
    else if (dice.length > 0) tell(tooFew);
  }

  outOfBowl() {
    this._enter("void", []);
    this._voidedAt = performance.now();
  }

  /**
   * Enters a skip in its place among the throws, unless it is for another turn than the keypad's.
   * @param {{ player: string, turn: number }} skip @returns whether it did
   */
  skip({ player, turn }) {
    const { room } = this.visit;
    const inOrder = this.sender.due || (room && this.usesKeypad(room) && turn === this._turn?.id);
    if (!inOrder || this.held || player !== this.thrower) return false;
    this._enter("skip", []);
    return true;
  }

  /** Sends a held line for the turn that the scorer has chosen. @param {Line} line @param {Turn} turn */
  recordFor(line, { id, player }) {
    const kind = line.kind === "typing" ? "roll" : line.kind;
    this.sender.allowRetry();
    // The token that they were entered with may be the reason for the refusal.
    for (const one of [...this.sheet.lines.slice(1), { ...line, kind, player, turn: id }]) {
      this.sheet.write({ ...one, token: this._token(one.kind, one.player) });
    }
    this.proceed();
  }

  /** @param {Line[]} lines */
  discard(lines) {
    this.sheet.discard(lines);
    this.proceed();
  }

  /** Keeps another command from overtaking throws that were entered before it. */
  async throwsFirst() {
    while (this.sender.due) {
      if (this.sender.slow) throw new ThrowsWaiting();
      await new Promise((resume) => setTimeout(resume, POLL_MS));
    }
  }

  /** The latest turn that is known, from this tab or another. */
  get _turn() {
    const { room, table } = this.visit;
    const began = this.sheet.recorded?.began;
    if (room && began && began.id > room.version) return began;
    // The keypad is still out while the dice that ended the game tumble.
    return room?.turn ?? table?.room.turn;
  }

  /** @param {Line["kind"]} kind @param {string} player */
  _token(kind, player) {
    return this.visit.log?.tokenFor(player, kind === "skip" ? "skip" : "throw");
  }

  /** @param {Line["kind"]} kind @param {number[]} dice */
  _enter(kind, dice) {
    this._voidedAt = -Infinity;
    tell(null);
    this._write(kind, dice);
    this.proceed();
  }

  /** Fills in the keypad's line, or begins one. @param {Line["kind"]} kind @param {number[]} dice */
  _write(kind, dice) {
    const { sheet } = this;
    sheet.read();
    const line = sheet.typing ?? this._newLine();
    if (!line) return;
    if (kind === "typing" && dice.length === 0) sheet.discard([line]);
    else sheet.write({ ...line, kind, dice, token: this._token(kind, line.player) });
    this._show();
  }

  /** @returns {Line | undefined} */
  _newLine() {
    const { thrower: player, sheet } = this;
    if (!player) return undefined;
    /** @type {Line} */
    const line = { key: newKey(), place: 0, at: Date.now(), kind: "typing", dice: [], player };
    const last = sheet.entered.pop();
    if (last) return { ...line, place: last.place + 1, after: last.key };
    return { ...line, turn: this._turn?.id };
  }

  _show() {
    this._named = this.thrower;
    this.visit.display.showThrower(this.sender.slow ? this._named : undefined);
    redraw();
  }
}
