// For a player who comes and goes between timed rounds: what they missed, and when to be back.
import { clockTime } from "../../banquet/stop-time.js";
import { BASE_PATH } from "../../base-path.js";
import { h } from "../../dom.js";
import { inAnotherApp, saveFile } from "../../save-file.js";
import { calendarOf } from "../../table/calendar.js";
import { t } from "../../words/language.js";
import { button, card } from "../controls.js";
import { names } from "./progress.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */

const MOST_TITLE_LINES = 3;

/** @param {Visit} visit @param {Table} table */
export function meanwhile({ freeThrows }, table) {
  if (!table.room.round_ends_at) return null;
  freeThrows.look(table.room);
  const { after = 0, through = 0 } = freeThrows.missed ?? {};
  const lines = table.lines.filter(({ seq, undone }) => seq > after && seq <= through && !undone);
  const throws = lines.filter(({ kind }) => kind === "throw");
  if (throws.length === 0) return null;
  const throwers = [...new Set(throws.flatMap(({ player }) => player ?? []))];
  const titles = lines.filter(({ kind }) => kind === "title").slice(-MOST_TITLE_LINES);
  return card(
    t.meanwhile,
    h("p", t.thrownMeanwhile(throws.length, names(table, throwers))),
    titles.map(({ text }) => h("p", text)),
    button(t.gotIt, () => (freeThrows.missed = null), { class: "small" }),
  );
}

/** @param {Table} table @param {string} from When the next round begins. */
function saveCalendar({ room, lastRound }, from) {
  const ms = 1000 * (room.rules.free_turns?.round_seconds ?? 0);
  const events = Array.from({ length: (lastRound ?? 0) - room.round }, (_, later) => {
    const round = room.round + 1 + later;
    return {
      id: `${room.id}-${room.game}-${round}`,
      at: new Date(Date.parse(from) + later * ms),
      title: `${room.banquet?.title ?? room.title ?? t.brand} · ${t.round(round)}`,
    };
  });
  const text = calendarOf(events, `${location.origin}${BASE_PATH}/r/${room.code}`);
  saveFile({ name: "bobing.ics", type: "text/calendar", text });
}

/** @param {Table} table */
export function timedRounds(table) {
  const { round_ends_at: endsAt, round } = table.room;
  if (!endsAt) return null;
  const moreToCome = round < (table.lastRound ?? 0);
  return [
    h("p.forecast", (round === table.lastRound ? t.gameEndsAt : t.nextThrowsAt)(clockTime(endsAt))),
    moreToCome &&
      !inAnotherApp &&
      button(t.addToCalendar, () => saveCalendar(table, endsAt), { class: "small" }),
  ];
}
