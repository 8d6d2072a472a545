// What a scorer is told of throws that the table doesn't have yet, in English.

/** @typedef {(...texts: string[]) => string} Phrase */
/** @typedef {(...numbers: number[]) => string} Count */

export const scoreSheet = {
  noConnection: "Offline. ",
  throwsWaiting: /** @type {Count} */ (count) =>
    count === 1 ? "1 throw is waiting." : `${count} throws are waiting.`,
  nextUp: /** @type {Phrase} */ (name) => ` Next: ${name}`,
  waitingToSend: "Waiting to be sent",
  keptHere: "Carry on. This phone keeps them, and sends them in order when it can.",
  takeBackLast: "Take back the last one",
  mayHaveArrived: "That throw may have reached the table. Undo it once it has stopped waiting.",
  clearDiceFirst: "Delete the dice that you have begun to enter, then take the throw back.",
  throwsGoFirst: "That wasn’t done, as throws are still waiting to be sent.",
  heldThrows: /** @type {Count} */ (count) =>
    count === 1 ? "1 throw isn’t recorded. See why" : `${count} throws aren’t recorded. See why`,
  notRecordedYet: "Not recorded",
  tableIsAt: /** @type {Phrase} */ (name) => `The table has moved on. It is now ${name}’s turn.`,
  gameNotInPlay: "The game ended before this was recorded.",
  enteredFor: /** @type {Phrase} */ (name, what) => `${name}: ${what}`,
  recordNowFor: /** @type {Phrase} */ (name) => `Record it for ${name}`,
  reassignHint: /** @type {Phrase} */ (line, name) =>
    `You entered “${line}”. It will count as ${name}’s turn instead.`,
  discard: "Discard it",
  discardHint: /** @type {Phrase} */ (line) => `“${line}” will not be recorded.`,
  discardAll: "Discard them all",
  discardAllHint: /** @type {Count} */ (count) => `None of these ${count} will be recorded.`,
  sixNeeded: "Not recorded yet: a throw needs six dice.",
  voidHint: /** @type {Phrase} */ (name) =>
    `That tap came just after the last throw. Did ${name}’s dice leave the bowl?`,
  rolledJustNow: "You had only just rolled, so that tap wasn’t counted. Tap again if you meant it.",
};
