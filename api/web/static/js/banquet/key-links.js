// Links to a banquet, with or without the organiser's or a cohost's token.
import { BASE_PATH } from "../base-path.js";
import { banquetKeys, holderOf, keepBanquetKey } from "../client/banquet-keys.js";
import { read } from "../client/requests.js";
import { redraw } from "../dom.js";
import { tell } from "../table/attempt.js";
import { keyInAddress, tryKey, withKey } from "../views/host/key-links.js";
import { qrCode } from "../views/qr-code.js";
import { scanOrType } from "../views/share.js";
import { w } from "./words.js";

/** @param {string} code */
export const banquetLink = (code) => `${location.origin}${BASE_PATH}/b/${code}`;

/** @param {string} code */
export const banquetInvitation = (code) => scanOrType(qrCode(banquetLink(code)), code);

/** @param {string} code @param {string} token */
export function banquetKeyLink(code, token) {
  const holder = holderOf(token);
  return withKey(banquetLink(code), holder === "host" ? "spare" : "helper", holder, token);
}

/** If the address carries a token, keeps it and takes it out. A dead link replaces no live key.
 * @param {import("./visit.js").BanquetVisit} visit */
export function acceptKeyLink({ path }) {
  const key = keyInAddress();
  if (!key) return;
  const { token } = key;
  async function accept() {
    await read(`${path}/tables`, { token });
    /** @type {V1.Banquet} */
    const banquet = await read(path);
    const isOrganiser = holderOf(banquetKeys()[banquet.code]?.token ?? "") === "host";
    if (isOrganiser && holderOf(token) !== "host") tell(() => w.alreadyOrganiser);
    else keepBanquetKey(banquet, token);
    redraw();
  }
  tryKey(key, accept, () => w.deadLink);
}
