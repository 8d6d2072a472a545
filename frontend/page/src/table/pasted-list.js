// People typed or pasted in bulk. The service reads the text, and says what it left out.
import { NoAnswer, Refusal } from "bobing-client";
import { redraw } from "../dom.js";
import { bobing } from "../service.js";
import { language, t } from "../words/language.js";

/**
 * @typedef {object} Person
 * @property {string} name
 * @property {string | null} ref
 * @property {string | null} group
 * @property {boolean} repeated Whether they have no ref, and share their name with another.
 * @typedef {{ people: Person[], ignored: V1.Roster["ignored"], tables: number }} Reading
 */

const DEBOUNCE_MS = 300;
/** What the service gives a namesake who has no ref. The page has shorter ones to offer. */
const MADE_UP_REF = /^line-\d/;
/** A name that can't be taken for two, or for a heading, on a line of its own. */
const PLAIN_NAME = /^(\p{L}+|[\p{sc=Latin} '’-]+)$/u;
/** @type {Reading} */
const NOBODY = { people: [], ignored: [], tables: 0 };

/** @param {string} text @returns {Promise<Reading>} */
async function readText(text) {
  if (!text.trim()) return NOBODY;
  const { tables, ignored } = await bobing.readRoster(text);
  const people = tables
    .flatMap(({ players }) => players)
    .map(({ name, ref, group }) => {
      const repeated = MADE_UP_REF.test(ref ?? "");
      return { name, ref: repeated ? null : ref, group, repeated };
    });
  return { people, ignored, tables: tables.length };
}

/** Text that reads back as these people. @param {Person[]} people */
function written(people) {
  const plain = people.every(({ name, ref, group }) => !ref && !group && PLAIN_NAME.test(name));
  if (plain) return people.map(({ name }) => name).join("\n");
  const rows = people.map(({ name, ref, group }) => [name, ref, group]);
  return [t.rosterHeadings, ...rows].map((cells) => cells.join("\t")).join("\n");
}

export class PastedList {
  text = "";
  /** The last reading, which is behind the text while someone types. */
  shown = NOBODY;
  /** Why the text can't be read. @type {string | null} */
  refusal = null;
  /** @type {Promise<Reading> | null} */
  _reading = null;
  _about = this._now;
  _timer = 0;

  /** Reasons come in the page's language, so a reading is of both. */
  get _now() {
    return `${language} ${this.text}`;
  }

  /** Call this on each draw. Once typing pauses, it brings `shown` up to date. */
  follow() {
    if (this._about === this._now) return;
    this._forget();
    this._timer = setTimeout(() => {
      this.read().catch((error) => {
        if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
      });
    }, DEBOUNCE_MS);
  }

  /** The people in the text as it is now. */
  read() {
    if (this._about !== this._now) this._forget();
    if (this._reading) return this._reading;
    const reading = (this._reading = readText(this.text));
    /** @param {Reading} shown @param {unknown} [error] */
    const settle = (shown, error) => {
      if (reading !== this._reading) return;
      if (error) this._reading = null;
      this.shown = shown;
      this.refusal = error instanceof Refusal ? error.problem.detail : null;
      redraw();
    };
    reading.then(settle, (error) => settle(NOBODY, error));
    return reading;
  }

  /** Leaves these people in the field, and what was ignored on show. @param {Person[]} people */
  keepOnly(people) {
    this.text = written(people);
    this._forget();
    this.shown = { ...this.shown, people };
    this._reading = Promise.resolve(this.shown);
  }

  _forget() {
    clearTimeout(this._timer);
    this._about = this._now;
    this._reading = null;
  }
}
