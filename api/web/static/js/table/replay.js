import { readRoom } from "../client/requests.js";
import { redraw } from "../dom.js";
import { t } from "../words/language.js";
import { tell } from "./attempt.js";

/** A finished game at an earlier entry. The service rebuilds each moment, through `?at=`. */
export class Replay {
  /** Where the slider is; null at the end. @type {number | null} */
  seq = null;
  /** @type {V1.Room | null} */
  room = null;
  #fetching = false;

  stop() {
    this.seq = this.room = null;
  }

  /** One request at a time, always for where the slider now is.
   * @param {V1.Room} finished @param {number} seq */
  async seek(finished, seq) {
    if (seq >= finished.version) return this.stop();
    this.seq = seq;
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      for (let shown = 0; this.seq !== null && this.seq !== shown; redraw()) {
        shown = this.seq;
        const room = await readRoom(finished.code, shown);
        if (this.seq !== null) this.room = room;
      }
    } catch {
      this.stop();
      tell(() => t.noAnswer);
    } finally {
      this.#fetching = false;
    }
  }
}
