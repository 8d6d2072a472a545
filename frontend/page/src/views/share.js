// Ways into a room: its QR code, its code and its link.
import { BASE_PATH } from "../base-path.js";
import { h, redraw } from "../dom.js";
import { t } from "../words/language.js";
import { button, field } from "./controls.js";
import { qrCode } from "./qr-code.js";

export const onlyThisComputer = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(
  location.hostname,
);
let justCopied = "";

/** @param {string} code */
export const spacedCode = (code) => `${code.slice(0, 5)}-${code.slice(5)}`;

/** @param {string} code */
export const roomLink = (code) => `${location.origin}${BASE_PATH}/r/${code}`;

/** @param {HTMLInputElement} input */
async function copy(input) {
  input.select();
  // Plain http has no navigator.clipboard. If both ways fail, the link is left selected.
  const written = navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  if (!((written && (await written)) || document.execCommand("copy"))) return;
  justCopied = input.value;
  redraw();
  setTimeout(() => {
    justCopied = "";
    redraw();
  }, 2500);
}

/** @param {string} label @param {string} url */
export function copyableLink(label, url) {
  const onclick = (/** @type {any} */ { target }) =>
    copy(target.parentElement.querySelector("input"));
  return [
    h(
      "div.inline",
      field(label, h("input", { readonly: true, value: url })),
      button(justCopied === url ? t.copied : t.copy, onclick, { "aria-live": "polite" }),
    ),
    // Optional API: without it there is no button. Closing the share menu without choosing rejects.
    "share" in navigator && button(t.send, () => navigator.share({ url }).catch(() => {})),
  ];
}

export const localWarning = () =>
  h("p.callout", t.localOnly(h("code", "bobing serve --host 0.0.0.0")));

/** Lets a long address wrap before a slash, instead of in mid-word. @param {string} text */
const breakAtSlashes = (text) => text.split(/(?=\/)/).map((part) => [h("wbr"), part]);

/** A QR code to scan, and the code to type for those who can't.
 * @param {import("../dom.js").View} qr @param {string} code */
export function scanOrType(qr, code) {
  return h(
    "div.invitation",
    !onlyThisComputer && qr,
    h(
      "div",
      h(
        "p.hint",
        onlyThisComputer ? t.roomCode : breakAtSlashes(t.scanOrType(location.host + BASE_PATH)),
      ),
      h("p.code", { translate: false }, spacedCode(code)),
    ),
    onlyThisComputer && localWarning(),
  );
}

/** @param {V1.Room} room */
export const invitation = ({ code }) => scanOrType(qrCode(roomLink(code), t.qrCode), code);

/** @param {V1.Room} room */
export const sharePanel = (room) => [
  invitation(room),
  copyableLink(t.roomLink, roomLink(room.code)),
];
