// How a banquet stands, in the words and rows that the console, the hall and guests all see.
import { h } from "../dom.js";
import { diceRow } from "../views/bowl.js";
import { fitting } from "../views/controls.js";
import { phraseFor } from "../words/language.js";
import { w } from "./words.js";

/** @import { BanquetVisit } from "./visit.js" */

/** @param {V1.Banquet} banquet */
export const statusLine = ({ status, stopped }) =>
  status === "playing" && stopped ? w.lastRound : phraseFor(w.statuses, status);

/** @param {V1.Banquet} banquet @param {V1.Room["status"]} status */
export const countOf = ({ tables }, status) => tables.filter((x) => x.status === status).length;

/** @param {V1.Banquet} banquet */
export function tally(banquet) {
  const { tables, status } = banquet;
  const guests = tables.reduce((sum, { players }) => sum + players, 0);
  if (status !== "playing") return w.headcount(tables.length, guests);
  return w.progress(countOf(banquet, "playing"), countOf(banquet, "finished"));
}

/** @param {BanquetVisit} visit @param {V1.Banquet["standings"][number]} standing */
export const standingRow = (visit, { place, table, name, dice, hand }) =>
  h(
    "li.standing",
    { key: table },
    h("span.place", place),
    h(
      "p.holder",
      h("b", { class: fitting(name, 11) }, name),
      " ",
      h("small", visit.tableName(table)),
    ),
    h("p.thrown", diceRow(dice), " ", h("small", visit.handName(hand))),
  );
