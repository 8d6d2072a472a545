// Links that carry a token to another device. It rides in the fragment, which browsers send to no
// server: "#seat=p2&token=…", "#helper=h1&token=…", "#spare=host&token=…".
import { isRefusal } from "bobing-client";
import { h, redraw } from "../../dom.js";
import { report, tell } from "../../table/attempt.js";
import { t } from "../../words/language.js";
import { qrCode } from "../qr-code.js";
import { copyableLink, localWarning, onlyThisComputer, roomLink } from "../share.js";
import { confirmFirst } from "../sheet.js";

/** @import { Room } from "bobing-client" */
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

/** @satisfies {Record<string, (visit: Visit, room: Room, token: string) => Promise<void>>} */
const KINDS = {
  async seat({ access }, room, token) {
    await room.useToken(token);
    access.note({ watching: false });
  },
  async helper({ access }, room, token) {
    if (access.isHost) return room.me(token).then(() => tell(() => t.alreadyHost));
    await room.useToken(token);
    access.note({ dismissed: false, watching: !room.player });
  },
  async spare({ access }, room, token) {
    await room.useToken(token);
    access.note({ spareOffered: true });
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
    // The token stays in the address, so that reloading tries again.
    if (!isRefusal(error, "token_invalid")) return report(error);
    tell(deadWords);
  }
  removeKey();
  redraw();
}

/** If the address carries a token, keeps it and takes it out. @param {Visit} visit */
export async function acceptKeyLink(visit) {
  const key = keyInAddress();
  const room = key && (await visit.opened.catch(() => null));
  if (!key || !room) return;
  const { kind, holder, token } = key;
  const keep = () => KINDS[kind](visit, room, token);
  const accept = () => tryKey(key, keep, () => t.deadLink[kind]).then(() => true);
  const held = room.player;
  const swaps = kind === "seat" && held && holder && token && held !== holder;
  if (!swaps) return void accept();
  removeKey();
  confirmFirst(t.swapSeat, t.swapSeatHint, accept);
}
