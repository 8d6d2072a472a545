// The second step of set-up: the seating, to be checked and adjusted.
import { h } from "../../dom.js";
import { tableName } from "../../table/table-names.js";
import { bound, button, card, choiceField, field, form, submit } from "../../views/controls.js";
import { closeSheet, confirmFirst, openSheet } from "../../views/sheet.js";
import { t } from "../../words/language.js";
import { personLabel } from "../../views/players.js";
import { dealAgain } from "./roster.js";

/** @import { DraftTable, Person, Seating } from "./seating.js" */

/** On a phone, more than this put the last step several screens down. */
const TABLES_IN_SIGHT = 4;

const toNextStep = () => document.querySelector(".setup > .card")?.scrollIntoView();

/** @param {Seating} seating @param {DraftTable} table */
const nameOf = (seating, table) =>
  tableName({ id: `t${seating.tables.indexOf(table) + 1}`, title: table.title?.trim() || null });

/** @param {Seating} seating @param {DraftTable} from @param {Person} person */
function openMove(seating, from, person) {
  const draft = { to: "" };
  const move = () => {
    seating.seat(person, seating.tables[Number(draft.to)]);
    openTable(seating, from);
  };
  /** @type {[string, string][]} */
  const options = seating.tables.flatMap((table, index) =>
    table === from
      ? []
      : [[String(index), t.tableOption(nameOf(seating, table), table.players.length)]],
  );
  openSheet(t.moveNamed(person.name), () =>
    form(move, choiceField(t.moveTo, draft, "to", options), submit(t.move)),
  );
}

/** @param {Seating} seating @param {DraftTable} table */
function openTable(seating, table) {
  const draft = { name: "" };
  const add = () => {
    if (draft.name.trim()) seating.seat({ name: draft.name.trim(), ref: null, group: null }, table);
    draft.name = "";
  };
  const rename = (/** @type {any} */ { target }) => {
    table.title = target.value;
    seating.adjusted = true;
  };
  const remove = () => {
    seating.removeTable(table);
    closeSheet();
  };
  /** @param {Person} person */
  const row = (person) =>
    h(
      "li.row",
      { key: person },
      h("p", personLabel(person)),
      seating.tables.length > 1 &&
        button(t.move, () => openMove(seating, table, person), {
          class: "small",
          "aria-label": t.moveNamed(person.name),
        }),
      button("×", () => seating.remove(person), {
        class: "round",
        "aria-label": t.removeNamed(person.name),
      }),
    );
  openSheet(nameOf(seating, table), () => [
    field(t.tableTitle, h("input", { value: table.title, maxlength: 120, oninput: rename })),
    seating.tables.some((x) => x !== table && nameOf(seating, x) === nameOf(seating, table)) &&
      h("p.callout", { role: "status" }, t.tableNameInUse(nameOf(seating, table))),
    table.players.length > 0 && h("ul.stack.tight", table.players.map(row)),
    form(
      add,
      h(
        "div.inline",
        field(t.name, h("input", { required: true, maxlength: 40, ...bound(draft, "name") })),
        submit(t.add, ""),
      ),
    ),
    button(t.removeTable, () =>
      table.players.length > 0
        ? confirmFirst(t.removeTable, t.removeTableHint(table.players.length), async () => remove())
        : remove(),
    ),
    button(t.done, closeSheet, { class: "main" }),
  ]);
}

/** @param {Seating} seating @param {DraftTable} table */
function tableBox(seating, table) {
  const name = nameOf(seating, table);
  const edit = { class: "small", "aria-label": t.changeNamed(name) };
  return h(
    "li",
    { key: table },
    h(
      "div.row",
      h("p", h("b", name), " ", h("small", t.guestCount(table.players.length))),
      button(t.change, () => openTable(seating, table), edit),
    ),
    h(
      "ol.chips",
      table.players.map(({ name }) => h("li", name)),
    ),
  );
}

/** @param {Seating} seating */
function dealingForm(seating) {
  if (seating.review.lines.length === 0) return null;
  const size = { type: "number", inputmode: "numeric", min: 1, max: 100, required: true };
  return form(
    () => dealAgain(seating, t.dealAgain),
    h(
      "div.inline",
      field(t.tableSize, h("input", { ...size, ...bound(seating, "tableSize") })),
      submit(t.dealAgain, ""),
    ),
    h("p.hint", t.tableSizeHint),
  );
}

/** @param {Seating} seating */
export function seatingCard(seating) {
  const { tables, guests, review } = seating;
  if (review.refusal || review.questions.length > 0)
    return card(t.seatingStep, h("p.hint", t.answerFirst));
  if (tables.length === 0) return card(t.seatingStep, h("p.hint", t.seatingHint));
  return card(
    t.seatingStep,
    h("p.headcount-line", { role: "status" }, t.headcount(tables.length, guests)),
    dealingForm(seating),
    tables.length > TABLES_IN_SIGHT && button(t.skipSeating, toNextStep, { class: "skip-seating" }),
    h(
      "ol.seating",
      tables.map((table) => tableBox(seating, table)),
    ),
    button(t.addTable, () => openTable(seating, seating.addTable())),
  );
}
