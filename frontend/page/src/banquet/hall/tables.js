// The hall screen until the final: every table, the best hands, and news of each new champion.
import { h, redraw } from "../../dom.js";
import { diceRow } from "../../views/bowl.js";
import { card, fitting } from "../../views/controls.js";
import { banquetInvitation } from "../key-links.js";
import { stopCountdown } from "../stop-time.js";
import { prizeCount, standingList, statusLine, tally } from "../summary.js";
import { t } from "../../words/language.js";
import { tileGrid, tileName, tileTitle } from "./tiles.js";

/** @import { BanquetVisit } from "../visit.js" */

const BEST_HANDS = 6;
/** The QR code gives way to the best hands once there are more than this. */
const BEST_HANDS_WITH_QR = 4;
const NEWS_MS = 10000;
let newsTimer = 0;

/** The tables whose champions are news, oldest first. @param {BanquetVisit} visit */
function inTheNews({ newChampions }) {
  const now = Date.now();
  const changes = [...newChampions.values()]
    .flatMap((at) => [at, at + NEWS_MS])
    .filter((at) => at > now);
  clearTimeout(newsTimer);
  if (changes.length > 0) newsTimer = setTimeout(redraw, Math.min(...changes) - now);
  return [...newChampions].flatMap(([table, at]) => (at <= now && now < at + NEWS_MS ? table : []));
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet @param {string | undefined} id */
function news(visit, banquet, id) {
  const champion = banquet.tables.find((table) => table.id === id)?.champion;
  if (!id || !champion) return null;
  const words = t.takesLeadAt(champion.name, visit.tableName(id));
  return h(
    "div.new-champion",
    { key: `${id} ${champion.dice}` },
    h("b", { class: fitting(words, 34) }, words),
    diceRow(champion.dice),
  );
}

/** @param {BanquetVisit} visit @param {V1.BanquetTable} table @param {number} prizes @param {boolean} fresh */
function tile(visit, { id, status, players, prizes_left: left, champion }, prizes, fresh) {
  const playing = visit.reportsTopHands ? t.guestCount(players) : t.leftCount(left);
  const notes = { lobby: t.guestCount(players), playing, finished: t.finished };
  return h(
    "li.tile",
    { key: id, class: `${status} ${fresh ? "fresh" : ""}` },
    tileTitle(visit.tableName(id)),
    h(
      "div.tile-body",
      champion && [tileName(champion.name), diceRow(champion.dice)],
      h("p.tile-note", { class: champion && "extra" }, notes[status]),
    ),
    status === "playing" &&
      h("div.tile-progress", { vars: { won: Math.max(0, 1 - left / prizes) } }),
  );
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
function bestHands(visit, { standings }) {
  const hidden = standings.slice(BEST_HANDS);
  const tied = hidden.filter(({ place }) => place === standings[BEST_HANDS - 1].place);
  return h(
    "section.card.best-hands",
    { class: standings.length >= BEST_HANDS && "full" },
    h("h2", t.bestInHall),
    standingList(visit, standings.slice(0, BEST_HANDS)),
    tied.length > 0 && h("p.hint", t.alsoInPlace(tied.length, tied[0].place)),
  );
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
function side(visit, banquet) {
  const [count, invitation] = [banquet.standings.length, banquetInvitation(banquet.code)];
  if (count === 0) return h("div.hall-side.way-in", card(t.findYourTable, invitation));
  return h(
    "div.hall-side.column",
    bestHands(visit, banquet),
    count <= BEST_HANDS_WITH_QR && h("div.card", invitation),
  );
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
export function tablesView(visit, banquet) {
  const fresh = inTheNews(visit);
  const latest = news(visit, banquet, fresh[fresh.length - 1]);
  const prizes = prizeCount(banquet.settings) || 1;
  return [
    h(
      "div.hall-head",
      h(
        "div.hall-status",
        { class: latest && "behind-news" },
        h("h1", statusLine(banquet)),
        h("p", tally(banquet)),
      ),
      h("div", { role: "status" }, latest),
    ),
    stopCountdown(banquet),
    tileGrid(
      banquet.tables,
      (table) => tile(visit, table, prizes, fresh.includes(table.id)),
      t.showingTables,
    ),
    side(visit, banquet),
  ];
}
