// The time at which play stops: its fields, and the countdown to it.
import { msUntil } from "../client/server-clock.js";
import { h, redraw } from "../dom.js";
import { bound, button, field, radios } from "../views/controls.js";
import { language } from "../words/language.js";
import { w } from "./words.js";

const URGENT_MS = 60000;
/** Further off than this, the date and time say more than a countdown. */
const COUNTED_MS = 6 * 3600 * 1000;
let nextTick = 0;

/** @param {number} number */
const padded = (number) => String(number).padStart(2, "0");

/** @param {Date} day */
const isToday = (day) => day.toDateString() === new Date().toDateString();

/** `ends_at` and `end_when` while they are edited, in this device's time zone. */
export class StopDraft {
  /** @param {V1.Banquet} [banquet] */
  constructor(banquet) {
    const at = banquet?.ends_at ? new Date(banquet.ends_at) : null;
    const day = at ?? new Date();
    this.date = `${day.getFullYear()}-${padded(day.getMonth() + 1)}-${padded(day.getDate())}`;
    this.time = at ? `${padded(at.getHours())}:${padded(at.getMinutes())}` : "";
    this.when = banquet?.end_when ?? "after_round";
    /** Only a new time lifts a stop. Having no time doesn't. */
    this.needsTime = Boolean(banquet?.stopped);
  }

  /** What is wrong with the time, if anything. @returns {(() => string) | null} */
  get fault() {
    if (!this.time) return null;
    if (Number.isNaN(this._instant.getTime())) return () => w.unreadableTime;
    const instant = this._instant.toISOString();
    return msUntil(instant) > 0 ? null : () => w.timeHasPassed(clockTime(instant));
  }

  /** The request's fields. Check `fault` first. */
  fields() {
    return { ends_at: this.time ? this._instant.toISOString() : null, end_when: this.when };
  }

  get _instant() {
    return new Date(`${this.date}T${this.time}`);
  }
}

/** @param {StopDraft} draft */
export function stopFields(draft) {
  // Safari 14.0 on a Mac shows these as text fields, and so needs the placeholders.
  const date = { type: "date", placeholder: "2027-09-15", required: Boolean(draft.time) };
  return [
    h(
      "div.inline",
      field(w.stopDate, h("input", { ...date, ...bound(draft, "date") })),
      field(
        w.stopTime,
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
          radios(w.atThatTime, w.stopWays, draft.when, (when) => (draft.when = when)),
          !draft.needsTime && button(w.noStopTime, () => (draft.time = ""), { class: "small" }),
        ]
      : !draft.needsTime && h("p.hint", w.stopTimeHint),
  ];
}

/** "21:00", with the date unless it is today. @param {string} instant */
export function clockTime(instant) {
  const at = new Date(instant);
  const time = `${padded(at.getHours())}:${padded(at.getMinutes())}`;
  if (isToday(at)) return time;
  return `${at.toLocaleDateString(language, { month: "short", day: "numeric" })} ${time}`;
}

/** Nothing unless the clock is yet to stop play. @param {V1.Banquet} banquet */
export function stopCountdown({ ends_at: at, stopped, status }) {
  clearTimeout(nextTick);
  if (!at || stopped || (status !== "lobby" && status !== "playing")) return null;
  const ms = msUntil(at);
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
      (status === "lobby" && isToday(new Date(at)) ? w.stopsToday : w.stopsAt)(clockTime(at)),
    ),
    counted && [" ", h("b", left)],
  );
}
