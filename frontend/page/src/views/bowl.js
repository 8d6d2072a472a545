// Dice, and the bowl that they land in.
import { h } from "../dom.js";
import { t } from "../words/language.js";

/** @param {number} face 0 for a die yet to be typed @param {import("../dom.js").Props} [props] */
export const die = (face, props) => h("span.die", { "data-face": face, ...props });

/** @param {number[]} dice */
const described = (dice) => ({ role: "img", "aria-label": t.diceShow(dice.filter(Boolean)) });

/** @param {number[]} dice */
export const diceRow = (dice) =>
  h(
    "span.dice",
    described(dice),
    dice.map((face) => die(face)),
  );

/** Between -1 and 1, and the same on every phone at the table. @param {number} seed */
const scatter = (seed) => (Math.sin(seed * 12.9898) * 43758.5453) % 1;

/**
 * @param {number[]} dice
 * @param {number} seq The throw's entry, which decides where the dice lie.
 * @param {boolean} [tumbling]
 */
export function bowl(dice, seq, tumbling = false) {
  const placed = dice.map((face, index) => {
    const seed = seq * 6 + index;
    const vars = {
      index,
      around: `${index * 60 + scatter(seq) * 60 + scatter(seed) * 4}deg`,
      out: 1.38 + scatter(seed + 0.3) * 0.08,
      tilt: `${scatter(seed + 0.6) * 24}deg`,
    };
    return die(face, { key: seed, vars });
  });
  const meaning = dice.length && !tumbling ? described(dice) : { "aria-hidden": true };
  return h("div.bowl", { class: tumbling && "tumbling", ...meaning }, placed);
}
