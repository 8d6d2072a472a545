// A modal dialog, as Safari has <dialog> only from 15.4. It holds the focus and gives it back, and
// Escape or the browser's Back closes it. The caller hides the rest of the page, with `covered`.
import { h } from "../dom.js";

/** @import { Props, View } from "../dom.js" */

const FOCUSABLE = "a[href], button, input, select, textarea, summary";

/** What had the focus before. undefined while there is no dialog.
 * @type {Element | null | undefined} */
let opener;
let onOwnEntry = Boolean(history.state?.modal);

/** The props for whatever lies under a dialog. @param {boolean} open */
export const covered = (open) => ({ inert: open, "aria-hidden": open || null });

/**
 * Gives Back an entry to leave. It stays when a dialog is closed in another way, and the next one
 * uses it again: history.back() is asynchronous, and would race with whatever is tapped next.
 */
function addHistoryEntry() {
  onOwnEntry = true;
  if (history.state?.modal) return;
  history.replaceState({ underModal: true }, "");
  history.pushState({ modal: true }, "");
}

addEventListener("popstate", () => {
  const leftSpentEntry = onOwnEntry && history.state?.underModal && opener === undefined;
  onOwnEntry = Boolean(history.state?.modal);
  if (leftSpentEntry) history.back();
});

/** Tab goes round within the dialog, also where `inert` is unknown. @param {KeyboardEvent} event */
function wrapFocus(event) {
  const dialog = /** @type {HTMLElement} */ (event.currentTarget);
  const all = /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll(FOCUSABLE)]);
  const stops = all.filter(
    (stop) => !stop.matches(":disabled, details:not([open]) > :not(summary) *"),
  );
  const [first, last] = [stops[0], stops[stops.length - 1]];
  const at = document.activeElement;
  if (event.shiftKey ? at !== first && at?.tagName !== "H2" : at !== last) return;
  event.preventDefault();
  (event.shiftKey ? last : first).focus();
}

/** @param {Element} layer */
function placeFocus(layer) {
  const dialog = layer.querySelector("[role=dialog]");
  if (dialog && !dialog.contains(document.activeElement)) dialog.querySelector("h2")?.focus();
  if (dialog) return;
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  opener = undefined;
}

/**
 * Draw this always, after the rest of the page.
 * @param {{ props: Props, content: View, close: () => void } | null} dialog Its content must have
 *   an h2 that can take the focus.
 */
export function modal(dialog) {
  if (!dialog) return h("div", { drawn: placeFocus });
  if (opener === undefined) opener = document.activeElement;
  addHistoryEntry();
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape" && !event.isComposing) dialog.close();
    if (event.key === "Tab") wrapFocus(event);
  };
  const props = { role: "dialog", "aria-modal": true, tabindex: -1, onkeydown, ...dialog.props };
  // A press beside the dialog would take the focus out of it.
  const onmousedown = (/** @type {MouseEvent} */ event) =>
    event.target === event.currentTarget && event.preventDefault();
  return h("div.backdrop", { drawn: placeFocus, onmousedown }, h("div", props, dialog.content));
}
