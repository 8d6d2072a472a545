// What the log says about past throws. An entry never changes, so later ones amend it.

/** @param {V1.Room} room @returns the last entry before this game */
export const beforeGame = ({ earlier_games: games }) => games[games.length - 1]?.version ?? 0;

/** @param {V1.Entry[][]} lists @returns each entry once, in order */
export function merged(...lists) {
  const bySeq = new Map(lists.flat().map((entry) => [entry.seq, entry]));
  return [...bySeq.values()].sort((a, b) => a.seq - b.seq);
}

/** What each roll that a correction affected now counts as, by seq. @param {V1.Entry[]} entries */
export function rescoredRolls(entries) {
  const rolls = entries.flatMap(({ event }) =>
    event.type === "ThrowCorrected" ? event.rescored : [],
  );
  return new Map(rolls.map((roll) => [roll.roll_seq, roll]));
}

const TURNS = ["RollRecorded", "ThrowVoided", "TurnSkipped", "TurnForfeited"];

/**
 * How each turn was used, newest first.
 * @param {V1.Entry[]} entries
 * @returns {{ entry: V1.Entry, undone: boolean }[]}
 */
export function pastTurns(entries) {
  const turns = [];
  // An undo also takes back the turns that were forfeited after its throw.
  let undoneFrom = Infinity;
  for (const entry of [...entries].reverse()) {
    const { seq, event } = entry;
    if (event.type === "ThrowUndone") undoneFrom = Math.min(undoneFrom, event.throw_seq);
    if (TURNS.includes(event.type)) turns.push({ entry, undone: seq >= undoneFrom });
  }
  return turns;
}

/** Only dice that were typed in can be mistyped. @param {{ entry: V1.Entry, undone: boolean }} turn */
export const correctable = ({ entry: { event }, undone }) =>
  !undone && event.type === "RollRecorded" && event.source === "real";
