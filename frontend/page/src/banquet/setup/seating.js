import { bobing } from "../../service.js";
import { BackgroundRead } from "../../table/background-read.js";
import { folded, freeRef } from "../../table/namesakes.js";
import { language } from "../../words/language.js";

/** @typedef {V1.Roster["tables"][number]} DraftTable */
/** @typedef {DraftTable["players"][number]} Person */

/** Who is to sit where, from a roster and then as the organiser adjusts it. */
export class Seating {
  constructor() {
    /** @type {DraftTable[]} */
    this.tables = [];
    /** @type {V1.Roster["ignored"]} */
    this.ignored = [];
    this.tableSize = "10";
    /** What is in the box for a pasted list, read or not. */
    this.pasted = "";
    /** The file's name, or "" for pasted text. */
    this.fileName = "";
    /** The roster as it was given, to be dealt again. @type {Blob | null} */
    this.source = null;
    this.adjusted = false;
    /** The language in which the service gave the reasons in `ignored`. */
    this._explainedIn = language;
    this._translating = new BackgroundRead();
  }

  get guests() {
    return this.tables.reduce((sum, { players }) => sum + players.length, 0);
  }

  /** A failure is thrown, and changes nothing. @param {Blob} source @param {string} fileName */
  async read(source, fileName) {
    const _explainedIn = language;
    const { tables, ignored } = await this._readRoster(source);
    Object.assign(this, { tables, ignored, source, fileName, adjusted: false, _explainedIn });
    for (const table of this.tables) table.title = table.title ?? this._freeNumber();
  }

  /** Asks for the reasons in `ignored` again if the language has changed. Call it while drawing. */
  followLanguage() {
    const [{ source }, _explainedIn] = [this, language];
    if (!source || this._explainedIn === language) return;
    this._translating.start(async () => {
      const { ignored } = await this._readRoster(source);
      if (source === this.source) Object.assign(this, { ignored, _explainedIn });
    });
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

  /** What is saved for a reload. `source` may be too large for the browser's storage. */
  toJSON() {
    const { tables, ignored, tableSize, pasted, fileName, adjusted } = this;
    return { tables, ignored, tableSize, pasted, fileName, adjusted };
  }

  /** @param {Blob} source */
  _readRoster(source) {
    return bobing.readRoster(source, { table_size: Number(this.tableSize) || undefined });
  }

  _refs() {
    return this.tables.flatMap(({ players }) => players.map(({ ref }) => ref));
  }

  _freeNumber() {
    return freeRef(this.tables.map(({ title }) => title));
  }
}
