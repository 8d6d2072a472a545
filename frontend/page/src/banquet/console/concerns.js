// Which tables the organiser should walk over to.
import { prizeCount } from "../summary.js";
import { t } from "../../words/language.js";

/** A dozen throws at the usual pace. */
const STUCK_MINUTES = 3;
/** Tables differ by chance. One is slow if it trails the middle table by this share of the prizes. */
const SLOW_SHARE = 0.25;

/**
 * @param {V1.Banquet} banquet
 * @param {import("../table-details.js").Detail[]} details
 * @returns {Map<string, string[]>} what is wrong, by table, for those that need attention
 */
export function concerns({ tables, settings, status: stage, final }, details) {
  const idleAt = new Map(details.map(({ id, idleMinutes }) => [id, idleMinutes]));
  const unreadable = details.filter((x) => x.unreadable).map(({ id }) => id);
  const readable = tables.filter(({ id }) => !unreadable.includes(id));
  const left = readable.flatMap((x) => (x.status === "lobby" ? [] : x.prizes_left));
  const median = left.sort((a, b) => a - b)[Math.floor((left.length - 1) / 2)];
  const prizes = prizeCount(settings);
  const free = settings.rules.free_turns;
  // A table that keeps its own score, or plays by the clock, is often quiet for good reason.
  const setsOwnPace = Boolean(free && (free.round_seconds || !free.throws_each));
  const found = new Map(unreadable.map((id) => [id, [t.unreadable]]));
  for (const { id, status, players, prizes_left, champion } of final ? [] : readable) {
    const idle = idleAt.get(id) ?? 0;
    const watched = status === "playing" && !setsOwnPace;
    const onlyTopLeft = watched && prizes_left <= settings.prizes.top.count;
    const notes = [
      watched && idle >= STUCK_MINUTES && t.stuck(idle),
      watched && prizes_left - median > Math.max(1, prizes * SLOW_SHARE) && t.slow,
      !champion && (status === "finished" || onlyTopLeft) && t.noChampion,
      status === "lobby" && stage !== "lobby" && players > 0 && t.notStarted,
    ].flatMap((note) => note || []);
    if (notes.length > 0) found.set(id, notes);
  }
  return found;
}
