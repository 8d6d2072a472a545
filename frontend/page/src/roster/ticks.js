// Under a field of names: its questions, and a tick beside each person and each line left out.
import { h } from "../dom.js";
import { tick } from "../views/controls.js";
import { t } from "../words/language.js";
import { textOf } from "./fields.js";
import { questionBoxes } from "./questions.js";
import { isMadeUp } from "./review.js";

/** @import { PastedList } from "./pasted-list.js" */
/** @import { Line } from "./review.js" */

/** @param {PastedList} list @param {number} [fewest] Fewer people than this aren't listed. */
export function listPreview(list, fewest = 1) {
  list.follow();
  const { review } = list;
  /** @param {Line} line @param {import("../dom.js").View} label */
  const ticked = (line, label) =>
    tick(label, review.answerTo(line).ticked, (on) => review.answer(line, { ticked: on }));
  const chips = review.lines
    .filter((line) => !line.left_out)
    .map((line) => {
      const details = [line.group, !isMadeUp(line.ref) && line.ref];
      const names = review.answerTo(line).names.filter(Boolean).join(t.betweenItems);
      return h("li", ticked(line, [names, details.map((x) => x && [" ", h("small", x)])]));
    });
  const leftOut = review.lines.flatMap((line) => {
    const label = line.left_out && t.ignoredLine(textOf(line), line.left_out);
    return label ? h("li", line.name ? ticked(line, label) : label) : [];
  });
  const tables = review.tables.length;
  return [
    list.refusal && h("p.callout", { role: "status" }, list.refusal),
    questionBoxes(review),
    (chips.length >= fewest || chips.length > list.people.length) &&
      h("ol.chips.ticks", { "aria-label": t.players }, chips),
    tables > 1 && h("p.callout", t.severalTables(tables)),
    leftOut.length > 0 &&
      h("div.hint", h("b", t.ignored), h("ul.ticks", { "aria-label": t.ignored }, leftOut)),
  ];
}
