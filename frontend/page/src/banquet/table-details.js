import { redraw } from "../dom.js";
import { bobing } from "../service.js";
import { BackgroundRead } from "../table/background-read.js";

/** @import { BanquetVisit } from "./visit.js" */
/** @typedef {V1.TableDetail & { idleMinutes: number }} Detail */

const REFRESH_MS = 15000;

/** What only the organiser and cohosts may read of each table: its code, its scorer's token and
 * when it last moved. The stream has none of these, so they are polled while a view asks for them. */
export class TableDetails {
  /** @param {BanquetVisit} visit */
  constructor(visit) {
    this._visit = visit;
    /** @type {Detail[] | null} */
    this._tables = null;
    /** The banquet's tables and status, and `_refreshes`, when they were last read. */
    this._readFor = "";
    this._refreshes = 0;
    this._reading = new BackgroundRead();
    this._timer = 0;
  }

  /** null until the first read. Call it while drawing. */
  get all() {
    const { tables = [], status, final } = this._visit.banquet ?? {};
    const wanted = String([tables.map(({ id }) => id), status, final?.code, this._refreshes]);
    if (wanted !== this._readFor) this._reading.start(() => this._read(wanted));
    return this._tables;
  }

  /** @param {string} id */
  of(id) {
    return this.all?.find((table) => table.id === id);
  }

  refresh() {
    this._refreshes += 1;
    redraw();
  }

  /** @param {string} wanted */
  async _read(wanted) {
    const tables = await (await this._visit.opened).tables();
    // Counted as of this read, or every table would look stuck when a phone wakes up.
    this._tables = tables.map((table) => ({
      ...table,
      idleMinutes: Math.floor(-bobing.msUntil(table.changed_at) / 60000),
    }));
    this._readFor = wanted;
    clearTimeout(this._timer);
    this._timer = setTimeout(() => this.refresh(), REFRESH_MS);
  }
}
