/** @import { Room, RoomReply } from "bobing-client" */
/** @import { Visit } from "./visit.js" */

/**
 * Takes a seat for this browser. Someone who takes their seat is no longer away.
 * @param {Visit} visit @param {(room: Room) => Promise<RoomReply | null>} take
 * @returns undefined if it failed, and null if there was no seat to take
 */
export async function takeSeat(visit, take) {
  const reply = await visit.send(take);
  const player = reply?.room.players.find(({ id }) => id === visit.log?.player);
  if (player?.status === "away" && reply?.room.status !== "finished") {
    await visit.send((room) => room.changePlayer(player.id, { status: "active" }));
  }
  return reply;
}
