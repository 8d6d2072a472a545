// Links that carry a token to another device. It rides in the fragment, which browsers send to no
// server: "#seat=p2&token=…", "#helper=h1&token=…", "#spare=host&token=…".
import { readRoom, refusedAs, tryToken } from "../../client/requests.js";
import { h } from "../../dom.js";
import { report, tell } from "../../table/attempt.js";
import { t } from "../../words/language.js";
import { qrCode } from "../qr-code.js";
import { copyableLink, localWarning, onlyThisComputer, roomLink } from "../share.js";
import { confirmFirst } from "../sheet.js";

/** @import { Visit } from "../../table/visit.js" */

/** @typedef {keyof typeof KINDS} Kind */

/** @param {string} url @param {Kind} kind @param {string} holder @param {string} token */
export const withKey = (url, kind, holder, token) =>
  `${url}#${new URLSearchParams({ [kind]: holder, token })}`;

/** @param {string} code @param {Kind} kind @param {string} holder @param {string} token */
export const keyLink = (code, kind, holder, token) => withKey(roomLink(code), kind, holder, token);

/** A link to scan, copy or send. @param {string} label @param {string} url */
export const keyPanel = (label, url) => [
  h("div.invitation.key-link", onlyThisComputer ? localWarning() : qrCode(url)),
  copyableLink(label, url),
];

/** Each tries its token first, so that a dead link replaces no live key.
 * @satisfies {Record<string, (visit: Visit, holder: string, token: string) => Promise<void>>} */
const KINDS = {
  async seat(visit, player, token) {
    const { room } = await tryToken(visit.code, token, player);
    visit.access.keep(room, { seat: { token, player, since: room.version }, watching: false });
  },
  async helper(visit, id, token) {
    // A scorer may not change settings, but only a valid token gets as far as being told so.
    await tryToken(visit.code, token).catch((error) => {
      if (!refusedAs(error, "forbidden")) throw error;
    });
    const room = await readRoom(visit.code);
    const role = room.helpers.find((helper) => helper.id === id)?.role;
    if (!role) return tell(() => t.deadLink.helper);
    if (visit.access.isHost) return tell(() => t.alreadyHost);
    const helper = { token, id, role, since: room.version };
    visit.access.keep(room, { helper, dismissed: false, watching: !visit.access.keys.seat });
  },
  async spare(visit, _, token) {
    const { room } = await tryToken(visit.code, token);
    visit.access.keep(room, { host: { token, since: room.version, spareOffered: true } });
  },
};

/** The key that the address carries, if any. A part that was cut off is "". */
export function keyInAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const kind = /** @type {Kind[]} */ (Object.keys(KINDS)).find((name) => fragment.has(name));
  if (!kind) return null;
  const holder = fragment.get(kind)?.match(/^\w+/)?.[0] ?? "";
  // Chat apps run a link into the words after it.
  const token = fragment.get("token")?.match(/^[\w-]+/)?.[0] ?? "";
  return { kind, holder, token };
}

const removeKey = () =>
  history.replaceState(history.state, "", location.pathname + location.search);

/**
 * Takes a key out of the address once it has been accepted, or found not to work.
 * @param {{ holder: string, token: string }} key
 * @param {() => Promise<void>} accept Throws the service's refusal of the token.
 * @param {() => string} deadWords
 */
export async function tryKey({ holder, token }, accept, deadWords) {
  try {
    if (holder && token) await accept();
    else tell(deadWords);
  } catch (error) {
    const dead = ["token_invalid", "forbidden", "player_not_found"];
    // The token stays in the address, so that reloading tries again.
    if (!dead.some((code) => refusedAs(error, code))) return report(error);
    tell(deadWords);
  }
  removeKey();
}

/** If the address carries a token, keeps it and takes it out. @param {Visit} visit */
export function acceptKeyLink(visit) {
  const key = keyInAddress();
  if (!key) return;
  const { kind, holder, token } = key;
  const keep = () => KINDS[kind](visit, holder, token);
  const accept = () => tryKey(key, keep, () => t.deadLink[kind]).then(() => true);
  const held = visit.access.keys.seat?.player;
  const swaps = kind === "seat" && held && holder && token && held !== holder;
  if (!swaps) return void accept();
  removeKey();
  confirmFirst(t.swapSeat, t.swapSeatHint, accept);
}
