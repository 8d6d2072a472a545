import { RosterReview } from "../../roster/review.js";
import { folded, freeRef } from "../../table/namesakes.js";

/** @typedef {V1.Roster["tables"][number]} DraftTable */
/** @typedef {DraftTable["players"][number]} Person */

/** Who is to sit where, from a roster and then as the organiser adjusts it. */
export class Seating {
  constructor() {
    /** @type {DraftTable[]} */
    this.tables = [];
    this.review = new RosterReview();
    this.tableSize = "10";
    /** What is in the box for a pasted list, read or not. */
    this.pasted = "";
    /** The file's name, or "" for pasted text. */
    this.fileName = "";
    this.adjusted = false;
    /** The review's version when the tables were dealt from it. */
    this._dealtAt = 0;
  }

  get guests() {
    return this.tables.reduce((sum, { players }) => sum + players.length, 0);
  }

  /** A failure is thrown, and changes nothing. @param {Blob | string} source @param {string} fileName */
  async read(source, fileName) {
    const review = new RosterReview();
    await review.read(source);
    Object.assign(this, { review, fileName });
    this.deal();
  }

  /** Call this on each draw. The tables follow the list until they are adjusted by hand. */
  follow() {
    if (!this.adjusted && this._dealtAt !== this.review.version) this.deal();
  }

  /** Those who have no table go, in order, to new ones that are as even as can be. */
  deal() {
    const { tables, version } = this.review;
    const unseated = tables.find(({ title }) => title === null)?.players ?? [];
    Object.assign(this, {
      tables: tables.filter(({ title }) => title !== null),
      _dealtAt: version,
    });
    for (let left = Math.ceil(unseated.length / (Number(this.tableSize) || 10)); left > 0; left--) {
      this.addTable().players = unseated.splice(0, Math.ceil(unseated.length / left));
    }
    this.adjusted = false;
  }

  addTable() {
    /** @type {DraftTable} */
    const table = { title: this._freeNumber(), players: [] };
    this.tables.push(table);
    this.adjusted = true;
    return table;
  }

  /** @param {DraftTable} table */
  removeTable(table) {
    this.tables = this.tables.filter((other) => other !== table);
    this.adjusted = true;
  }

  /** @param {Person} person @param {DraftTable} table */
  seat(person, table) {
    this.remove(person);
    table.players.push(person);
    // The service seats namesakes at one table only if each has a ref.
    for (const one of table.players) {
      const hasNamesake = table.players.some(
        (x) => x !== one && folded(x.name) === folded(one.name),
      );
      if (hasNamesake && !one.ref) one.ref = freeRef(this._refs());
    }
  }

  /** @param {Person} person */
  remove(person) {
    for (const table of this.tables) table.players = table.players.filter((x) => x !== person);
    this.adjusted = true;
  }

  /** An opening's `tables`. */
  fields() {
    return this.tables.map(({ title, players }) => ({ title: title?.trim() || null, players }));
  }

  _refs() {
    return this.tables.flatMap(({ players }) => players.map(({ ref }) => ref));
  }

  _freeNumber() {
    // So that there is no "1" beside the roster's "Table 1". Its 第一桌, 第二桌… come in order.
    let inChinese = 0;
    const numbers = this.tables.map(({ title }) => {
      if (/[一二三四五六七八九十]/.test(title ?? "")) return String(++inChinese);
      return title?.normalize("NFKC").match(/[1-9]\d*/)?.[0] ?? null;
    });
    return freeRef(numbers);
  }
}
