// Who throws after lines that the service hasn't seen. It can't be known for sure: a waiting throw
// may start a closing or end the game. The service refuses a line that names the wrong player.

/** @import { Line } from "./score-sheet.js" */

/** @param {V1.Room} room @param {Line[]} lines At least one. @returns {string} */
export function throwerAfter({ players, rules, penalised, closing }, lines) {
  const sittingOut = new Set(penalised);
  const owed = new Set(closing?.owed);

  /** @param {Line} line */
  function passBowl({ kind, player }) {
    if (kind === "void" && rules.void_penalty === "none") return player;
    if (kind === "void" && rules.void_penalty === "next_turn_too") sittingOut.add(player);
    owed.delete(player);
    const from = players.findIndex(({ id }) => id === player);
    // Twice round, as everyone may be sitting out a turn.
    for (let step = 1; step <= 2 * players.length; step++) {
      const { id, status } = players[(from + step) % players.length];
      if (owed.size > 0 && !owed.has(id)) continue;
      const forfeits = status !== "left" && sittingOut.delete(id);
      if (status === "active" && !forfeits) return id;
      owed.delete(id);
    }
    return player;
  }

  return lines.map(passBowl)[lines.length - 1];
}
