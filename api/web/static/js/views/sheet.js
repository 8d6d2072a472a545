// The one dialog, which rises over the table, and the notice that says why something failed.
import { h, redraw } from "../dom.js";
import { notice, tell } from "../table/attempt.js";
import { t } from "../words/language.js";
import { button } from "./controls.js";

/** @import { View } from "../dom.js" */
/** @import { Table } from "../table/table.js" */

/** @type {{ key: number, title: string, body: (table: Table) => View } | null} */
let sheet = null;
let opened = 0;

/** @param {string} title @param {(table: Table) => View} body Drawn afresh as the room changes. */
export function openSheet(title, body) {
  sheet = { key: ++opened, title, body };
  tell(null);
}

export function closeSheet() {
  sheet = null;
  redraw();
}

/** Closes the sheet if the command went through. @param {Promise<unknown>} command */
export async function closeAfter(command) {
  if ((await command) !== undefined) closeSheet();
}

/** @param {string} action @param {string} consequence @param {() => Promise<unknown>} command */
export function confirmFirst(action, consequence, command) {
  openSheet(action, () => [
    h("p", consequence),
    button(action, () => closeAfter(command()), { class: "main" }),
    button(t.cancel, closeSheet),
  ]);
}

function noticeBar() {
  const dismiss = button("×", () => tell(null), { class: "round", "aria-label": t.dismiss });
  return notice && h("div.notice", h("p", { role: "alert" }, notice()), dismiss);
}

/** @param {Table | null | undefined} table */
export function sheetView(table) {
  const shown = table && sheet;
  const dialog = {
    "aria-labelledby": shown && "sheet-title",
    onclose: (/** @type {{ target: HTMLDialogElement }} */ { target }) =>
      target.open || closeSheet(),
    oncancel: closeSheet,
    drawn: (/** @type {HTMLDialogElement} */ element) => {
      if (!shown) element.close();
      else if (!element.open) element.showModal();
      if (shown && !element.contains(document.activeElement)) element.querySelector("h2")?.focus();
    },
  };
  const content =
    shown &&
    h(
      "div.stack",
      { key: shown.key },
      h(
        "div.sheet-head",
        h("h2", { id: "sheet-title", tabindex: -1 }, shown.title),
        button("×", closeSheet, { class: "round", "aria-label": t.close }),
      ),
      shown.body(table),
    );
  // An open dialog covers all else, so the notice goes inside it.
  return [h("dialog.sheet", dialog, content, shown && noticeBar()), !shown && noticeBar()];
}
