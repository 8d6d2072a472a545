// How near the game is to its end: the round, who is still owed a turn, and who sits one out.
import { h } from "../../dom.js";
import { forTopPrizeAlone, hasEndlessRound, playsByTheDay } from "../../table/table.js";
import { listed, t } from "../../words/language.js";

/** @import { Table } from "../../table/table.js" */

const MOST_NAMES = 3;

/** "Round 3 of 5", marked if it is the last. @param {Table} table */
export function roundLine({ room, roundLimit, lastRound }) {
  const { turn, closing, round } = room;
  const free = room.status === "playing" && room.rules.free_turns;
  const hasRounds = turn || (free && !hasEndlessRound(room.rules));
  if (!hasRounds) return { words: "", last: false };
  const last = round === lastRound;
  const parts = [
    roundLimit
      ? (playsByTheDay(room.rules) ? t.dayOf : t.roundOf)(round, roundLimit)
      : t.round(round),
    last ? t.lastRound : closing?.last_round && lastRound && t.endsAfterRound(lastRound),
  ];
  return { words: parts.filter(Boolean).join(" · "), last };
}

/** A few names, and how many more. @param {Table} table @param {string[]} players */
export function names(table, players) {
  const first = players.slice(0, MOST_NAMES).map((id) => table.playerName(id));
  return players.length > MOST_NAMES ? t.andOthers(first, players.length) : listed(first);
}

/** A top prize can be given away or handed out. @param {Table} table */
function whoHoldsTheTopPrize(table) {
  const holders = table.room.players.filter(({ holds }) => holds.top > 0).map(({ id }) => id);
  const champions = table.champions.map(({ player }) => player);
  const same = String([...holders].sort()) === String(champions.sort());
  return same || holders.length === 0 ? [] : [t.topPrizeWith(names(table, holders))];
}

/** @param {Table} table */
function awaitsChampion(table) {
  const { room, roundLimit } = table;
  if (room.contenders.length > 0 || room.closing) return false;
  if (room.rules.max_rounds && !roundLimit) return true;
  const cleared = table.prizes.every((id) => id === "top" || room.prizes[id].left === 0);
  return cleared && !forTopPrizeAlone(room);
}

/** Those whom the timer has marked away in this round or the last. @param {Table} table */
function justMarkedAway({ room, entries, seated }) {
  const earlier = entries.filter(
    ({ event }) => event.type === "TurnChanged" && event.round < room.round - 1,
  );
  const since = earlier.pop()?.seq ?? 0;
  const lastChange = (/** @type {string} */ id) =>
    entries.filter(({ event }) => event.type === "PlayerChanged" && event.player === id).pop();
  return seated.flatMap(({ id, status }) => {
    const change = status === "away" && lastChange(id);
    return change && change.actor === "clock" && change.seq > since ? id : [];
  });
}

/** @param {Table} table @returns {string[]} */
export function turnNotes(table) {
  const { status, closing, penalised } = table.room;
  if (status === "finished") return whoHoldsTheTopPrize(table);
  if (status !== "playing") return [];
  const sittingOut = penalised.filter((id) => table.seated.some((player) => player.id === id));
  const away = justMarkedAway(table);
  return [
    awaitsChampion(table) ? t.playingOn : "",
    away.length > 0 ? t.markedAway(names(table, away)) : "",
    closing?.owed ? t.stillOwed(names(table, closing.owed)) : "",
    sittingOut.length > 0 ? t.sittingOut(names(table, sittingOut)) : "",
  ].filter(Boolean);
}

/** @param {string[]} notes */
export const noteList = (notes) =>
  notes.length > 0 &&
  h(
    "ul.turn-notes",
    notes.map((note) => h("li", note)),
  );
