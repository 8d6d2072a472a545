// The one sheet, which rises over the table, and the notice that says why something failed.
import { inDoubt } from "../service.js";
import { h, redraw } from "../dom.js";
import { notice, tell } from "../table/attempt.js";
import { t } from "../words/language.js";
import { button } from "./controls.js";
import { modal } from "./modal.js";

/** @import { View } from "../dom.js" */
/** @import { Table } from "../table/table.js" */
/** @typedef {(table: Table) => boolean} Applies */

/** @type {{ key: number, title: string, body: (table: Table) => View, applies: Applies,
 *   closed?: () => void } | null} */
let sheet = null;
let opened = 0;
/** @type {typeof notice} */
let placedNotice = null;
/** @type {Element | null} */
let lastField = null;

// A notice has been read once someone starts to put things right, or goes on to something else. It
// follows the language, though.
addEventListener("input", ({ target }) => {
  if (!(target instanceof Element) || target.matches(".language")) return;
  lastField = target.closest("label") ?? target;
  if (notice) tell(null);
});
document.addEventListener(
  "click",
  ({ target }) => {
    const isLive = target instanceof Element && target.closest(".button:not([aria-disabled])");
    if (notice && isLive) tell(null);
  },
  true,
);

/**
 * @param {string} title
 * @param {(table: Table) => View} body Drawn afresh as the room changes.
 * @param {Applies} [applies] The sheet closes by itself once this is false.
 */
export function openSheet(title, body, applies = () => true) {
  sheet?.closed?.();
  sheet = { key: ++opened, title, body, applies };
  tell(null);
}

/** @param {() => void} closed Called when the sheet that is now open goes, but not on a reload. */
export function whenSheetCloses(closed) {
  if (sheet) sheet.closed = closed;
}

export function closeSheet() {
  sheet?.closed?.();
  if (sheet) tell(null);
  sheet = null;
  redraw();
}

/** Closes the sheet if the command went through. @param {Promise<unknown>} command */
export async function closeAfter(command) {
  const from = sheet;
  if ((await command) !== undefined && sheet === from) closeSheet();
}

/**
 * @param {string} action
 * @param {string | ((table: Table) => View)} consequence A function is drawn afresh as the room changes.
 * @param {() => Promise<unknown>} command
 * @param {Applies} [applies] Whether the consequence is still the true one.
 */
export function confirmFirst(action, consequence, command, applies) {
  const body = (/** @type {Table} */ table) => [
    typeof consequence === "string" ? h("p", consequence) : consequence(table),
    button(action, () => closeAfter(command()), { class: "main" }),
    button(t.cancel, closeSheet),
  ];
  openSheet(action, body, applies);
}

/** Once for each notice, scrolls the field that was last typed in out from under it.
 * @param {Element} bar */
function uncoverField(bar) {
  if (notice === placedNotice) return;
  placedNotice = notice;
  const field = lastField?.isConnected && lastField.getBoundingClientRect();
  const { top, bottom } = bar.getBoundingClientRect();
  if (!field || field.bottom < top || field.top > bottom) return;
  (bar.closest(".sheet") ?? window).scrollBy(0, field.top - bottom);
}

export function noticeBar() {
  if (inDoubt()) return h("div.notice", h("p", { role: "alert" }, t.inDoubt));
  const dismiss = button("×", () => tell(null), { class: "round", "aria-label": t.dismiss });
  return (
    notice && h("div.notice", { drawn: uncoverField }, h("p", { role: "alert" }, notice()), dismiss)
  );
}

/**
 * @param {Table | null | undefined} shown null outside a room, where sheets read no table.
 * @returns {{ open: boolean, view: View }}
 */
export function sheetView(shown) {
  const table = /** @type {Table} */ (shown);
  if (shown !== undefined && sheet && !sheet.applies(table)) sheet = null;
  if (shown === undefined || !sheet) return { open: false, view: modal(null) };
  const head = h(
    "div.sheet-head",
    h("h2", { id: "sheet-title", tabindex: -1 }, sheet.title),
    button("×", closeSheet, { class: "round", "aria-label": t.close }),
  );
  // The notice is above the rest, so that it covers no button and moves none in a short sheet.
  const content = [noticeBar(), h("div.stack", head, sheet.body(table))];
  const props = { key: sheet.key, class: "sheet", "aria-labelledby": "sheet-title" };
  return { open: true, view: modal({ props, content, close: closeSheet }) };
}
