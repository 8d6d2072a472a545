// A banquet's day and the time at which play stops: their fields, and the countdown.
import { bobing } from "../service.js";
import { h, redraw } from "../dom.js";
import { bound, button, field, radios } from "../views/controls.js";
import { language, t } from "../words/language.js";

const URGENT_MS = 60000;
/** Further off than this, the date and time say more than a countdown. */
const COUNTED_MS = 6 * 3600 * 1000;
let nextTick = 0;

/** @param {number} number */
const padded = (number) => String(number).padStart(2, "0");

/** @param {Date} day */
const isToday = (day) => day.toDateString() === new Date().toDateString();

/** @param {Date} day @returns {string} such as "2027-09-15" */
const dateOf = (day) =>
  `${day.getFullYear()}-${padded(day.getMonth() + 1)}-${padded(day.getDate())}`;

/** The form's values for a banquet, in this device's time zone. @param {V1.Banquet} [banquet] */
function valuesOf(banquet) {
  const at = banquet?.ends_at ? new Date(banquet.ends_at) : null;
  return {
    date: at ? dateOf(at) : (banquet?.day ?? dateOf(new Date())),
    time: at ? `${padded(at.getHours())}:${padded(at.getMinutes())}` : "",
    when: banquet?.end_when ?? "after_round",
  };
}

/** `day`, `ends_at` and `end_when` while they are edited. */
export class StopDraft {
  /** @param {V1.Banquet} [banquet] Absent before the opening. */
  constructor(banquet) {
    const values = valuesOf(banquet);
    this.date = values.date;
    this.time = values.time;
    this.when = values.when;
    this._stored = banquet && values;
    /** Only a new time lifts a stop. Having no time doesn't. */
    this.needsTime = Boolean(banquet?.stopped);
  }

  /** Takes another device's changes into the fields that weren't edited here.
   * @param {V1.Banquet} banquet */
  follow(banquet) {
    const values = valuesOf(banquet);
    for (const name of /** @type {const} */ (["date", "time", "when"])) {
      if (!this._edited(name)) Object.assign(this, { [name]: values[name] });
    }
    this._stored = values;
    this.needsTime = banquet.stopped;
  }

  /** What is wrong with the day or the time, if anything. @returns {(() => string) | null} */
  get fault() {
    if (!this._moved || !(this.date || this.time)) return null;
    if (Number.isNaN(this._instant.getTime())) return () => t.unreadableTime;
    if (!this.time)
      return this.date < dateOf(new Date()) ? () => t.dayHasPassed(dayName(this.date)) : null;
    const instant = this._instant.toISOString();
    return bobing.msUntil(instant) > 0 ? null : () => t.timeHasPassed(clockTime(instant));
  }

  /** The request's fields: only those that were changed here. Check `fault` first. */
  fields() {
    const endsAt = this.time ? this._instant.toISOString() : null;
    return {
      day: this._edited("date") ? this.date || null : undefined,
      ends_at: (this.time ? this._moved : this._edited("time")) ? endsAt : undefined,
      end_when: this._edited("when") ? this.when : undefined,
    };
  }

  /** @param {"date" | "time" | "when"} name */
  _edited(name) {
    return this[name] !== this._stored?.[name];
  }

  get _moved() {
    return this._edited("date") || this._edited("time");
  }

  get _instant() {
    return new Date(`${this.date}T${this.time || "00:00"}`);
  }
}

/** @param {StopDraft} draft */
export function stopFields(draft) {
  // Safari 14.0 on a Mac shows these as text fields, and so needs the placeholders.
  const date = { type: "date", placeholder: "2027-09-15", required: Boolean(draft.time) };
  return [
    h(
      "div.inline",
      field(t.stopDate, h("input", { ...date, ...bound(draft, "date") })),
      field(
        t.stopTime,
        h("input", {
          type: "time",
          placeholder: "21:00",
          required: draft.needsTime,
          ...bound(draft, "time"),
        }),
      ),
    ),
    draft.time
      ? [
          radios(t.atThatTime, t.stopWays, draft.when, (when) => (draft.when = when)),
          !draft.needsTime && button(t.noStopTime, () => (draft.time = ""), { class: "small" }),
        ]
      : !draft.needsTime && h("p.hint", t.stopTimeHint),
  ];
}

/** "21:00", with the date unless it is today. @param {string} instant */
export function clockTime(instant) {
  const at = new Date(instant);
  const time = `${padded(at.getHours())}:${padded(at.getMinutes())}`;
  if (isToday(at)) return time;
  return `${dayName(dateOf(at))} ${time}`;
}

/** @param {string} date Such as "2027-09-15". */
const dayName = (date) =>
  new Date(`${date}T00:00`).toLocaleDateString(language, { month: "short", day: "numeric" });

/** The banquet's day, and when it is deleted. @param {V1.Banquet} banquet */
export function keptUntil(banquet) {
  const until = clockTime(banquet.expires_at);
  if (!banquet.day && !banquet.ends_at) return t.keptUntil(until);
  return t.dayAndKeptUntil(dayName(valuesOf(banquet).date), until);
}

/** Nothing unless the clock is yet to stop play. @param {V1.Banquet} banquet */
export function stopCountdown({ ends_at: at, stopped, status }) {
  clearTimeout(nextTick);
  if (!at || stopped || (status !== "lobby" && status !== "playing")) return null;
  const ms = bobing.msUntil(at);
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const counted = status === "playing" && ms < COUNTED_MS;
  if (ms > 0) nextTick = setTimeout(redraw, counted ? ms % 1000 || 1000 : 60000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const left = `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
  return h(
    "p.stop-clock",
    { role: "timer", class: counted && ms <= URGENT_MS && "urgent" },
    // Before the start, "today" shows up a date that was left as it was by mistake.
    h(
      "span",
      (status === "lobby" && isToday(new Date(at)) ? t.stopsToday : t.stopsAt)(clockTime(at)),
    ),
    counted && [" ", h("b", left)],
  );
}
