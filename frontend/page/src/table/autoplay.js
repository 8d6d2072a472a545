import { isRefusal } from "bobing-client";
import { redraw } from "../dom.js";
import { report } from "./attempt.js";

/** @import { Visit } from "./visit.js" */

/** Long enough for the dice to land and the result to be read. */
const PAUSE_MS = 2200;

/** "Play it out": the host's or a helper's browser throws for everyone. */
export class Autoplay {
  /** Identifies the current run, so that a stopped one can't go on beside a new one.
   * @type {symbol | null} */
  _run = null;

  /** @param {Visit} visit */
  constructor(visit) {
    this.visit = visit;
  }

  get running() {
    return this._run !== null;
  }

  stop() {
    this._run = null;
    redraw();
  }

  async start() {
    const run = (this._run = Symbol());
    while (this._run === run) {
      try {
        await this._roll();
      } catch (error) {
        // These mean that someone else threw first, or that the game ended first.
        if (!isRefusal(error, "stale_turn", "not_your_turn", "wrong_status")) {
          if (this._run === run) this.stop();
          return report(error);
        }
      }
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
  }

  /** Not through `attempt`, which would ignore the host's own taps during each roll. */
  async _roll() {
    const { visit } = this;
    const turn = visit.table?.room.turn;
    // A hidden tab doesn't follow the room, and nobody can press its stop button.
    if (!turn || document.hidden) return;
    await visit.roll(turn);
  }
}
