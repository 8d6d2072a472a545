// Links that carry a token to another device. It rides in the fragment, which browsers send to no
// server: "#seat=p2&token=…", "#helper=h1&token=…", "#spare=host&token=…".
import { readRoom, refusedAs, tryToken } from "../../client/requests.js";
import { h } from "../../dom.js";
import { report, tell } from "../../table/attempt.js";
import { generate } from "../../vendor/lean-qr.js";
import { t } from "../../words/language.js";
import { copyableLink, localWarning, onlyThisComputer, roomLink } from "../share.js";
import { confirmFirst } from "../sheet.js";

/** @import { Visit } from "../../table/visit.js" */

/** @param {string} code @param {keyof typeof KINDS} kind @param {string} holder @param {string} token */
export const keyLink = (code, kind, holder, token) =>
  `${roomLink(code)}#${new URLSearchParams({ [kind]: holder, token })}`;

/** @param {HTMLCanvasElement} canvas @param {string} url */
function paint(canvas, url) {
  if (canvas.dataset.painted) return;
  canvas.dataset.painted = "true";
  generate(url).toCanvas(canvas, { on: [43, 21, 18], off: [255, 255, 255] });
}

/** A link to scan, copy or send. @param {string} label @param {string} url */
export function keyPanel(label, url) {
  const drawn = (/** @type {HTMLCanvasElement} */ canvas) => paint(canvas, url);
  const code = h("canvas.qr", { key: url, role: "img", "aria-label": t.linkAsQr, drawn });
  return [h("div.invitation", onlyThisComputer ? localWarning() : code), copyableLink(label, url)];
}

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

/** If the address carries a token, keeps it and takes it out. @param {Visit} visit */
export function acceptKeyLink(visit) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const kind = /** @type {(keyof typeof KINDS)[]} */ (Object.keys(KINDS)).find((name) =>
    fragment.has(name),
  );
  if (!kind) return;
  const holder = fragment.get(kind)?.match(/^\w+/)?.[0] ?? "";
  // Chat apps run a link into the words after it.
  const token = fragment.get("token")?.match(/^[\w-]+/)?.[0];
  const forget = () => history.replaceState(history.state, "", location.pathname + location.search);
  const refuse = () => {
    forget();
    tell(() => t.deadLink[kind]);
  };
  if (!holder || !token) return refuse();
  const accept = async () => {
    try {
      await KINDS[kind](visit, holder, token);
      forget();
    } catch (error) {
      const dead = ["token_invalid", "forbidden", "player_not_found"];
      if (dead.some((code) => refusedAs(error, code))) refuse();
      // The token stays in the address, so that reloading tries again.
      else report(error);
    }
    return true;
  };
  const held = visit.access.keys.seat?.player;
  if (kind !== "seat" || !held || held === holder) return void accept();
  forget();
  confirmFirst(t.swapSeat, t.swapSeatHint, accept);
}
