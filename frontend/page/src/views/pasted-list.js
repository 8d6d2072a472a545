// Under a field of names: the people who were found in it, and the lines that were left out.
import { h } from "../dom.js";
import { t } from "../words/language.js";

/** @import { PastedList } from "../table/pasted-list.js" */

/** @param {PastedList} list @param {number} [fewest] Fewer people than this aren't listed. */
export function listPreview(list, fewest = 1) {
  list.follow();
  const { people, ignored, tables } = list.shown;
  const chips = people.map(({ name, ref, group }) =>
    h(
      "li",
      name,
      [group, ref].map((detail) => detail && [" ", h("small", detail)]),
    ),
  );
  const lines = ignored.map(({ text, why }) => h("li", t.ignoredLine(text, why)));
  return [
    list.refusal && h("p.callout", { role: "status" }, list.refusal),
    chips.length >= fewest && h("ol.chips", { "aria-label": t.players }, chips),
    tables > 1 && h("p.callout", t.severalTables(tables)),
    lines.length > 0 &&
      h("div.hint", h("b", t.ignored), h("ul.points", { "aria-label": t.ignored }, lines)),
  ];
}
