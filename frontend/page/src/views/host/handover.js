// Passing hosting to another device. The token rides in the link's fragment, which browsers send
// to no server, and the device that accepts replaces it, so the link works once.
import { h } from "../../dom.js";
import { t } from "../../words/language.js";
import { keyPanel } from "./key-links.js";
import { roomLink } from "../share.js";
import { confirmFirst, openSheet } from "../sheet.js";

/** @import { Visit } from "../../table/visit.js" */

/** @param {Visit} visit */
export function openHandover(visit) {
  openSheet(t.handOver, ({ room }) => {
    const { host } = visit.access.tokens;
    if (!host) return h("p", { role: "status" }, t.handedOver);
    const url = `${roomLink(room.code)}#host=${encodeURIComponent(host)}`;
    return [h("p", t.handOverHint), keyPanel(t.hostLink, url)];
  });
}

/** If the address carries a host token, takes it out and asks whether to host. @param {Visit} visit */
export function offerHosting(visit) {
  const token = new URLSearchParams(location.hash.slice(1)).get("host")?.match(/^[\w-]+/)?.[0];
  if (!token) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  confirmFirst(t.takeOver, t.takeOverHint, () =>
    visit.send((room) => room.replaceHostToken({ keep_helpers: true }, { token })),
  );
}
