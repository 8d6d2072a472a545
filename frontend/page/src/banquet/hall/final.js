// The hall screen during the final: who is called up, then the bowl and the leaders, then the winners.
import { h } from "../../dom.js";
import { diceRow } from "../../views/bowl.js";
import { card, fitting } from "../../views/controls.js";
import { roomForecast } from "../../views/game/forecast.js";
import { headline, linesUnderHeadline } from "../../views/game/headline.js";
import { roundLine } from "../../views/game/progress.js";
import { lastThrow } from "../../views/game/throws.js";
import { invitation } from "../../views/share.js";
import { t } from "../../words/language.js";
import { standingList } from "../summary.js";
import { tileGrid, tileName, tileTitle } from "./tiles.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */
/** @import { BanquetVisit } from "../visit.js" */

const LEADERS = 3;
const NEXT_UP = 2;

/** @param {Table} table */
function prizeLine({ room }) {
  const { label } = room.prizes.top;
  return label && h("p.final-prize", t.playingFor(label));
}

/** @param {Table} table */
function finalists(table) {
  const { room, seated } = table;
  /** @param {V1.Player} player */
  const tile = ({ id, name }) =>
    h(
      "li.tile",
      { key: id },
      tileTitle(table.distinction(id) ?? ""),
      h("div.tile-body", tileName(name)),
    );
  return [
    h("div.hall-head", h("div.hall-status", h("h1", t.theFinal), h("p", t.comeUp(seated.length)))),
    prizeLine(table),
    tileGrid(seated, tile, t.showing),
    h(
      "div.hall-side.way-in",
      card(room.who_rolls === "scorers" ? t.scanToFollow : t.finalistsScan, invitation(room)),
    ),
  ];
}

/** Who should walk up to the bowl. @param {Table} table */
function nextUp(table) {
  const { seated, thrower } = table;
  if (!thrower) return null;
  const seat = seated.indexOf(thrower);
  const nextRound = roundLine(table).last ? [] : seated.slice(0, seat);
  const coming = [...seated.slice(seat + 1), ...nextRound]
    .filter(({ status }) => status === "active")
    .slice(0, NEXT_UP)
    .map(({ id }) => table.playerName(id));
  const lines = coming.map((name) => h("li", { class: fitting(name, 20) }, name));
  return lines.length > 0 && card(t.banquetNextUp, h("ol.next-up", lines));
}

/** @param {BanquetVisit} visit @param {Table} table */
function leaders(visit, table) {
  const { contenders, rules } = table.room;
  const standings = contenders.slice(0, LEADERS).map(({ player, dice, hand }, index) => {
    const { name = "", table: home } = table.player(player) ?? {};
    return { place: index + 1, table: home?.id ?? "final", player, name, dice, hand };
  });
  return card(
    t.theFinal,
    prizeLine(table),
    standings.length > 0
      ? standingList(visit, standings)
      : h("p.no-leader", t.noChampionYet(table.handName(rules.top_order[0]))),
  );
}

/** @param {BanquetVisit} visit @param {Visit} final @param {Table} table */
export function finalView(visit, final, table) {
  if (table.room.status === "lobby") return finalists(table);
  return [
    h(
      "div.final-stage",
      { vars: { notes: linesUnderHeadline(table) } },
      headline(table),
      lastThrow(table),
    ),
    h("div.final-side.column", leaders(visit, table), nextUp(table)),
    roomForecast(final, table.room),
  ];
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
export function winnersView(visit, { winners }) {
  const shown = winners.map(({ player, name, group, table, dice, hand }) =>
    h(
      "li",
      { key: player },
      h("p.winner", name),
      h("p", [table && visit.tableName(table), group].filter(Boolean).join(" · ")),
      dice && hand && h("p.winning-hand", diceRow(dice), " ", h("span", visit.handName(hand))),
    ),
  );
  const across = Math.min(winners.length, Math.ceil(Math.sqrt(winners.length * 2)));
  const rows = Math.ceil(winners.length / across);
  // As large as the screen's height and width allow. All names are one size, as all have won.
  const vars = { across, size: `${Math.min(2.6 / rows, 4.2 / across)}rem` };
  const long = winners.some(({ name }) => fitting(name, across > 1 ? 8 : 12));
  return h(
    "div.crowning",
    { vars },
    h("h1", t.championOfChampions),
    h("ol", { class: long && "long" }, shown),
  );
}
