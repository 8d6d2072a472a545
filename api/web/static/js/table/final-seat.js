// A finalist's seat in a banquet's final, which is claimed with the token of their seat at a table.
import { keyring } from "../client/keyring.js";
import { lastProblem, tell } from "./attempt.js";
import { folded } from "./namesakes.js";
import { takeSeat } from "./take-seat.js";

/** @import { Visit } from "./visit.js" */

/** @param {V1.Room} room */
export const isFinal = ({ banquet }) => banquet?.table === "final";

/** The seats that this browser holds at the banquet's tables. @param {V1.Room} final */
export const tableSeats = (final) =>
  Object.entries(keyring()).flatMap(([code, keys]) =>
    keys?.seat && keys.banquet === final.banquet?.code && code !== final.code
      ? [{ token: keys.seat.token, name: folded(keys.name ?? "") }]
      : [],
  );

/**
 * Only the service knows which seat a token earns, so this asks for each likely one in turn.
 * @param {Visit} visit
 * @param {V1.Room} final
 * @param {boolean} anyName Also asks for seats under other names, for a finalist who was renamed.
 * @returns {Promise<boolean>} false if every seat was refused as not this browser's
 */
export async function claimFinalSeat(visit, final, anyName) {
  const present = final.players.filter(({ status }) => status !== "left");
  for (const { token, name } of tableSeats(final)) {
    const named = present.filter((player) => folded(player.name) === name);
    const others = anyName ? present.filter((player) => !named.includes(player)) : [];
    for (const { id } of [...named, ...others]) {
      if (await takeSeat(visit, `/players/${id}/claim`, undefined, token)) return true;
      const status = lastProblem?.status;
      if (status !== 401 && status !== 403) return true;
      tell(null);
      // The token is no finalist's, so no other seat would take it.
      if (status === 401) break;
    }
  }
  return false;
}
