// A copy of the host's token to keep, for a phone that dies or a browser that forgets.
import { h } from "../../dom.js";
import { t } from "../../words/language.js";
import { button } from "../controls.js";
import { keyLink, keyPanel } from "./key-links.js";
import { openSheet } from "../sheet.js";

/** @import { Visit } from "../../table/visit.js" */

/** @param {Visit} visit */
const stopOffering = ({ access }) => access.note({ spareOffered: true });

/** @param {Visit} visit @param {V1.Room} room */
export function openSpareLink(visit, room) {
  stopOffering(visit);
  openSheet(t.spareLink, () => {
    const { host } = visit.access.tokens;
    if (!host) return h("p", t.handedOver);
    const url = keyLink(room.code, "spare", "host", host);
    return [h("p", t.spareLinkHint), keyPanel(t.hostLink, url)];
  });
}

/** @param {Visit} visit @param {V1.Room} room */
export const spareLinkOffer = (visit, room) =>
  visit.access.isHost &&
  !visit.access.notes.spareOffered &&
  h(
    "div.card.stack",
    h("p", t.spareLinkOffer),
    h(
      "div.buttons",
      button(t.keepSpareLink, () => openSpareLink(visit, room)),
      button(t.notNow, () => stopOffering(visit)),
    ),
  );
