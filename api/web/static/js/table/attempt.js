// One request at a time, and what to tell the player if it fails.
import { NoAnswer, Refusal } from "../client/requests.js";
import { redraw } from "../dom.js";
import { t } from "../words/language.js";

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
    tell(() => explain(error.problem));
    lastProblem = error.problem;
    // Losing a race to roll leaves nothing to put right, so that notice goes by itself.
    if (lastProblem.code === "stale_turn") {
      setTimeout(() => lastProblem === error.problem && tell(null), 4000);
    }
  } else if (error instanceof NoAnswer) tell(() => t.noAnswer);
  else throw error;
}

/**
 * Replaces the notice of the last attempt, for a code whose remedy depends on the command.
 * @param {string} code
 * @param {() => string} words
 */
export function reword(code, words) {
  if (lastProblem?.code === code) tell(words);
}

/** A problem's `detail` is in English, so it is the last resort. @param {V1.Problem} problem */
function explain({ code, detail, errors }) {
  /** @type {Record<string, string | undefined>[]} */
  const [byField, byCode] = [t.badFields, t.refusals];
  const steps = errors?.[0]?.pointer.split("/").reverse() ?? [];
  return steps.map((step) => byField[step]).find(Boolean) ?? byCode[code] ?? detail;
}
