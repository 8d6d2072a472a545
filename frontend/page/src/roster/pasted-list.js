// People typed or pasted into a field. The service reads the text whenever typing pauses.
import { NoAnswer, Refusal, isRefusal } from "bobing-client";
import { redraw } from "../dom.js";
import { withOpeningKey } from "../opening-key.js";
import { attempt } from "../table/attempt.js";
import { language, t } from "../words/language.js";
import { isSettled } from "./questions.js";
import { RosterReview, isMadeUp } from "./review.js";

/**
 * @typedef {object} Person
 * @property {string} name
 * @property {string | null} ref
 * @property {string | null} group
 * @property {boolean} repeated Whether they have no ref, and share their name with another.
 */

const DEBOUNCE_MS = 300;
/** A name that can't be taken for two, or for a heading, on a line of its own. */
const PLAIN_NAME = /^(\p{L}+|[\p{sc=Latin} '’-]+)$/u;

/** Text that reads back as these people. @param {Person[]} people */
function written(people) {
  const plain = people.every(({ name, ref, group }) => !ref && !group && PLAIN_NAME.test(name));
  if (plain) return people.map(({ name }) => name).join("\n");
  const rows = people.map(({ name, ref, group }) => [name, ref, group]);
  return [t.rosterHeadings, ...rows].map((cells) => cells.join("\t")).join("\n");
}

/** @param {Omit<Person, "repeated">[]} people */
function asLines(people) {
  const blank = { table: null, left_out: null, question: null, sheet: 1, cells: [] };
  return people.map((person, at) => ({ ...blank, ...person, key: String(at), line: at + 1 }));
}

export class PastedList {
  text = "";
  /** It is behind the text while someone types. */
  review = new RosterReview();
  /** Why the text can't be read. @type {string | null} */
  refusal = null;
  /** @type {Promise<void> | null} */
  _reading = null;
  _readFor = this._languageAndText;
  _timer = 0;

  /** @param {{ withoutKey?: boolean }} [options] `withoutKey` is for a helper at a table, who must
   *   not need the operator's key. If the service wants one, the text is taken as plain names. */
  constructor({ withoutKey = false } = {}) {
    this._withoutKey = withoutKey;
  }

  /** Questions come in the page's language, so a reading is of both. */
  get _languageAndText() {
    return `${language} ${this.text}`;
  }

  /** The page has shorter refs than the service's to offer a namesake. @returns {Person[]} */
  get people() {
    return this.review.people.map(({ name, ref, group }) => {
      const repeated = isMadeUp(ref);
      return { name, ref: repeated ? null : ref, group, repeated };
    });
  }

  /** Call this on each draw. Once typing pauses, it brings the review up to date. */
  follow() {
    if (this._readFor === this._languageAndText) return;
    this._forget();
    this._timer = setTimeout(() => {
      this._read().catch((error) => {
        if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
      });
    }, DEBOUNCE_MS);
  }

  /** The people in the text as it is now, or undefined once the user is told what is in the way. */
  async settledPeople() {
    const isRead = await attempt(() => withOpeningKey(() => this._read()).then(() => true));
    return isRead && isSettled(this.review) ? this.people : undefined;
  }

  /** Leaves these people in the field, and what was left out on show. @param {Person[]} people */
  keepOnly(people) {
    const { review } = this;
    const leftOut = review.lines.filter((x) => x.left_out && !review.answerTo(x).ticked);
    review.clear();
    review.lines = [
      ...asLines(people),
      ...(people.length > 0 ? leftOut.map((line) => ({ ...line, question: null })) : []),
    ];
    this.text = written(people);
    this._forget();
    this._reading = Promise.resolve();
  }

  _read() {
    if (this._readFor !== this._languageAndText) this._forget();
    if (this._reading) return this._reading;
    const { review, text } = this;
    // Roles hold for as long as the list begins as it did.
    const isSameList = String(review.source).split("\n")[0] === text.split("\n")[0];
    const choices = isSameList ? review.choices : {};
    const reading = text.trim()
      ? review.read(text, choices).catch((error) => this._readPlainly(text, error))
      : Promise.resolve(review.clear());
    this._reading = reading;
    const settle = (/** @type {unknown} */ error) => {
      if (reading !== this._reading) return;
      if (error) {
        this._reading = null;
        Object.assign(review, { lines: [], doubts: [], refusal: null });
      }
      this.refusal = error instanceof Refusal ? error.problem.detail : null;
      if (isRefusal(error, "opening_key_required")) this.refusal = t.openingKeyLater;
      redraw();
    };
    reading.then(settle, settle);
    return reading;
  }

  /** @param {string} text @param {unknown} failure Why the service didn't read it. */
  _readPlainly(text, failure) {
    if (!this._withoutKey || !isRefusal(failure, "opening_key_required")) throw failure;
    if (text !== this.text) return;
    const names = text.split(/[\n,，、]/).flatMap((name) => name.trim() || []);
    this.review.clear();
    this.review.lines = asLines(names.map((name) => ({ name, ref: null, group: null })));
  }

  _forget() {
    clearTimeout(this._timer);
    this._readFor = this._languageAndText;
    this._reading = null;
  }
}
