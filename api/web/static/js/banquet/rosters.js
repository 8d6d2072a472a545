import { readRoom } from "../client/requests.js";
import { redraw } from "../dom.js";

/** Browsers allow six connections to a host, and the stream has one. */
const AT_ONCE = 4;
const RETRY_MS = 2000;

/** Who sits at each table. Only the table's own room says, so each is read when a view asks. */
export class Rosters {
  constructor() {
    /** @type {Map<string, V1.Player[]>} */
    this._seated = new Map();
    /** @type {Set<string>} */
    this._reading = new Set();
  }

  /** undefined until it has been read. Call it while drawing. @param {string} code The room's. */
  of(code) {
    const due = !this._seated.has(code) && !this._reading.has(code);
    if (due && this._reading.size < AT_ONCE) this._read(code);
    return this._seated.get(code);
  }

  forget() {
    this._seated = new Map();
    redraw();
  }

  /** @param {string} code */
  async _read(code) {
    // An answer that arrives after `forget` goes into the old map.
    const seated = this._seated;
    this._reading.add(code);
    try {
      const { players } = await readRoom(code);
      seated.set(
        code,
        players.filter(({ status }) => status !== "left"),
      );
    } catch {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    this._reading.delete(code);
    redraw();
  }
}
