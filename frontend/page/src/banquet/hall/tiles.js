// A grid of tiles that fills the hall screen. More than 30 would be too small to read from the back
// of a hall, so they take turns, a page at a time.
import { h, redraw } from "../../dom.js";
import { fitting, widthOf } from "../../views/controls.js";

/** @import { View } from "../../dom.js" */

/** Columns and rows, with the size of the type in rem. */
const LAYOUTS = [
  [2, 2, 2.5],
  [3, 2, 2.05],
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

/** @param {string} name */
export function tileName(name) {
  const width = widthOf(name);
  // Four Chinese characters fit at full size, or seven letters.
  const size = width > 10 ? "longer" : width > 8 || name.length > 7 ? "long" : "";
  return h("p.tile-name", { class: `${size} ${width > 22 ? "longest" : ""}` }, name);
}

/** @param {string} title */
export const tileTitle = (title) => h("p.tile-title", { class: fitting(title, 11) }, title);

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => View} tile
 * @param {(from: number, to: number, all: number) => string} showing Says which are on show.
 */
export function tileGrid(items, tile, showing) {
  const pages = Math.max(1, Math.ceil(items.length / MOST));
  const [columns, rows, size] =
    LAYOUTS.find(([across, down]) => across * down * pages >= items.length) ?? LAYOUTS[0];
  const from = pageOnShow(pages) * columns * rows;
  const shown = items.slice(from, from + columns * rows);
  return h(
    "div.hall-tiles",
    h(
      "ol.tiles",
      { class: rows > 3 && "dense", vars: { columns, rows, size: `${size}rem` } },
      shown.map(tile),
    ),
    pages > 1 && h("p.hall-paging", showing(from + 1, from + shown.length, items.length)),
  );
}
