import { notesOn, note } from "../notes.js";
import { tell } from "./attempt.js";
import { TypedDice, tooFew } from "./typed-dice.js";

/** @import { Visit } from "./visit.js" */

/** A page with timed rounds is drawn every second, so a longer gap means that it was out of sight. */
const ABSENCE_MS = 60000;
/** After a return, the stream has this long to bring what was missed. */
const CATCH_UP_MS = 10000;

/** Under free turns: whom this browser throws for, and what it missed while its owner was away. */
export class FreeThrows {
  typed = new TypedDice();
  /** The id of the player whose name was tapped. @type {string | undefined} */
  chosen = undefined;
  /** The entries that were missed. @type {{ after: number, through: number } | null} */
  missed = null;
  _lookedAt = -Infinity;
  _returnedAt = -Infinity;

  /** @param {Visit} visit */
  constructor(visit) {
    this._visit = visit;
  }

  /** Call this each time that the room is drawn. @param {V1.Room} room */
  look({ code, version }) {
    const [{ seen }, now] = [notesOn(code), Date.now()];
    if (seen && now - this._lookedAt > ABSENCE_MS) {
      [this.missed, this._returnedAt] = [{ after: seen, through: seen }, now];
    }
    if (this.missed && now - this._returnedAt < CATCH_UP_MS) this.missed.through = version;
    this._lookedAt = now;
    if (seen !== version) note(code, { seen: version });
  }

  /** @param {V1.Player} player As on show, so that two taps make one throw. */
  roll({ id, throws }) {
    this._visit.cues.thrownFor = id;
    return this._send((room) => room.roll({ player: id, throws }));
  }

  /** The dice stay on the keypad unless they are recorded. @param {V1.Player} player */
  async record({ id, throws }) {
    const { dice, complete } = this.typed;
    if (!complete) return tell(tooFew);
    if (await this._send((room) => room.roll({ player: id, throws, dice }))) this._next();
  }

  /** @param {V1.Player} player */
  async outOfBowl({ id, throws }) {
    if (await this._send((room) => room.void({ player: id, throws }))) this._next();
  }

  /** @param {(room: import("bobing-client").Room) => Promise<unknown>} give */
  _send(give) {
    this._returnedAt = -Infinity;
    return this._visit.send(give);
  }

  /** A name that stayed chosen would get the next person's dice. */
  _next() {
    [this.typed, this.chosen] = [new TypedDice(), undefined];
  }
}
