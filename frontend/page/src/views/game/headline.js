// The lines above the bowl, on a phone and on the big screen.
import { h } from "../../dom.js";
import { phraseFor, t } from "../../words/language.js";
import { fitting } from "../controls.js";
import { freeHeadline } from "./free-turns.js";
import { noteList, roundLine, turnNotes } from "./progress.js";
import { winnerLine } from "./results.js";
import { announcement } from "./throws.js";
import { countdown, isTimed } from "./timer.js";

/** @import { Table } from "../../table/table.js" */

/** @param {Table} table */
function whyItEnded({ room, cutShort, ending, entries }) {
  if (room.timed_out || (cutShort && ending?.actor === "clock")) return t.endedByClock;
  if (room.ended === "host" && !cutShort) return t.endedByLastRound;
  const stopped = entries.some(
    ({ event, through }) => event.type === "StopOrdered" && through === ending?.through,
  );
  return stopped ? t.endedByOrganiser : phraseFor(t.endings, room.ended);
}

/**
 * Whose turn it is, or how the game ended.
 * @param {Table} table
 * @param {V1.Player} [me]
 * @param {boolean} [withNotes]
 * @param {import("../../dom.js").View} [wake] The button that wakes a sleeping timer.
 */
export function headline(table, me, withNotes = true, wake = null) {
  const { room, thrower } = table;
  const mine = Boolean(me) && thrower?.id === me?.id;
  const [round, notes] = [roundLine(table), turnNotes(table)];
  let [above, words] = [round.words, t.everyoneAway];
  if (thrower) words = mine ? t.yourTurn : t.turnOf(table.playerName(thrower.id));
  if (room.rules.free_turns && room.status === "playing") words = freeHeadline(table, me);
  if (room.status === "lobby") [above, words] = [t.game(room.game), t.gathering];
  if (room.status === "finished") {
    above = whyItEnded(table);
    words = winnerLine(table);
  }
  return [
    h(
      "div.headline",
      { class: (mine || room.status === "finished") && "bright" },
      h("p", { class: round.last && "last-round" }, above),
      h("h1", { class: fitting(words, 30) }, words),
    ),
    countdown(table, wake),
    withNotes && noteList(notes),
    announcement(table, [words, round.last && t.lastRound, ...notes].filter(Boolean).join(". ")),
  ];
}

/** The bowl shrinks to make room for these. @param {Table} table */
export const linesUnderHeadline = (table) => turnNotes(table).length + Number(isTimed(table.room));
