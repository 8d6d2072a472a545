// What this browser holds in each room that it has been in.
import { keep, recall } from "../storage.js";

/** A room's life is extended by play that this browser may not have seen. */
const KEPT_PAST_EXPIRY_MS = 90 * 24 * 3600 * 1000;

/**
 * `since` is the room's version when the token was issued: only later entries can revoke it.
 * @typedef {object} Keys
 * @property {{ token: string, since: number, spareOffered?: boolean }} [host]
 * @property {{ token: string, since: number, id: string, role: V1.Helper["role"] }} [helper]
 * @property {boolean} [dismissed] A helper's token was revoked, and its holder is yet to read so.
 * @property {{ token: string, since: number, player: string }} [seat]
 * @property {boolean} [watching]
 * @property {boolean} [missing] The service knew no such room. The tokens stay, in case it is restored.
 * @property {string} [banquet] The code of the banquet that the room belongs to.
 * @property {string} [name] The name on the seat, by which a finalist's seat in the final is found.
 * @property {string | null} [title]
 * @property {string} [expires]
 */

/** @type {Keys} */
export const DISMISSED = { helper: undefined, dismissed: true };

/** @returns {Record<string, Keys>} by room code */
export const keyring = () => recall("rooms") ?? {};

/** Leaves out what expired long ago. @param {Record<string, { expires?: string } | undefined>} byCode */
export const worthKeeping = (byCode) =>
  Object.fromEntries(
    Object.entries(byCode).filter(
      ([, keys]) => Date.parse(keys?.expires ?? "") + KEPT_PAST_EXPIRY_MS > Date.now(),
    ),
  );

/** @param {V1.Room} room @param {Keys} change */
export function keepKeys({ code, title: own, banquet, players, expires_at: expires }, change) {
  // A table's own title is often just a number.
  const title = [banquet?.title, own].filter(Boolean).join(" · ") || null;
  const held = { ...keyring()[code], ...change };
  const name = players.find(({ id }) => id === held.seat?.player)?.name;
  const keys = { ...held, banquet: banquet?.code, name, title, expires, missing: undefined };
  keep("rooms", { ...worthKeeping(keyring()), [code]: keys });
}

/** @param {string} code */
export function forgetRoom(code) {
  keep("rooms", { ...keyring(), [code]: undefined });
}

/** @param {string} code */
export function markMissing(code) {
  const keys = keyring()[code];
  if (keys) keep("rooms", { ...keyring(), [code]: { ...keys, missing: true } });
}

/**
 * The key that a reply issued, if the command was sent to get it for this browser.
 * @param {V1.Reply} reply
 * @param {string} [purpose]
 * @returns {Keys}
 */
export function issuedKeys({ token, entries, room: { version: since } }, purpose) {
  const [player] = entries.flatMap(({ event }) =>
    event.type === "SeatClaimed" ? event.player : [],
  );
  if (token && purpose === "host") return { host: { token, since } };
  if (token && purpose === "seat") return { seat: { token, since, player }, watching: false };
  return {};
}

/**
 * Drops the tokens that the room shows to be revoked.
 * @param {V1.Room} room
 * @param {V1.Entry[]} entries
 */
export function dropRevoked(room, entries) {
  let { host, seat } = keyring()[room.code] ?? {};
  const player = room.players.find(({ id }) => id === seat?.player);
  if (seat && room.version > seat.since && (!player?.claimed || player.status === "left")) {
    seat = undefined;
  }
  for (const { seq, event } of entries) {
    if (event.type === "HostTokenReplaced" && host && seq > host.since) host = undefined;
    if (event.type === "SeatReleased" && seat && event.player === seat.player && seq > seat.since) {
      seat = undefined;
    }
  }
  const { helper } = keyring()[room.code] ?? {};
  const removed =
    helper && room.version > helper.since && !room.helpers.some(({ id }) => id === helper.id);
  keepKeys(room, { host, seat, ...(removed && DISMISSED) });
}
