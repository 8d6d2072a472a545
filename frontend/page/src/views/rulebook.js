// The rule book and score sheet, made from the room's own rules and laid out for paper.
import { h } from "../dom.js";
import { describedRules, knownRulesets, rulesetsUnreachable } from "../table/rulesets.js";
import { forTopPrizeAlone, reportsTopHands } from "../table/table.js";
import { language, listed, phraseFor, t } from "../words/language.js";
import { exampleOf } from "./bowl.js";
import { link } from "./controls.js";
import { scoreGrid } from "./game/standings.js";
import { lengthOf } from "./game/timer.js";
import { printButton } from "./print.js";

/** @import { Table } from "../table/table.js" */

const SCORE_SHEET_ROWS = 14;

/** The name of the room's tradition, once the service has given it. @param {V1.Room} room */
function tradition({ ruleset }) {
  const name = knownRulesets()?.find(({ id }) => id === ruleset)?.names[language];
  return name && t.traditionIs(name);
}

/** @param {Table} table @param {V1.Prize} prize */
const inPlay = ({ room }, prize) => room.prizes[prize].count > 0;

/** Five alike and a four win a One Red even where they aren't a hand of their own, and the
 * service's rule book lists only what every throw of a hand wins. @param {Table} table */
const fiveAlikeMayWinOneRed = (table) =>
  table.room.rules.combined_prizes &&
  !table.room.rules.top_order.includes("five_of_a_kind_one_red") &&
  inPlay(table, "one_red");

/** @param {Table} table */
export function handsTable(table) {
  const { hands } = table.rulebook;
  const allWays = hands.reduce((sum, { ways }) => sum + ways, 0);
  const stocked = (/** @type {V1.Prize} */ prize) => inPlay(table, prize);
  const rows = hands
    .filter(({ top, prizes }) => top || prizes.some(stocked))
    .reverse()
    .map((hand) => {
      const prizes = hand.prizes.filter(stocked).map((prize) => table.prizeLabel(prize));
      const oneIn = allWays / hand.ways;
      return h(
        "tr",
        { class: hand.top && "top" },
        h(
          "th",
          { scope: "row" },
          table.handName(hand.id),
          h("small", phraseFor(t.handShapes, hand.id)),
        ),
        h("td", exampleOf(hand)),
        h(
          "td",
          [hand.top && t.contends, ...prizes].filter(Boolean).join(" + "),
          hand.id === "five_of_a_kind" &&
            fiveAlikeMayWinOneRed(table) &&
            h("small", t.withAFour(table.prizeLabel("one_red"))),
        ),
        h(
          "td",
          t.oneIn(oneIn.toLocaleString(language, { maximumFractionDigits: oneIn < 10 ? 1 : 0 })),
        ),
      );
    });
  return h(
    "table.hands",
    h(
      "thead",
      h(
        "tr",
        t.handColumns.map((head) => h("th", { scope: "col" }, head)),
      ),
    ),
    h("tbody", rows),
  );
}

/** What the service says of a rule as this room has it, or "".
 * @param {Table} table @param {V1.HouseRule} rule */
function sentenceFor(table, { id, choices, sentence }) {
  const value = Reflect.get(table.room.rules, id);
  if (!sentence) return choices.find((choice) => choice.value === value)?.sentence ?? "";
  const words = Array.isArray(value)
    ? listed(value.map((hand) => table.handName(hand)))
    : String(value ?? "");
  return words && sentence.replace("{value}", () => words);
}

/** The three rules that together say when the game ends, told so that they agree.
 * @param {V1.Room} room @param {Record<string, string>} sentences By rule. */
function ending(room, sentences) {
  const { until_champion, closing, max_rounds } = room.rules;
  if (forTopPrizeAlone(room)) {
    const otherwise = room.rules.free_turns ? t.hostEndsIt : "";
    const limit = max_rounds ? t.finalRoundsRule(max_rounds) : otherwise;
    return {
      until_champion: "",
      closing: limit ? "" : t.closingRule.final(sentences.closing),
      max_rounds: limit,
    };
  }
  if (closing === "none") return { closing: "" };
  const needsChampion = until_champion || closing === "until_unbeaten";
  return {
    until_champion: "",
    closing: t.closingRule[needsChampion ? "champion" : "usual"](sentences.closing),
  };
}

/** Leaves out a rule that would promise a prize that isn't there. @param {Table} table */
export function houseRules(table) {
  const rules = describedRules();
  if (rules.length === 0) return h("p.hint", rulesetsUnreachable() ? t.offline : t.loading);
  const sentences = Object.fromEntries(
    rules
      .filter(({ prizes }) => prizes.length === 0 || prizes.some((prize) => inPlay(table, prize)))
      .map((rule) => [rule.id, sentenceFor(table, rule)]),
  );
  const { free_turns: free, void_penalty: penalty } = table.room.rules;
  if (free && penalty === "turn") sentences.void_penalty = t.voidCostsAThrow;
  return points(Object.values(Object.assign(sentences, ending(table.room, sentences))));
}

/** @param {string[]} sentences */
export const points = (sentences) =>
  h(
    "ul.points",
    sentences.map((words) => words && h("li", words)),
  );

/** @param {V1.Room} room */
function howToThrow(room) {
  const free = room.rules.free_turns;
  if (!free) return [t.howToThrow];
  if (reportsTopHands(room)) return [t.howToThrow, t.playModeHints.top_hands];
  return [
    t.howToThrowFreely,
    free.throws_each ? t.throwsEachRule(free.throws_each) : "",
    free.round_seconds ? t.roundLengthRule(lengthOf(free.round_seconds)) : "",
    free.throws_each && !free.round_seconds ? t.roundEndsWhenUsed : "",
  ];
}

/** @param {Table} table */
function howPrizesAreWon(table) {
  const { room } = table;
  const topPrizes = room.prizes.top.count;
  // Each lower prize has the id of the hand that wins it.
  const unrewarded = table.rulebook.hands
    .filter(({ id }) => table.prizes.some((prize) => prize === id && !inPlay(table, prize)))
    .map(({ id }) => table.handName(id));
  const lower = [t.howLowerHandsWin, unrewarded.length > 0 ? t.noPrizeFor(listed(unrewarded)) : ""];
  return [
    ...(forTopPrizeAlone(room) ? [t.onlyTopHands] : lower),
    room.ruleset === "xiamen" && !room.numbered_prizes ? "" : t.topPrizeIs(table.prizeName("top")),
    topPrizes > 1 ? t.severalTopPrizes(topPrizes) : t.howTopHandsWin,
  ];
}

/** Every prize, on paper with a box to tick off. @param {Table} table */
function stock(table, { onPaper = false } = {}) {
  const rows = table.prizes.map((prize) => {
    const { count, label } = table.room.prizes[prize];
    return (
      count > 0 &&
      h(
        "li",
        h("p", h("b", `${table.prizeName(prize)} ×${count}`), label && h("small", label)),
        onPaper &&
          h(
            "span.boxes",
            Array.from({ length: count }, () => h("i")),
          ),
      )
    );
  });
  return h("ul.stock", rows);
}

/** @param {Table} table */
export function rulebookPage(table) {
  const { room, seated } = table;
  const blanks = Array(Math.max(2, SCORE_SHEET_ROWS - seated.length)).fill(null);
  return h(
    "main.rulebook",
    h(
      "div.buttons",
      link(`/r/${room.code}`, t.backToTable, { class: "button small" }),
      link("/how-to-play", t.howToPlay, { class: "button small" }),
      printButton(),
    ),
    h(
      "article.card.stack",
      h("h1", t.rulebookOf(room.title ?? t.brand)),
      h("p.hint", tradition(room)),
      points([...howToThrow(room), ...howPrizesAreWon(table)]),
      h("div.stack.tight.prize-list", h("h2", t.prizes), stock(table)),
      h("h2", t.handsBestFirst),
      handsTable(table),
      h("h2", t.houseRules),
      houseRules(table),
    ),
    h(
      "article.card.stack.score-sheet",
      h("h2", t.scoreSheet),
      scoreGrid(table, [...seated, ...blanks], () => "", { onPaper: true }),
      h("h2", t.prizes),
      stock(table, { onPaper: true }),
      h("p.hint.small-print", t.forFun),
    ),
  );
}
