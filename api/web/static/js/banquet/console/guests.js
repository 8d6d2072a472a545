// Finding a guest, and moving them to another table.
import { h } from "../../dom.js";
import { reword, tell } from "../../table/attempt.js";
import { button, card, choiceField, form, submit } from "../../views/controls.js";
import { closeSheet, openSheet } from "../../views/sheet.js";
import { personLabel } from "../guest-search.js";
import { w } from "../words.js";

/** @import { BanquetVisit } from "../visit.js" */

/** @param {BanquetVisit} visit @param {string} table @param {string} player @param {string} name */
function openMove(visit, table, player, name) {
  const draft = { to: "" };
  async function move() {
    const { to } = draft;
    if (!(await visit.send("POST", "/moves", { table, player, to }))) {
      return reword("name_taken", () => w.namesakeThere(name, visit.tableName(to)));
    }
    closeSheet();
    await visit.search.run();
    tell(() => w.moved(name, visit.tableName(to)));
  }
  openSheet(w.moveNamed(name), () => {
    /** @type {[string, string][]} */
    const options = (visit.banquet?.tables ?? [])
      .filter(({ id }) => id !== table)
      .map(({ id, players }) => [id, w.tableOption(visit.tableName(id), players)]);
    return form(
      move,
      choiceField(w.moveTo, draft, "to", options),
      h("p.hint", w.moveHint),
      submit(w.move),
    );
  });
}

/** @param {BanquetVisit} visit @param {string} table @param {string} player @param {string} name */
export const moveButton = (visit, table, player, name) =>
  (visit.banquet?.tables.length ?? 0) > 1 &&
  button(w.move, () => openMove(visit, table, player, name), {
    class: "small",
    "aria-label": w.moveNamed(name),
  });

/** @param {BanquetVisit} visit */
export function guestsCard(visit) {
  /** @param {V1.Guest} guest */
  const row = (guest) =>
    h(
      "div.row",
      h("p", personLabel(guest), " ", h("span.distinction", visit.tableName(guest.table))),
      moveButton(visit, guest.table, guest.player, guest.name),
    );
  return card(
    w.findGuest,
    visit.search.view(row, ({ status, table }) => status !== "left" && table !== "final"),
  );
}
