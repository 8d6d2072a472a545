// One request at a time, and what to tell the player if it fails.
import { NoAnswer, Refusal } from "../client/requests.js";
import { redraw } from "../dom.js";
import { phraseFor, t } from "../words/language.js";

export let busy = false;
/** A function, so that the words follow the language. @type {(() => string) | null} */
export let notice = null;
/** @type {V1.Problem | null} */
export let lastProblem = null;

/** @param {(() => string) | null} words */
export function tell(words) {
  notice = words;
  lastProblem = null;
  redraw();
}

/**
 * @template T
 * @param {() => Promise<T>} action
 * @returns {Promise<T | undefined>} undefined if it failed, or if another was under way
 */
export async function attempt(action) {
  if (busy) return undefined;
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

/** Tells the player why a request failed. @param {unknown} error */
export function report(error) {
  if (error instanceof Refusal) {
    const { code, detail } = error.problem;
    tell(() => phraseFor(t.plainRefusals, code) || detail);
    lastProblem = error.problem;
    // Losing a race to roll leaves nothing to put right, so that notice goes by itself.
    if (code === "stale_turn") {
      setTimeout(() => lastProblem === error.problem && tell(null), 4000);
    }
  } else if (error instanceof NoAnswer) tell(() => t.noAnswer);
  else throw error;
}

/**
 * Replaces the notice of the last attempt, where the service's remedy doesn't fit the command.
 * @param {string} code
 * @param {() => string} words
 */
export function reword(code, words) {
  if (lastProblem?.code === code) tell(words);
}
