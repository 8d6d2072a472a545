// The organiser's or cohost's token that this browser holds for each banquet. It also works at
// every table of that banquet.
import { keep, recall } from "../storage.js";

/** A banquet's life is extended by play that this browser may not have seen. */
const KEPT_PAST_EXPIRY_MS = 90 * 24 * 3600 * 1000;

/**
 * @typedef {object} BanquetKey
 * @property {string} token
 * @property {number} since The banquet's version when the token was known to work.
 * @property {string | null} title
 * @property {string} expires
 */

/** @returns {Record<string, BanquetKey | undefined>} by banquet code */
export const banquetKeys = () => recall("banquets") ?? {};

/** "host", or a helper's id, such as "c1". @param {string} token */
export const holderOf = (token) => token.split("_")[0];

/** @param {V1.Banquet} banquet @param {string} token */
export function keepBanquetKey({ code, title, version, expires_at: expires }, token) {
  const live = Object.entries(banquetKeys()).filter(
    ([, key]) => Date.parse(key?.expires ?? "") + KEPT_PAST_EXPIRY_MS > Date.now(),
  );
  const key = { token, since: version, title, expires };
  keep("banquets", { ...Object.fromEntries(live), [code]: key });
}

/** @param {string} code */
export const forgetBanquetKey = (code) => keep("banquets", { ...banquetKeys(), [code]: undefined });
