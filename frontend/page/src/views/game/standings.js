// How the game stands: the prizes left, the champion and everyone's winnings.
import { h } from "../../dom.js";
import { phraseFor, t } from "../../words/language.js";
import { diceRow } from "../bowl.js";
import { card, fitting } from "../controls.js";
import { playerLabel, presenceMark } from "../players.js";
import { names } from "./progress.js";
import { wasCorrected } from "./story.js";

/** @import { View } from "../../dom.js" */
/** @import { Table } from "../../table/table.js" */

/** Beyond this many in a tier, one cake stands for several prizes. */
const MOST_CAKES = 32;
const RUNNERS_UP = 2;

/** Up to 8 cakes take one row, 16 two and 32 three. @param {number} cakes */
const cakeWidth = (cakes) => `${cakes > 16 ? 9 : Math.max(11.5, 22 - 4.5 * Math.log2(cakes))}%`;

/** @param {Table} table */
export function pyramid(table) {
  const tiers = table.prizes.map((prize) => {
    const { count, left, label } = table.room.prizes[prize];
    if (count === 0) return null;
    const drawn = Math.min(count, MOST_CAKES);
    const cakes = Array.from({ length: drawn }, (_, index) =>
      h("i", { class: index >= (left * drawn) / count && "taken" }),
    );
    return h(
      "li",
      { class: left === 0 && "cleared" },
      h("span.prize", h("b", table.prizeName(prize)), label && h("small", label)),
      h("span.cakes", { vars: { cake: cakeWidth(drawn) }, "aria-hidden": true }, cakes),
      h("span.left", { "aria-hidden": true }, h("b", left), `/${count}`),
      h("span.unseen", t.leftOf(left, count)),
    );
  });
  const longLabels = table.prizes
    .map((prize) => fitting(table.prizeLabel(prize), 14))
    .find(Boolean);
  return card(t.onTheTable, h("ol.pyramid", { class: longLabels }, tiers));
}

/** Alike dice first, so that two hands can be compared at a glance. @param {number[]} dice */
function grouped(dice) {
  const alike = (/** @type {number} */ face) => dice.filter((die) => die === face).length;
  return [...dice].sort((a, b) => alike(b) - alike(a) || b - a);
}

/** @param {Table} table */
export function champion(table) {
  const { contenders, rules, status, ended } = table.room;
  const over = status === "finished";
  if (contenders.length === 0) {
    const lowest = table.handName(rules.top_order[0]);
    return !over && card(t.champion, h("p.hint", t.noChampionYet(lowest)));
  }
  // After a sweep, the champion may not have the best hand.
  const swept = ended === "sweep";
  const leaders = table.champions.length > 0 ? table.champions : contenders.slice(0, 1);
  const [best] = leaders;
  const shared = leaders.length > 1;
  const name = names(
    table,
    leaders.map(({ player }) => player),
  );
  const hand = table.handName(best.hand);
  const correctedTag = (/** @type {string} */ id) =>
    wasCorrected(table, contenders.find(({ player }) => player === id)?.roll_seq) &&
    h("small.tag", t.corrected);
  const others = contenders
    .filter(({ player }) => shared || player !== best.player)
    .slice(0, RUNNERS_UP + (shared ? leaders.length : 0))
    .map(({ player, dice, hand, behind_on }) => {
      const standing = leaders.some((leader) => leader.player === player)
        ? t.winsTopPrize
        : swept
          ? t.beatenBySweep
          : phraseFor(t.behindOn, behind_on);
      return h(
        "li",
        h("b", table.playerName(player)),
        diceRow(grouped(dice)),
        h("span.told", h("span", `${table.handName(hand)} · ${standing}`, correctedTag(player))),
      );
    });
  return card(
    over ? t.bestHands : t.champion,
    h(
      "div.champion",
      h("p.name", { class: fitting(name, 24) }, name),
      !shared && diceRow(grouped(best.dice)),
      h(
        "p",
        shared ? t.topPrizeEach : swept ? t.sweptWith(hand) : over ? hand : t.handToBeat(hand),
        !shared && !swept && correctedTag(best.player),
      ),
    ),
    others.length > 0 && h("ol.throws.runners-up", others),
  );
}

/** In seat order, until the end puts the best prizes first. @param {Table} table */
export function playersInOrder({ room, prizes }) {
  if (room.status !== "finished") return room.players;
  return [...room.players].sort(
    (a, b) => prizes.map((prize) => b.holds[prize] - a.holds[prize]).find(Boolean) ?? 0,
  );
}

/** @param {Table} table @param {V1.Player} player */
function throwsLeft({ room }, { status, throws_left: left }) {
  const counts = room.status === "playing" && status === "active" && left !== null;
  return counts && [" ", h("small.tag", t.throwsLeft(left))];
}

/** @param {Table} table @param {V1.Player} [me] */
export function scores(table, me) {
  const rows = playersInOrder(table).map((player) => {
    const held = table.prizes.filter((prize) => player.holds[prize] > 0);
    const chips = held.map((prize) =>
      h(
        "li",
        { class: prize === "top" && "top" },
        `${table.prizeLabel(prize)} ×${player.holds[prize]}`,
      ),
    );
    return h(
      "li",
      { key: player.id, "aria-current": player === table.thrower || null },
      h(
        "p",
        presenceMark(table, player),
        playerLabel(table, player, me),
        throwsLeft(table, player),
      ),
      held.length > 0 && h("ul.chips", chips),
    );
  });
  return card(table.room.status === "finished" ? t.results : t.scores, h("ol.scores", rows));
}

/**
 * A column for each prize in play, as on the big screen and the paper score sheet.
 * @param {Table} table
 * @param {(V1.Player | null)[]} players null leaves a row to fill in by hand
 * @param {(player: V1.Player | null, prize: V1.Prize) => View} cell
 * @param {{ onPaper?: boolean }} [options]
 */
export function scoreGrid(table, players, cell, { onPaper } = {}) {
  const prizes = table.prizes.filter((prize) => table.room.prizes[prize].count > 0);
  const heads = [t.player, ...prizes.map((prize) => table.prizeName(prize))];
  const rows = players.map((player) =>
    h(
      "tr",
      { "aria-current": player === table.thrower || null },
      player
        ? h(
            "th",
            { scope: "row" },
            h(
              "span.named",
              { class: fitting(table.playerName(player.id), 16) },
              !onPaper && presenceMark(table, player),
              playerLabel(table, player),
              // The longest names need the whole cell.
              !onPaper && !fitting(table.playerName(player.id), 24) && throwsLeft(table, player),
            ),
          )
        : h("td"),
      prizes.map((prize) => h("td", cell(player, prize))),
    ),
  );
  return h(
    "table.score-grid",
    h(
      "thead",
      h(
        "tr",
        heads.map((head) => h("th", { scope: "col" }, head)),
      ),
    ),
    h("tbody", rows),
  );
}
