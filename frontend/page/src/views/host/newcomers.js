// The form that adds players, and what it offers when a name is or was someone else's.
import { h } from "../../dom.js";
import { t } from "../../words/language.js";
import { listedChoices } from "../listed-elsewhere.js";
import { bound, button, field, fold, form, submit } from "../controls.js";
import { listPreview } from "../../roster/ticks.js";
import { detailFields } from "../seat.js";

/** @import { Newcomers } from "../../table/newcomers.js" */
/** @import { Table } from "../../table/table.js" */

/** @type {Element | undefined} */
let offerOnShow;

/** @param {Element} element */
function revealOnce(element) {
  if (element !== offerOnShow) element.scrollIntoView({ block: "nearest" });
  offerOnShow = element;
}

/** @param {Newcomers} newcomers @param {Table} table */
function clashOffer(newcomers, table) {
  const other = table.player(newcomers.clashesWith);
  if (!other) return null;
  const { id, name, status } = other;
  const main = { class: "main" };
  const choices =
    status === "left"
      ? [
          h("p", { role: "alert" }, t.leftEarlier(name)),
          button(t.comeBackAs(name), () => newcomers.bringBack(other), main),
          button(t.addSomeoneElse(name), () => newcomers.add(true)),
        ]
      : [
          h("p", { role: "alert" }, t.nameInUse),
          button(t.addNamesake(name), () => newcomers.addNamesake(table.room, other), main),
        ];
  return h("div.callout.stack.tight", { key: id, drawn: revealOnce }, choices);
}

/** @param {Newcomers} newcomers */
function moveOffer(newcomers) {
  const listed = newcomers.listedElsewhere;
  if (listed.length === 0) return null;
  return h(
    "div.callout.stack.tight",
    { key: listed[0].id, drawn: revealOnce },
    listedChoices(listed, (guest) => newcomers.moveHere(guest)),
    button(t.addSomeoneElse(listed[0].name), () => newcomers.add(true)),
  );
}

/** @param {Newcomers} newcomers @param {Table} table */
export function newcomersForm(newcomers, table) {
  const { list, details } = newcomers;
  const names = h("textarea", { rows: 1, required: true, ...bound(list, "text") });
  return form(
    () => newcomers.add(),
    h("div.inline", field(t.addPlayers, names), submit(t.add, "")),
    clashOffer(newcomers, table),
    moveOffer(newcomers),
    // One name isn't listed, so that "Add" stays in place while it is typed.
    listPreview(list, 2),
    fold(t.groupAndRef, detailFields(details)),
  );
}
