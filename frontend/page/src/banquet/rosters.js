import { redraw } from "../dom.js";
import { bobing } from "../service.js";
import { BackgroundRead } from "../table/background-read.js";

/** Browsers allow six connections to a host, and the stream has one. */
const AT_ONCE = 4;

/** Who sits at each table. Only the table's own room says, so each is read when a view asks. */
export class Rosters {
  constructor() {
    /** @type {Map<string, V1.Player[]>} */
    this._seated = new Map();
    this._readers = Array.from({ length: AT_ONCE }, () => new BackgroundRead());
  }

  /** undefined until it has been read. Call it while drawing. @param {string} code The room's. */
  of(code) {
    // An answer that arrives after `forget` goes into the old map.
    const seated = this._seated;
    if (seated.has(code)) return seated.get(code);
    // Codes are random, so their first letters spread them over the readers.
    this._readers[code.charCodeAt(0) % AT_ONCE].start(async () => {
      const { players } = await bobing.readRoom(code);
      seated.set(
        code,
        players.filter(({ status }) => status !== "left"),
      );
    });
    return undefined;
  }

  forget() {
    this._seated = new Map();
    redraw();
  }
}
