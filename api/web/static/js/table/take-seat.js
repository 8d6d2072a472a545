/** @import { Visit } from "./visit.js" */

/** Claims a seat for this browser. Someone who takes their seat is no longer away.
 * @param {Visit} visit @param {string} path @param {object} [fields] @param {string} [token] */
export async function takeSeat(visit, path, fields, token) {
  const reply = await visit.send("POST", path, fields, token, { purpose: "seat" });
  const { seat } = visit.access.keys;
  const player = reply?.room.players.find(({ id }) => id === seat?.player);
  if (seat && player?.status === "away" && reply?.room.status !== "finished") {
    await visit.send("PATCH", `/players/${player.id}`, { status: "active" }, seat.token);
  }
  return Boolean(reply);
}
