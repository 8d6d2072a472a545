// A roster as it was read: its questions, its head count, and a grid of each sheet.
import { h } from "../dom.js";
import { BackgroundRead } from "../table/background-read.js";
import { field, select } from "../views/controls.js";
import { language, t } from "../words/language.js";
import {
  charsetField,
  choose,
  moreLines,
  onChoice,
  personFields,
  roleField,
  sheetTick,
} from "./fields.js";
import { questionBoxes } from "./questions.js";

/** @import { Line, RosterReview, Sheet } from "./review.js" */

/** The service gives the cells of no more. */
const COLUMNS_SHOWN = 50;
const translating = new BackgroundRead();

/** @param {RosterReview} review @param {Sheet} sheet @param {Line[]} lines */
function headingRowField(review, { number, heading_row: row }, lines) {
  const { headingRows } = review.choices;
  const numbers = new Set([...lines.slice(0, 20).map(({ line }) => line), row ?? 0, 0]);
  const onchange = onChoice((chosen) =>
    choose(review, { headingRows: { ...headingRows, [number]: chosen } }),
  );
  /** @type {[string, string][]} */
  const options = [...numbers].map((n) => [String(n), n ? t.rowNumber(n) : t.noHeadings]);
  return field(t.headingRow, select({ value: String(row ?? 0), onchange }, options));
}

/** @param {RosterReview} review @param {Sheet} sheet */
function sheetGrid(review, sheet) {
  const lines = review.lines.filter((line) => line.sheet === sheet.number);
  const columns = review.columns.filter((x) => x.sheet === sheet.name).slice(0, COLUMNS_SHOWN);
  /** @param {Line} line */
  const row = (line) =>
    h(
      "tr",
      { key: line.key },
      h("th", { scope: "row" }, line.line),
      h(
        "td",
        personFields(review, line),
        line.name && !review.answerTo(line).ticked && h("small", line.left_out),
      ),
      columns.map(({ role }, at) =>
        h("td", { class: role === "unused" && "hint" }, line.cells[at]),
      ),
    );
  const head = h(
    "tr",
    h("td"),
    h("th", { scope: "col" }, t.guestColumn),
    columns.map((column) => h("th", { scope: "col" }, roleField(review, column))),
  );
  const grid = h(
    "div.roster-grid",
    h("table", h("thead", head), h("tbody", lines.slice(0, review.linesShown).map(row))),
    moreLines(review, lines.length),
  );
  return h(
    "div.stack.tight",
    { key: sheet.number },
    review.source && review.sheets.length > 1 && sheetTick(review, sheet),
    sheet.used &&
      lines.length > 0 && [grid, review.source && headingRowField(review, sheet, lines)],
  );
}

/** @param {RosterReview} review */
export function rosterGrid(review) {
  if (review.language !== language && review.source) translating.start(() => review.choose({}));
  const leftOut = review.lines.filter((line) => line.name && !review.answerTo(line).ticked).length;
  return [
    questionBoxes(review),
    review.lines.length > 0 &&
      h("p", { role: "status" }, h("b", t.listCount(review.people.length, leftOut))),
    review.sheets.map((sheet) => sheetGrid(review, sheet)),
    review.source instanceof Blob && review.charset && charsetField(review),
    !review.source && review.lines.length > 0 && h("p.hint", t.chooseFileAgain),
  ];
}
