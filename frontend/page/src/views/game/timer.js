// The turn timer: its countdown, and its part of the settings form.
import { bobing } from "../../service.js";
import { h, redraw } from "../../dom.js";
import { phraseFor, t } from "../../words/language.js";
import { bound, button, field, fold, radios, select } from "../controls.js";

/** @import { View } from "../../dom.js" */
/** @import { SettingsDraft } from "../../table/settings-draft.js" */
/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */

const LENGTHS = [10, 15, 20, 30, 60, 120, 300];
const SUGGESTED = 30;
const URGENT = 5;
const IDLE_WARNING_MS = 60000;
let nextTick = 0;

/** @param {number} seconds */
export function lengthOf(seconds) {
  if (seconds % 3600 === 0) return t.hourCount(seconds / 3600);
  return seconds % 60 ? t.secondCount(seconds) : t.minuteCount(seconds / 60);
}

/** "45 s", "1:05" or "2:00:00". @param {number} seconds */
function onTheClock(seconds) {
  if (seconds < 60) return t.secondCount(seconds);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  return parts
    .map((part) => String(part).padStart(2, "0"))
    .join(":")
    .replace(/^(00:)?0?/, "");
}

/** @param {V1.Room} room */
export const isTimed = ({ status, turn_timer, idle_ends_at, round_ends_at }) =>
  status === "playing" && Boolean(turn_timer || idle_ends_at || round_ends_at);

/** A round's end, or whichever comes first: the turn's deadline, or the end of a stopped table where nobody plays.
 * @param {V1.Room} room */
function nextDeadline({ turn, turn_timer: timer, idle_ends_at: idle, round_ends_at: roundEnds }) {
  if (roundEnds) return { at: roundEnds, most: Infinity, then: t.leftInRound };
  if (timer && turn?.deadline && !(idle && bobing.msUntil(idle) <= bobing.msUntil(turn.deadline))) {
    return { at: turn.deadline, most: timer.seconds, then: phraseFor(t.thenWhat, timer.then) };
  }
  return idle && { at: idle, most: Infinity, then: t.untilIdleEnd };
}

/** @param {Table} table @param {View} [wake] The button for a sleeping timer or an idle table. */
export function countdown({ room, tumbling }, wake) {
  clearTimeout(nextTick);
  if (!isTimed(room)) return null;
  const deadline = nextDeadline(room);
  if (!deadline) return wake || h("p.countdown", room.turn ? t.timerAsleep : t.timerAwaitsPlayer);
  const ms = bobing.msUntil(deadline.at);
  const seconds = Math.min(Math.ceil(ms / 1000), deadline.most);
  if (ms > 0) nextTick = setTimeout(redraw, ms % 1000 || 1000);
  const clock = h(
    "p.countdown",
    // While dice tumble, the turn on show has already been taken.
    { role: "timer", class: tumbling && room.turn ? "spent" : seconds <= URGENT && "urgent" },
    h("b", seconds > 0 ? onTheClock(seconds) : t.timeIsUp),
    h("span", seconds > 0 && deadline.then),
  );
  return [clock, wake];
}

/** For whoever may wake a sleeping timer, or keep a stopped table's game from ending.
 * @param {Visit} visit @param {Table} table */
export function wakeButton(visit, { room }) {
  const { notes, role } = visit.access;
  const asleep = room.turn_timer && room.turn && !room.turn.deadline;
  const allowed = role || visit.me || (room.who_rolls === "anyone" && !notes.watching);
  const wake = () => visit.send((log) => log.wakeTimer());
  const ending = room.idle_ends_at && bobing.msUntil(room.idle_ends_at) < IDLE_WARNING_MS;
  const label = asleep ? t.wakeTimer : ending && t.stillPlaying;
  return allowed && label && button(label, wake, { class: "small main" });
}

/** When nobody may throw for a player, one who wanders off stops the game. @param {SettingsDraft} draft */
export function timerSuggestion(draft) {
  const { timer } = draft;
  const accept = () => (draft.timerSeconds = String(SUGGESTED));
  return (
    draft.whoRolls === "own_seat" &&
    !draft.rules.free_turns &&
    h(
      "div.callout.stack.tight",
      h(
        "p",
        { role: "status" },
        timer ? t.timerIsSet(lengthOf(timer.seconds), t.thenWhat[timer.then]) : t.timerSuggestion,
      ),
      !timer && button(t.addTimer(lengthOf(SUGGESTED)), accept),
    )
  );
}

/** @param {SettingsDraft} draft */
export function timerFields(draft) {
  if (draft.rules.free_turns) return null;
  const { timer } = draft;
  // Another frontend may have set a length that this one doesn't offer.
  const lengths = [...new Set([...LENGTHS, timer?.seconds ?? SUGGESTED])].sort((a, b) => a - b);
  /** @type {[string, string][]} */
  const options = lengths.map((seconds) => [String(seconds), lengthOf(seconds)]);
  const { roll, ...withoutRolling } = t.timeoutChoices;
  const choices = draft.diceMode === "real" ? withoutRolling : { roll, ...withoutRolling };
  return fold(
    t.turnTimer,
    field(t.timeForTurn, select(bound(draft, "timerSeconds"), [["", t.noLimit], ...options])),
    timer && [
      radios(t.whenTimeIsUp, choices, timer.then, (then) => (draft.timerThen = then)),
      h("p.hint", t.timerHint),
    ],
  );
}
