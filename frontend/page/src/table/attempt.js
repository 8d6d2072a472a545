// One request at a time, and what to tell the player if it fails.
import { NeverArrived, NoAnswer, Postponed, Refusal, isRefusal } from "bobing-client";
import { redraw } from "../dom.js";
import { inDoubt } from "../service.js";
import { mayBeRepeat } from "../taps.js";
import { phraseFor, t } from "../words/language.js";

/** The command wasn't sent, as it would have overtaken throws that were entered before it. */
export class ThrowsWaiting extends Error {}

export let busy = false;
/** A function, so that the words follow the language. @type {(() => string) | null} */
export let notice = null;
/** @type {V1.Problem | null} */
export let lastProblem = null;
/** What the notice quotes from the service. @type {Refusal | null} */
let quoted = null;

/** @param {(() => string) | null} words */
export function tell(words) {
  notice = words;
  lastProblem = quoted = null;
  redraw();
}

/**
 * @template T
 * @param {() => Promise<T>} action
 * @returns {Promise<T | undefined>} undefined if it failed, or if another was under way
 */
export async function attempt(action) {
  if (busy || inDoubt()) return undefined;
  busy = true;
  tell(null);
  try {
    return await action();
  } catch (error) {
    report(error);
    return undefined;
  } finally {
    busy = false;
    redraw();
  }
}

/** Shows a notice that leaves nothing to put right, and so goes by itself. @param {() => string} words */
export function mention(words) {
  tell(words);
  setTimeout(() => notice === words && tell(null), 4000);
}

let rolledAt = -Infinity;

/** With reduced motion, no tumbling dice stand between one roll's button and the next's.
 * @param {() => unknown} roll */
export function rollUnlessDoubleTap(roll) {
  if (mayBeRepeat(rolledAt)) return mention(() => t.rolledJustNow);
  rolledAt = performance.now();
  roll();
}

/** Tells the player why a request failed. @param {unknown} error */
export function report(error) {
  if (error instanceof Refusal) {
    const { code } = error;
    const words = () => phraseFor(t.plainRefusals, code) || (quoted ?? error).detail;
    (code === "stale_turn" ? mention : tell)(words);
    [lastProblem, quoted] = [error.problem, error];
  } else if (error instanceof NoAnswer) tell(() => t.noAnswer);
  else if (error instanceof NeverArrived) tell(() => t.neverArrived);
  else if (error instanceof ThrowsWaiting) tell(() => t.throwsGoFirst);
  else if (!(error instanceof Postponed)) throw error;
}

/** Gets the refusal on show in the page's new language, or withdraws it if it no longer holds. */
export async function translateNotice() {
  const refusal = quoted;
  if (!refusal) return;
  const again = await refusal.askAgain?.().catch((error) => error);
  if (quoted !== refusal) return;
  if (isRefusal(again, refusal.code)) {
    quoted = Object.assign(again, { askAgain: refusal.askAgain });
    redraw();
  } else tell(null);
}

/**
 * Replaces the notice of the last attempt, where the service's remedy doesn't fit the command.
 * @param {string} code
 * @param {() => string} words
 */
export function reword(code, words) {
  if (lastProblem?.code === code) tell(words);
}
