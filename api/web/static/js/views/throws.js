// Throws in words: the one in the bowl, and the list of recent ones.
import { h } from "../dom.js";
import { listed, t } from "../words/language.js";
import { bowl, diceRow } from "./bowl.js";
import { card, fitting } from "./controls.js";

/** @import { Table } from "../table/table.js" */
/** @typedef {{ who: string, dice: number[], hand: string, result: string, prized: boolean }} Told */

const RECENT_THROWS = 8;

/** @param {Table} table @param {V1.Entry | null} entry @returns {Told | null} null for other entries */
export function tellThrow(table, entry) {
  const event = entry?.event;
  if (event?.type === "ThrowVoided" || event?.type === "TurnSkipped") {
    const hand = event.type === "ThrowVoided" ? t.outOfBowl : t.skipped;
    return {
      who: table.playerName(event.player),
      dice: [],
      hand,
      result: t.turnPasses,
      prized: false,
    };
  }
  if (event?.type !== "RollRecorded") return null;
  const labels = (/** @type {V1.Prize[]} */ prizes) =>
    listed(prizes.map((id) => table.prizeLabel(id)));
  const [hand, won] = [table.handName(event.hand), labels(event.won)];
  const results = [
    event.rank !== null && t.topHand,
    won && (won === hand ? t.winsPrize : t.wins(won)),
    event.missed.length > 0 && t.missed(labels(event.missed)),
  ];
  return {
    who: table.playerName(event.player),
    dice: event.dice,
    hand,
    result: results.filter(Boolean).join(" · "),
    prized: event.rank !== null || event.won.length > 0,
  };
}

/** The bowl, and under it what the throw in it came to. @param {Table} table */
export function lastThrow(table) {
  const { tumbling, room } = table;
  const entry = tumbling ?? room.last_throw;
  const told = tellThrow(table, entry);
  const leads = room.status === "playing" && entry?.seq === room.contenders[0]?.roll_seq;
  // Under the champion's name, a bare throw would be taken for the winning one.
  const over = room.status === "finished";
  const words = !told
    ? h("p", t.emptyBowl)
    : tumbling
      ? h("p", t.rolling(told.who))
      : [
          h("p.who", over ? t.lastThrowBy(told.who) : told.who),
          h("p.hand", { class: `${told.prized ? "prized" : ""} ${fitting(told.hand)}` }, told.hand),
          h("p.result", leads ? told.result.replace(t.topHand, t.takesLead) : told.result),
        ];
  return h(
    "div.last-throw",
    bowl(told?.dice ?? [], entry?.seq ?? 0, Boolean(tumbling)),
    h("div.outcome", words),
  );
}

/** What a screen reader says after each throw. @param {Table} table @param {string} headline */
export function announcement(table, headline) {
  const told = tellThrow(table, table.room.last_throw);
  const dice = told?.dice.length ? t.diceShow(told.dice) : "";
  const sentences = [told?.who, dice, told?.hand, told?.result, headline];
  return h("p.unseen", { role: "status" }, sentences.filter(Boolean).join(". "));
}

/** @param {Table} table */
export function recentThrows(table) {
  const gameBegan = table.room.earlier_games.at(-1)?.version ?? 0;
  const entries = table.entries.filter(({ seq }) => seq > gameBegan);
  const undone = entries.map(({ event }) => event.type === "ThrowUndone" && event.throw_seq);
  const rows = entries.flatMap((entry) => {
    const told = tellThrow(table, entry);
    if (!told) return [];
    const isUndone = undone.includes(entry.seq);
    return h(
      "li",
      { key: entry.seq, class: isUndone && "undone" },
      h("b", told.who),
      told.dice.length > 0 && diceRow(told.dice),
      h("span.told", [told.hand, isUndone ? t.undone : told.result].filter(Boolean).join(" · ")),
    );
  });
  const latest = rows.slice(-RECENT_THROWS).reverse();
  return rows.length > 0 && card(t.recentThrows, h("ol.throws", latest));
}
