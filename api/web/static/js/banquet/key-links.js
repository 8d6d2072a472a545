// Links that carry the organiser's or a cohost's token to another device, in the fragment as a
// room's do: "#spare=host&token=…" and "#helper=c1&token=…".
import { BASE_PATH } from "../base-path.js";
import { banquetKeys, holderOf, keepBanquetKey } from "../client/banquet-keys.js";
import { read, refusedAs } from "../client/requests.js";
import { redraw } from "../dom.js";
import { report, tell } from "../table/attempt.js";
import { w } from "./words.js";

/** @param {string} code */
export const banquetLink = (code) => `${location.origin}${BASE_PATH}/b/${code}`;

/** @param {string} code @param {string} token */
export function banquetKeyLink(code, token) {
  const holder = holderOf(token);
  const kind = holder === "host" ? "spare" : "helper";
  return `${banquetLink(code)}#${new URLSearchParams({ [kind]: holder, token })}`;
}

/** If the address carries a token, keeps it and takes it out. A dead link replaces no live key.
 * @param {import("./visit.js").BanquetVisit} visit */
export async function acceptKeyLink({ path }) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!fragment.has("spare") && !fragment.has("helper")) return;
  // Chat apps run a link into the words after it.
  const token = fragment.get("token")?.match(/^[\w-]+/)?.[0] ?? "";
  try {
    await read(`${path}/tables`, { token });
    /** @type {V1.Banquet} */
    const banquet = await read(path);
    const isOrganiser = holderOf(banquetKeys()[banquet.code]?.token ?? "") === "host";
    if (isOrganiser && holderOf(token) !== "host") tell(() => w.alreadyOrganiser);
    else keepBanquetKey(banquet, token);
  } catch (error) {
    const dead = ["token_invalid", "token_required", "forbidden"];
    // The token stays in the address, so that reloading tries again.
    if (!dead.some((code) => refusedAs(error, code))) return report(error);
    tell(() => w.deadLink);
  }
  history.replaceState(history.state, "", location.pathname + location.search);
  redraw();
}
