// Throws in words: the one in the bowl, and the list of recent ones.
import { h } from "../../dom.js";
import { facesThatCount } from "../../table/dice.js";
import { correctable, pastTurns } from "../../table/history.js";
import { listed, phraseFor, t } from "../../words/language.js";
import { bowl, diceRow } from "../bowl.js";
import { button, card, widthOf } from "../controls.js";
import { namedHand, shapeOf } from "./hand.js";
import { news, newsBox } from "./story.js";

/** @import { Table } from "../../table/table.js" */
/**
 * @typedef {object} Told
 * @property {string} who
 * @property {number} round
 * @property {number[]} dice
 * @property {string} hand
 * @property {string} result
 * @property {string} [shape]
 * @property {number[]} [counted]
 * @property {boolean} [prized]
 * @property {boolean} [corrected]
 */

const RECENT_THROWS = 8;
const CHARACTERS_A_LINE = 40;

/** @param {Table} table @param {V1.Entry | null} entry @returns {Told | null} null for other entries */
export function tellThrow(table, entry) {
  if (!entry || !("round" in entry.event && "player" in entry.event)) return null;
  const { event } = entry;
  const turn = { who: table.playerName(event.player ?? ""), round: event.round, dice: [] };
  if (event.type === "TurnSkipped") return { ...turn, hand: t.skipped, result: t.turnPasses };
  if (event.type === "TurnForfeited") return { ...turn, hand: t.satOut, result: t.turnPasses };
  if (event.type === "ThrowVoided") {
    const { free_turns: free, void_penalty: penalty } = table.room.rules;
    const result = free && penalty === "turn" ? t.throwLost : phraseFor(t.voidResults, penalty);
    return { ...turn, hand: t.outOfBowl, result };
  }
  const roll = table.countsAs(entry);
  if (!roll || event.type !== "RollRecorded") return null;
  const labels = (/** @type {V1.Prize[]} */ prizes) =>
    listed(prizes.map((id) => table.prizeLabel(id)));
  const [hand, won] = [table.handName(roll.hand), labels(roll.won)];
  // A prize of which none was put out, as in a final, has not run out.
  const missed = roll.missed.filter((id) => table.room.prizes[id].count > 0);
  const results = [
    roll.rank !== null && t.topHand,
    won && (won === hand ? t.winsPrize : t.wins(won)),
    missed.length > 0 && t.missed(labels(missed)),
  ];
  return {
    ...turn,
    dice: roll.dice,
    hand,
    shape: shapeOf(roll.hand, roll.dice),
    counted: facesThatCount(roll.dice, roll.hand, [...roll.won, ...roll.missed]),
    result: results.filter(Boolean).join(" · "),
    prized: roll.rank !== null || roll.won.length > 0,
    corrected: String(roll.dice) !== String((entry.recorded ?? event).dice),
  };
}

/** @param {Told} told */
const correctedTag = ({ corrected }) => corrected && h("small.tag", t.corrected);

/** A turn that was forfeited after the clock's throw didn't itself run out. @param {V1.Entry | null} entry */
const timedOutTag = (entry) =>
  entry?.actor === "clock" && entry.event.type !== "TurnForfeited" && h("small.tag", t.timedOut);

/** @param {Table} table @param {V1.Entry | null} entry */
const checkedMark = (table, entry) =>
  entry &&
  table.isChecked(entry.seq, table.countsAs(entry)?.dice ?? []) &&
  h("span.checked-mark", { role: "img", "aria-label": t.checkedHere, title: t.checkedHere });

/**
 * The bowl, and under it what the throw in it came to.
 * @param {Table} table
 * @param {string} [why] The bowl shrinks to make room for it, so that nothing below moves.
 * @param {V1.Entry | null} [thrown] Another throw to show, as when a replay stands at its correction.
 */
export function lastThrow(table, why = news(table), thrown = table.room.last_throw) {
  const { tumbling, room } = table;
  const entry = tumbling ?? thrown;
  const told = tellThrow(table, entry);
  const leads = room.status === "playing" && entry?.seq === room.contenders[0]?.roll_seq;
  // Only a replay can stand at a throw that was undone.
  const undone = table.lines.some(({ seq, undone }) => undone && seq === entry?.seq);
  // Under the champion's name, a bare throw would be taken for the winning one.
  const over = room.status === "finished";
  const words = !told
    ? h("p", t.emptyBowl)
    : tumbling
      ? h("p", t.rolling(told.who))
      : [
          h(
            "p.who",
            over && entry === room.last_throw ? t.lastThrowBy(told.who) : told.who,
            correctedTag(told),
            timedOutTag(entry),
            checkedMark(table, entry),
          ),
          namedHand(told),
          h(
            "p.result",
            undone
              ? t.undoneLater
              : leads
                ? told.result.replace(t.topHand, t.takesLead)
                : told.result,
          ),
        ];
  return h(
    "div.last-throw",
    {
      class: [why && "explained", undone && "taken-back"].filter(Boolean).join(" "),
      vars: { lines: Math.ceil(widthOf(why) / CHARACTERS_A_LINE) },
    },
    bowl(told?.dice ?? [], entry?.seq ?? 0, {
      tumbling: Boolean(tumbling),
      counted: told?.counted,
    }),
    h("div.outcome", words),
    newsBox(why),
  );
}

/** What a screen reader says after each throw. @param {Table} table @param {string} headline */
export function announcement(table, headline) {
  const told = tellThrow(table, table.room.last_throw);
  const dice = told?.dice.length ? t.diceShow(told.dice) : "";
  const sentences = [
    told?.who,
    told?.corrected && t.corrected,
    dice,
    told?.hand,
    told?.shape,
    told?.result,
    headline,
  ];
  return h("p.unseen", { role: "status" }, sentences.filter(Boolean).join(". "));
}

/** @typedef {(entry: V1.Entry) => unknown} Correct */

/**
 * @param {Table} table
 * @param {{ entry: V1.Entry, undone: boolean }} turn
 * @param {{ dated?: boolean, correct?: Correct }} options `dated` adds the round.
 */
export function throwRow(table, turn, { dated, correct }) {
  const { entry, undone } = turn;
  const told = tellThrow(table, entry);
  if (!told) return null;
  const number = !undone && table.throwNumber(entry.seq);
  const words = [
    number && t.throwNumber(number),
    dated && t.round(told.round),
    told.hand,
    undone ? t.undone : told.result,
  ];
  const label = t.correctThrowOf(told.who, told.round);
  return h(
    "li",
    { key: entry.seq, class: undone && "undone" },
    h("span", h("b", told.who), correctedTag(told), timedOutTag(entry), checkedMark(table, entry)),
    told.dice.length > 0 && diceRow(told.dice, told.counted),
    h(
      "div.told",
      h("span", words.filter(Boolean).join(" · ")),
      correct &&
        correctable(turn) &&
        button(t.correct, () => correct(entry), { class: "whole-row", "aria-label": label }),
    ),
  );
}

/** @param {Table} table @param {Correct} [correct] For the host or a helper, who can tap a throw. */
export function recentThrows(table, correct) {
  const turns = pastTurns(table.entries).slice(0, RECENT_THROWS);
  const rows = turns.map((turn) => throwRow(table, turn, { correct }));
  return rows.length > 0 && card(t.recentThrows, h("ol.throws", rows));
}
