// A tap acts only on what was on the screen, at that place, when the person decided to tap. That
// was a moment before the finger came down. So each draw is measured, and a click is dropped if
// its control has since appeared, changed its meaning or moved under the finger.
//
// A control's meaning is its words. Give it `data-means` where the same words can mean another
// thing, as "Roll" does from turn to turn, or where other words mean the same.
import { recall } from "./storage.js";

/** As long as the slowest double click. A script that drives the page can store 0. */
const REACTION_MS = recall("reaction_ms") ?? 500;
/** Someone who isn't sure that a tap took will tap again within this time. */
const REPEAT_MS = 3 * REACTION_MS;
const CONTROLS = "button, a, summary, label.choice";
/** Browsers give a touch to a control that it narrowly missed. */
const NEAR_PX = 4;
const MARKED_MS = 400;

/**
 * @typedef {{ meaning: string, box: DOMRect }} Look
 * @typedef {{ at: number, before: Look | undefined, after: Look }} Change
 */

/** @type {WeakMap<Element, Change[]>} */
const recentChanges = new WeakMap();
let pressedAt = 0;

/** Whether a tap now may be a repeat of one at `time`, by `performance.now`. @param {number} time */
export const mayBeRepeat = (time) => performance.now() - time < REPEAT_MS;

/** Whether a change at `time` came after the person decided on this tap. @param {number} time */
export function tooLateToSee(time) {
  // A key has no press of its own, so an old press is another tap's.
  const now = performance.now();
  const began = mayBeRepeat(pressedAt) ? pressedAt : now;
  return REACTION_MS > 0 && time > began - REACTION_MS;
}

/** How each control looks, apart from those under a sheet. @returns {Map<Element, Look>} */
function looks() {
  const found = new Map();
  for (const control of document.querySelectorAll(CONTROLS)) {
    if (control.closest("[aria-hidden=true]")) continue;
    const words = `${control.getAttribute("aria-label")} ${control.textContent}`;
    const meaning = control.getAttribute("data-means") ?? words;
    found.set(control, { meaning, box: control.getBoundingClientRect() });
  }
  return found;
}

/** Changes the page, and notes what that does to its controls. @param {() => void} change */
export function measured(change) {
  const earlier = looks();
  change();
  const at = performance.now();
  for (const [control, after] of looks()) {
    const before = earlier.get(control);
    if (JSON.stringify(before) === JSON.stringify(after)) continue;
    // A finger can stay down for a while, so what happened since it landed is kept too.
    const kept = changesSince(control, Math.max(pressedAt, at - 10000) - REACTION_MS);
    recentChanges.set(control, [...kept, { at, before, after }]);
  }
}

/** @param {Element} control @param {number} time */
const changesSince = (control, time) =>
  (recentChanges.get(control) ?? []).filter(({ at }) => at > time);

/** @param {Element} control @param {MouseEvent} click */
function wasAimedAt(control, { detail, clientX: x, clientY: y }) {
  const byKeyboard = detail === 0;
  const changes = changesSince(control, (byKeyboard ? performance.now() : pressedAt) - REACTION_MS);
  // Each move is taken back from where the control is now, so that scrolling doesn't count as one.
  let { left, right, top, bottom } = control.getBoundingClientRect();
  for (const { before, after } of changes.reverse()) {
    if (before?.meaning !== after.meaning) return false;
    left += before.box.left - after.box.left;
    right += before.box.right - after.box.right;
    top += before.box.top - after.box.top;
    bottom += before.box.bottom - after.box.bottom;
    const missedBy = Math.max(left - x, x - right, top - y, y - bottom);
    if (!byKeyboard && missedBy > NEAR_PX) return false;
  }
  return true;
}

/** @param {MouseEvent} click */
function dropUnlessAimed(click) {
  const control = click.target instanceof Element && click.target.closest(CONTROLS);
  if (!control || REACTION_MS === 0 || wasAimedAt(control, click)) return;
  click.preventDefault();
  click.stopPropagation();
  // Someone who did mean it sees that they must tap again.
  control.setAttribute("data-missed", "");
  setTimeout(() => control.removeAttribute("data-missed"), MARKED_MS);
}

addEventListener("pointerdown", () => (pressedAt = performance.now()), true);
addEventListener("click", dropUnlessAimed, true);
// A key that is held down would press a button again each time that its meaning has settled.
addEventListener(
  "keydown",
  (event) => {
    const onButton = event.target instanceof HTMLButtonElement;
    if (event.repeat && event.key === "Enter" && onButton) event.preventDefault();
  },
  true,
);
