// QR codes that the browser draws itself. They are vectors, so they stay sharp on a poster.
import { generate } from "lean-qr/nano";
import { h } from "../dom.js";
import { t } from "../words/language.js";

const QUIET_ZONE = 4;
/** A banquet's cards have up to 400, which take too long to encode on every draw.
 * @type {Map<string, { side: number, d: string }>} */
const outlines = new Map();

/** @param {string} url */
function outline(url) {
  const code = generate(url);
  let d = "";
  for (let y = 0; y < code.size; y++) {
    for (let x = 0; x < code.size; x++) {
      if (code.get(x, y)) d += `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z`;
    }
  }
  return { side: code.size + 2 * QUIET_ZONE, d };
}

/** @param {string} url @param {string} [label] */
export function qrCode(url, label = t.linkAsQr) {
  const { side, d } = outlines.get(url) ?? outline(url);
  outlines.set(url, { side, d });
  return h(
    "svg.qr",
    { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": label },
    h("rect", { width: side, height: side, fill: "#fff" }),
    h("path", { d }),
  );
}
