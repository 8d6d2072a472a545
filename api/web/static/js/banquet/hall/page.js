// The hall screen: every table and the best hands, then the final, and then its winners.
import { h, redraw } from "../../dom.js";
import { diceRow } from "../../views/bowl.js";
import { fitting, link } from "../../views/controls.js";
import { fullScreenButton, screenPage } from "../../views/screen.js";
import { t } from "../../words/language.js";
import { banquetInvitation } from "../key-links.js";
import { stopCountdown } from "../stop-time.js";
import { standingRow, statusLine, tally } from "../summary.js";
import { w } from "../words.js";
import { tableGrid } from "./tables.js";

/** @import { BanquetVisit } from "../visit.js" */

const BEST_HANDS = 6;
const NEWS_MS = 10000;
let newsTimer = 0;

/** The tables whose champions are news, oldest first. @param {BanquetVisit} visit */
function inTheNews({ newChampions }) {
  const fresh = [...newChampions].filter(([, at]) => at + NEWS_MS > Date.now());
  clearTimeout(newsTimer);
  if (fresh.length > 0) newsTimer = setTimeout(redraw, fresh[0][1] + NEWS_MS - Date.now());
  return fresh.map(([table]) => table);
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet @param {string | undefined} id */
function news(visit, banquet, id) {
  const champion = banquet.tables.find((table) => table.id === id)?.champion;
  if (!id || !champion) return null;
  const words = w.takesLeadAt(champion.name, visit.tableName(id));
  return h(
    "div.new-champion",
    { key: `${id} ${champion.dice}` },
    h("b", { class: fitting(words, 34) }, words),
    diceRow(champion.dice),
  );
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
function bestHands(visit, { standings }) {
  const hidden = standings.slice(BEST_HANDS);
  const tied = hidden.filter(({ place }) => place === standings[BEST_HANDS - 1].place);
  return h(
    "section.card.best-hands",
    h("h2", w.bestInHall),
    h(
      "ol.ruled",
      standings.slice(0, BEST_HANDS).map((standing) => standingRow(visit, standing)),
    ),
    tied.length > 0 && h("p.hint", w.alsoInPlace(tied.length, tied[0].place)),
  );
}

/** It gives way to the best hands as they fill the column. @param {V1.Banquet} banquet */
const invitation = ({ code, standings }) =>
  h(
    "section.card.way-in",
    { class: standings.length > 0 && "beside" },
    standings.length === 0 && h("h2", w.findYourTable),
    banquetInvitation(code),
  );

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
function winnersView(visit, { winners }) {
  const shown = winners.map(({ player, name, group, table, dice, hand }) =>
    h(
      "li",
      { key: player },
      h("p.winner", { class: fitting(name, 14) }, name),
      h("p", [table && visit.tableName(table), group].filter(Boolean).join(" · ")),
      dice && hand && h("p", diceRow(dice), " ", visit.handName(hand)),
    ),
  );
  const vars = { across: Math.ceil(Math.sqrt(winners.length * 2) - 0.5) };
  return h("div.crowning", { vars }, h("h1", w.championOfChampions), h("ol", shown));
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
function tablesView(visit, banquet) {
  const fresh = inTheNews(visit);
  const latest = news(visit, banquet, fresh[fresh.length - 1]);
  return [
    h(
      "div.hall-head",
      h(
        "div.hall-status",
        { class: latest && "behind-news" },
        h("h1", statusLine(banquet)),
        h("p", tally(banquet)),
      ),
      h("div.hall-news", { role: "status" }, latest),
    ),
    stopCountdown(banquet),
    tableGrid(visit, banquet, fresh),
    h(
      "div.column.hall-side",
      banquet.standings.length > 0 && bestHands(visit, banquet),
      banquet.standings.length < 5 && invitation(banquet),
    ),
  ];
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
export function hallPage(visit, banquet) {
  const back = link(`/b/${visit.code}`, visit.token ? t.toConsole : w.findYourTable, {
    class: "button small",
  });
  const crowned = banquet.winners.length > 0;
  const { final } = visit;
  if (final?.table && !crowned) return screenPage(final, final.table, back);
  return h(
    "main.hall",
    { "aria-label": t.banquet },
    crowned ? winnersView(visit, banquet) : tablesView(visit, banquet),
    h("div.buttons.screen-tools", back, fullScreenButton()),
  );
}
