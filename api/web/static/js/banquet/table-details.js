import { read } from "../client/requests.js";
import { redraw } from "../dom.js";

/** @import { BanquetVisit } from "./visit.js" */

const REFRESH_MS = 15000;

/** What only the organiser and cohosts may read of each table: its code, its scorer's token and
 * when it last moved. The stream has none of these, so they are polled while a view asks for them. */
export class TableDetails {
  /** @param {BanquetVisit} visit */
  constructor(visit) {
    this._visit = visit;
    /** @type {V1.TableDetail[] | null} */
    this._tables = null;
    /** The tables and statuses for which the last read was made. Empty once it is out of date. */
    this._readFor = "";
    this._reading = false;
    this._timer = 0;
  }

  /** null until the first read. Call it while drawing. */
  get all() {
    const { banquet } = this._visit;
    const wanted = JSON.stringify([
      banquet?.tables.map(({ id }) => id),
      banquet?.status,
      banquet?.final?.code,
    ]);
    if (wanted !== this._readFor && !this._reading) this._read(wanted);
    return this._tables;
  }

  /** @param {string} id */
  of(id) {
    return this.all?.find((table) => table.id === id);
  }

  refresh() {
    this._readFor = "";
    redraw();
  }

  stop() {
    clearTimeout(this._timer);
  }

  /** @param {string} wanted */
  async _read(wanted) {
    const { path, token } = this._visit;
    [this._readFor, this._reading] = [wanted, true];
    this.stop();
    let pause = REFRESH_MS;
    try {
      this._tables = (await read(`${path}/tables`, { token })).tables;
    } catch (error) {
      this._visit.dropIfRevoked(error, token);
      pause = 3000;
    }
    this._reading = false;
    this._timer = setTimeout(() => this.refresh(), pause);
    redraw();
  }
}
