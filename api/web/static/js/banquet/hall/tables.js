// The tables on the hall screen. More than 30 would be too small to read from the back of a hall,
// so they take turns, a page at a time.
import { h, redraw } from "../../dom.js";
import { diceRow } from "../../views/bowl.js";
import { w } from "../words.js";

/** @import { BanquetVisit } from "../visit.js" */

/** Columns and rows, with the size of the type in rem. */
const LAYOUTS = [
  [2, 2, 2.5],
  [3, 2, 2.1],
  [3, 3, 1.8],
  [4, 3, 1.55],
  [4, 4, 1.4],
  [5, 4, 1.25],
  [5, 5, 1.15],
  [6, 5, 1.1],
];
const MOST = 30;
const PAGE_MS = 8000;
let pageTimer = 0;

/** By the clock, so that the screens in one hall turn together. @param {number} pages */
function pageOnShow(pages) {
  clearTimeout(pageTimer);
  if (pages > 1) pageTimer = setTimeout(redraw, PAGE_MS - (Date.now() % PAGE_MS));
  return Math.floor(Date.now() / PAGE_MS) % pages;
}

/** How wide a name is, in Latin letters. @param {string} name */
const width = (name) => name.replace(/\p{sc=Han}/gu, "..").length;

/** @param {BanquetVisit} visit @param {V1.BanquetTable} table @param {number} prizes @param {boolean} fresh */
function tile(visit, { id, status, players, prizes_left: left, champion }, prizes, fresh) {
  const name = champion?.name ?? "";
  const notes = { lobby: w.guestCount(players), playing: w.leftCount(left), finished: w.finished };
  return h(
    "li.tile",
    { key: id, class: `${status} ${fresh ? "fresh" : ""}` },
    h("p.tile-title", visit.tableName(id)),
    champion && [
      h("p.tile-name", { class: width(name) > 16 ? "longer" : width(name) > 8 && "long" }, name),
      diceRow(champion.dice),
    ],
    h("p.tile-note", { class: champion && "extra" }, notes[status]),
    status === "playing" &&
      h("div.tile-progress", { vars: { won: Math.max(0, 1 - left / prizes) } }),
  );
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet @param {string[]} fresh Tables with a new champion. */
export function tableGrid(visit, { tables, settings }, fresh) {
  const pages = Math.max(1, Math.ceil(tables.length / MOST));
  const [columns, rows, size] =
    LAYOUTS.find(([across, down]) => across * down * pages >= tables.length) ?? LAYOUTS[0];
  const from = pageOnShow(pages) * columns * rows;
  const shown = tables.slice(from, from + columns * rows);
  const prizes = Object.values(settings.prizes).reduce((sum, { count }) => sum + count, 0);
  return h(
    "div.hall-tables",
    h(
      "ol.tiles",
      { class: rows > 3 && "dense", vars: { columns, rows, size: `${size}rem` } },
      shown.map((table) => tile(visit, table, prizes || 1, fresh.includes(table.id))),
    ),
    pages > 1 && h("p.hall-paging", w.showingTables(from + 1, from + shown.length, tables.length)),
  );
}
