// How long a game will take, while it is being set up and while it is played.
import { h } from "../../dom.js";
import { playsByTheDay } from "../../table/table.js";
import { t } from "../../words/language.js";

/** @import { SettingsDraft } from "../../table/settings-draft.js" */
/** @import { Visit } from "../../table/visit.js" */

/** Until the table has a pace of its own. */
const ASSUMED_SECONDS_PER_THROW = 15;

/** Rounded, so as not to look more exact than it is. @param {number} number */
function roughly(number) {
  const step = number >= 100 ? 10 : number >= 20 ? 5 : 1;
  return Math.max(1, Math.round(number / step) * step);
}

/** @param {number} seconds */
export function roughTime(seconds) {
  const minutes = seconds / 60;
  return minutes < 120 ? t.minutes(roughly(minutes)) : t.hours(Math.round(minutes / 30) / 2);
}

/** @param {V1.Forecast} figures @returns the throws, and the time that they take */
export const inWords = ({ throws_left: { mean }, seconds_per_throw: pace }) => [
  t.throwCount(roughly(mean)),
  roughTime(mean * (pace ?? ASSUMED_SECONDS_PER_THROW)),
];

/** With nobody seated the service forecasts for one player, which makes limited rounds far too short.
 * @param {number | null} limit @param {number} players */
const needsPlayers = (limit, players) => Boolean(limit) && players === 0;

/** Under free turns, a game's length in minutes can't be told from its throws. @param {V1.Rules} rules */
const hasAPace = (rules) => !rules.free_turns;

/** @param {SettingsDraft} draft @param {number} seats How many will play. */
export function draftForecast(draft, seats) {
  const { forecast } = draft;
  // Only the number of players matters, and a half-typed name might be refused.
  const players = Array.from({ length: seats }, (_, seat) => String(seat + 1));
  const opening = { ...draft.game(), players };
  if (needsPlayers(opening.rules.max_rounds, seats)) return null;
  const each = playsByTheDay(opening.rules) && opening.rules.free_turns?.throws_each;
  if (!each && !hasAPace(opening.rules)) return null;
  forecast.follow(opening);
  if (each) {
    const days = Math.ceil((forecast.figures?.throws_left.p50 ?? 0) / (each * seats));
    const early = days > 0 && days < (opening.rules.max_rounds ?? 0);
    return h("p.forecast", { role: "status" }, early && t.prizesLastDays(days));
  }
  const words = forecast.figures && t.gameTakes(...inWords(forecast.figures));
  return h("p.forecast", { role: "status" }, words);
}

/** @param {Visit} visit @param {V1.Room} room */
export function roomForecast({ log }, { status, rules, players }) {
  if (status === "finished" || needsPlayers(rules.max_rounds, players.length)) return null;
  const figures = hasAPace(rules) ? log?.forecast : null;
  if (!figures?.throws_left.mean) return null;
  return h("p.forecast", (status === "lobby" ? t.gameTakes : t.gameHasLeft)(...inWords(figures)));
}
