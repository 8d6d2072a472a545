// What a proposal would do, in words: to the game, to the title, and who hands what to whom.
import { h } from "../../dom.js";
import { listed, t } from "../../words/language.js";

/** @import { Outcome } from "../../table/proposal.js" */
/** @import { Table } from "../../table/table.js" */
/** @typedef {{ prize: V1.Prize, count: number, from?: string, to?: string }} Transfer */

/**
 * Pairs those who lose a prize with those who gain it. The rest goes to or comes from the table.
 * @param {V1.PrizeChange[]} changes
 * @returns {Transfer[]}
 */
function transfers(changes) {
  const gains = changes.filter(({ count }) => count > 0).map((gain) => ({ ...gain }));
  const moves = [];
  for (const { player: from, prize, count: lost } of changes.filter(({ count }) => count < 0)) {
    let owed = -lost;
    for (const gain of gains.filter((gain) => gain.prize === prize)) {
      const count = Math.min(owed, gain.count);
      moves.push({ prize, count, from, to: gain.player });
      gain.count -= count;
      owed -= count;
    }
    moves.push({ prize, count: owed, from });
  }
  const fromTable = gains.map(({ player: to, prize, count }) => ({ prize, count, to }));
  return [...moves, ...fromTable].filter(({ count }) => count > 0);
}

/** One line for each giver and taker. @param {Table} table @param {V1.PrizeChange[]} changes */
function transferLines(table, changes) {
  /** @type {Map<string, Transfer[]>} */
  const byPair = new Map();
  for (const move of transfers(changes)) {
    const pair = `${move.from} ${move.to}`;
    byPair.set(pair, [...(byPair.get(pair) ?? []), move]);
  }
  return [...byPair.values()].map((moves) => {
    const [{ from, to }] = moves;
    const what = listed(moves.map(({ prize, count }) => `${table.prizeLabel(prize)} ×${count}`));
    const [giver, taker] = [from, to].map((id) => (id ? table.playerName(id) : ""));
    if (from && to) return t.handsTo(giver, what, taker);
    return from ? t.putsBack(giver, what) : t.takesFromTable(taker, what);
  });
}

/** @param {Table} table @param {{ from?: string, to?: string }} title */
function titleLine(table, { from, to }) {
  const [loser, taker] = [from, to].map((id) => (id ? table.playerName(id) : ""));
  if (from && to) return t.titlePasses(loser, taker);
  return from ? t.losesTitle(loser) : t.takesTitle(taker);
}

/** @param {Table} table @param {Outcome} outcome */
export function outcomeList(table, { changes, title, ending }) {
  const news = [ending && t.endingChanges[ending], title && titleLine(table, title)];
  const moves = changes.length > 0 ? transferLines(table, changes) : [t.nothingChangesHands];
  return h(
    "ul.transfers.callout",
    news.map((line) => line && h("li.weighty", line)),
    moves.map((line) => h("li", line)),
  );
}
