// The service's proposal for a roster, and what the organiser has made of it.
import { Refusal } from "bobing-client";
import { bobing } from "../service.js";
import { folded } from "../table/namesakes.js";
import { language } from "../words/language.js";

/**
 * @typedef {V1.Roster["sheets"][number]} ReadSheet
 * @typedef {Omit<ReadSheet, "rows">} Sheet
 * @typedef {V1.Roster["doubts"][number]} Doubt
 * @typedef {ReadSheet["rows"][number]["entries"][number] & Position} Line One entry of a row.
 * @typedef {{ key: string, sheet: number, line: number, cells: string[] }} Position
 * @typedef {{ ticked: boolean, names: string[] }} Answer More than one name adds companions.
 * @typedef {{ name: string, ref: string | null, group: string | null, table: string | null }} Person
 * @typedef {{ question: string, keys: string[], lines: Line[], doubt?: Doubt }} Question
 * @typedef {object} Choices
 * @property {Record<string, string>} [roles] By the column's id.
 * @property {Record<number, string>} [headingRows] By the sheet's number.
 * @property {string} [sheets]
 * @property {string} [charset]
 * @property {boolean} [fill_down]
 */

/** Each person on a long line has a copy of it. */
const CELL_LENGTH = 100;

/** What the service gives a namesake who has no ref. @param {string | null} ref */
export const isMadeUp = (ref) => /^line-\d/.test(ref ?? "");

/** A line's key has no number in it, so that an answer outlasts an edit above it.
 * @param {ReadSheet[]} sheets @returns {Line[]} */
function linesOf(sheets) {
  const seen = new Map();
  return sheets.flatMap(({ number: sheet, rows }) =>
    rows.flatMap(({ line, cells, entries }) =>
      entries.map((entry) => {
        const key = JSON.stringify([sheet, entry.name]);
        seen.set(key, (seen.get(key) ?? 0) + 1);
        return {
          ...entry,
          key: key + seen.get(key),
          sheet,
          line,
          cells: cells.map((cell) => cell.slice(0, CELL_LENGTH)),
        };
      }),
    ),
  );
}

/** @param {Choices} choices */
function queryFor({ roles = {}, headingRows = {}, ...others }) {
  const listed = (/** @type {object} */ items, /** @type {string} */ between) =>
    Object.entries(items)
      .map((item) => item.join(between))
      .join() || undefined;
  return { ...others, roles: listed(roles, ":"), heading_row: listed(headingRows, "!") };
}

export class RosterReview {
  /** The file or text, to be read again with other choices. @type {Blob | string | null} */
  source = null;
  /** @type {Choices} */
  choices = {};
  /** @type {Sheet[]} */
  sheets = [];
  /** @type {V1.Roster["columns"]} */
  columns = [];
  /** @type {Line[]} */
  lines = [];
  /** Those that aren't about one person. @type {Doubt[]} */
  doubts = [];
  /** The roster's own tables, in order. @type {string[]} */
  titles = [];
  /** @type {string | null} */
  charset = null;
  /** Why nobody was found, if the columns' roles could mend that. @type {string | null} */
  refusal = null;
  /** By the line's key. @type {Record<string, Answer>} */
  answers = {};
  /** The keys of the lines and doubts that have been confirmed. @type {Record<string, true>} */
  settled = {};
  /** The language of the service's reasons and questions. */
  language = language;
  /** Counts the changes, so that whatever is made from the people can follow them. */
  version = 0;
  /** How many lines of a long list are drawn. */
  linesShown = 50;
  _requests = 0;

  /** A failure is thrown, and changes nothing. @param {Blob | string} source @param {Choices} choices */
  async read(source, choices = {}) {
    const [request, asked] = [++this._requests, language];
    const reply = await bobing.readRoster(source, queryFor(choices)).catch((error) => {
      // With one column, no choice of role would help a first reading.
      const columns = (error instanceof Refusal && error.problem.columns) || [];
      if (columns.length > (Object.keys(choices).length > 0 ? 0 : 1))
        return /** @type {Refusal} */ (error);
      throw error;
    });
    if (request !== this._requests) return;
    if (reply instanceof Refusal) {
      const { columns, detail: refusal } = reply.problem;
      Object.assign(this, { columns, refusal, lines: [], doubts: [] });
    } else {
      const { columns, charset, sheets, doubts, tables } = reply;
      Object.assign(this, { columns, charset, refusal: null, lines: linesOf(sheets) });
      const kept = this.lines.filter(({ key }) => key in this.answers);
      this.answers = Object.fromEntries(kept.map(({ key }) => [key, this.answers[key]]));
      this.sheets = sheets.map((sheet) => ({ ...sheet, rows: undefined }));
      this.doubts = doubts.filter(({ about }) => about !== "person");
      this.titles = tables.flatMap(({ title }) => title ?? []);
    }
    Object.assign(this, { source, choices, language: asked });
    this.version += 1;
  }

  /** Drops what was read, and any reading on its way. */
  clear() {
    Object.assign(this, new RosterReview(), { _requests: this._requests + 1 });
  }

  /** @param {Choices} changes */
  async choose(changes) {
    if (!this.source) return;
    // Kept at once, as a second choice may be made before the service has answered.
    const before = this.choices;
    this.choices = { ...before, ...changes };
    await this.read(this.source, this.choices).catch((error) => {
      this.choices = before;
      throw error;
    });
  }

  /** @param {Line} line @returns {Answer} */
  answerTo({ key, name, left_out: leftOut }) {
    return this.answers[key] ?? { ticked: !leftOut, names: [name] };
  }

  /** @param {Line} line @param {Partial<Answer>} changes */
  answer(line, changes) {
    this.answers[line.key] = { ...this.answerTo(line), ...changes };
    this.version += 1;
  }

  /** @param {Question} question */
  settle({ keys }) {
    for (const key of keys) this.settled[key] = true;
    this.version += 1;
  }

  /** What is still to be settled. Lines with the same question are asked about together. */
  get questions() {
    /** @type {Map<string, Question>} */
    const open = new Map();
    for (const doubt of this.doubts) {
      const key = JSON.stringify([doubt.about, doubt.sheet, doubt.column]);
      if (!this.settled[key])
        open.set(key, { question: doubt.question, keys: [key], lines: [], doubt });
    }
    for (const line of this.lines) {
      // With the text, as a changed line may raise another question.
      const [{ question }, key] = [line, line.key + line.cells.join()];
      if (!question || this.settled[key]) continue;
      const same = open.get(question) ?? { question, keys: [], lines: [] };
      same.keys.push(key);
      same.lines.push(line);
      open.set(question, same);
    }
    return [...open.values()];
  }

  /** Those who are ticked. No two have one ref, and namesakes all have one. @returns {Person[]} */
  get people() {
    const ticked = this.lines.flatMap((line) => {
      const { ticked, names } = this.answerTo(line);
      const named = ticked ? names.map((name) => name.trim()) : [];
      return named.flatMap((name, at) =>
        name ? { ...line, name, ref: at ? null : line.ref } : [],
      );
    });
    const uses = new Map();
    for (const { name } of ticked) uses.set(folded(name), (uses.get(folded(name)) ?? 0) + 1);
    // The service also knows names that only look alike, so its refs stay while two are ticked.
    const hasLookalikes = ticked.filter(({ ref }) => isMadeUp(ref)).length > 1;
    const taken = new Set();
    return ticked.map(({ name, ref, group, table, line }) => {
      if (taken.has(ref) || (isMadeUp(ref) && !hasLookalikes)) ref = null;
      for (let n = 1; !ref && uses.get(folded(name)) > 1; n++) {
        const free = n === 1 ? `line-${line}` : `line-${line}-${n}`;
        if (!taken.has(free)) ref = free;
      }
      if (ref) taken.add(ref);
      return { name, ref, group, table };
    });
  }

  /** As a reply's `tables`: the roster's own, and then those who have none. */
  get tables() {
    /** @type {Map<string | null, V1.Roster["tables"][number]["players"]>} */
    const seated = new Map([...this.titles, null].map((title) => [title, []]));
    for (const { table, ...player } of this.people) {
      if (!seated.has(table)) seated.set(table, []);
      seated.get(table)?.push(player);
    }
    return [...seated].flatMap(([title, players]) => (players.length ? { title, players } : []));
  }

  /** What is saved for a reload. A file and its other columns may be too large, and are private. */
  toJSON() {
    if (typeof this.source === "string") return { ...this };
    const lines = this.lines.map((line) => (line.question ? line : { ...line, cells: [] }));
    return { ...this, source: null, lines, columns: [] };
  }
}
