// The organiser's or cohost's token that this browser holds for each banquet. It also works at
// every table of that banquet.
import { keep, recall } from "../storage.js";
import { worthKeeping } from "./keyring.js";

/**
 * @typedef {object} BanquetKey
 * @property {string} token
 * @property {number} since The banquet's version when the token was known to work.
 * @property {string | null} title
 * @property {string} expires
 * @property {boolean} [onlyCopy] The organiser has yet to keep the token's spare link.
 */

/** @returns {Record<string, BanquetKey | undefined>} by banquet code */
export const banquetKeys = () => recall("banquets") ?? {};

/** "host", or a helper's id, such as "c1". @param {string} token */
export const holderOf = (token) => token.split("_")[0];

/** @param {V1.Banquet} banquet @param {string} token @param {Pick<BanquetKey, "onlyCopy">} [state] */
export function keepBanquetKey({ code, title, version, expires_at: expires }, token, state) {
  const key = { token, since: version, title, expires, onlyCopy: state?.onlyCopy };
  keep("banquets", { ...worthKeeping(banquetKeys()), [code]: key });
}

/** @param {string} code */
export const forgetBanquetKey = (code) => keep("banquets", { ...banquetKeys(), [code]: undefined });
