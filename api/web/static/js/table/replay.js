import { readEntries, readRoom } from "../client/requests.js";
import { redraw } from "../dom.js";
import { t } from "../words/language.js";
import { tell } from "./attempt.js";
import { beforeGame } from "./history.js";

/** A finished game at an earlier entry. The service rebuilds each moment, through `?at=`. */
export class Replay {
  /** Where the slider is; null at the end. @type {number | null} */
  seq = null;
  /** @type {V1.Room | null} */
  room = null;
  /** The game's corrections, which the room at an earlier entry knows nothing of.
   * @type {V1.Entry[]} */
  corrections = [];
  /** The hash of the room for which `corrections` was read. */
  _readAt = "";
  _fetching = false;

  /** Whether the moment on show is between a mistyped throw and its correction. */
  get beforeCorrection() {
    const now = this.room?.version ?? Infinity;
    return this.corrections.some(
      ({ seq, event }) => event.type === "ThrowCorrected" && event.throw_seq <= now && now < seq,
    );
  }

  stop() {
    this.seq = this.room = null;
  }

  /** One request at a time, always for where the slider now is.
   * @param {V1.Room} finished @param {number} seq */
  async seek(finished, seq) {
    if (seq >= finished.version) return this.stop();
    this.seq = seq;
    if (this._fetching) return;
    this._fetching = true;
    try {
      if (this._readAt !== finished.hash) await this._readCorrections(finished);
      for (let shown = 0; this.seq !== null && this.seq !== shown; redraw()) {
        shown = this.seq;
        const room = await readRoom(finished.code, shown);
        if (this.seq !== null) this.room = room;
      }
    } catch {
      this.stop();
      tell(() => t.noAnswer);
    } finally {
      this._fetching = false;
    }
  }

  /** @param {V1.Room} finished */
  async _readCorrections(finished) {
    const entries = await readEntries(finished, beforeGame(finished));
    this.corrections = entries.filter(({ event }) => event.type === "ThrowCorrected");
    this._readAt = finished.hash;
  }
}
