// Finds a command in the log, so that a lost reply needn't be waited for.

/** @import { Command } from "./outbox.js" */

/** The first event of each command whose reply has nothing that the stream lacks, such as a token.
 * @type {Record<string, V1.Entry["event"]["type"] | undefined>} */
const FIRST_EVENTS = {
  "/rolls": "RollRecorded",
  "/skips": "TurnSkipped",
  "/undo": "ThrowUndone",
  "/gifts": "PrizeGiven",
  "/awards": "PrizeAwarded",
  "/start": "GameStarted",
  "/end": "GameEnded",
  "/resume": "GameResumed",
  "/rematch": "RematchOpened",
  "/timer/wake": "TimerRestarted",
};

/** Whether an event records each field that was sent, but for the turn, which none does.
 * @param {V1.Entry["event"]} event @param {object} [fields] */
function records(event, fields = {}) {
  const recorded = { ...event, ...("proof" in event && event.proof) };
  return Object.entries(fields).every(
    ([name, value]) =>
      name === "turn" || String(Reflect.get(recorded, name) ?? "") === String(value),
  );
}

/**
 * The entries of a command, or of one just like it from another device, which comes to the same.
 * @param {Command} command
 * @param {V1.Entry[]} entries In order.
 */
export function entriesOf({ path = "", fields, seen }, entries) {
  if (!seen) return undefined;
  const later = entries.filter(({ seq }) => seq > seen.version);
  // Across a gap, a match could be from another round or game.
  if (later[0]?.seq !== seen.version + 1) return undefined;
  const firsts = later.filter((_, at) => at === 0 || later[at - 1].seq === later[at - 1].through);
  const first = firsts.find(({ event }) => event.type === FIRST_EVENTS[path]);
  if (!first || !records(first.event, fields)) return undefined;
  return later.filter(({ through }) => through === first.through);
}
