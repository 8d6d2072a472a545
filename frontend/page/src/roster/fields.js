// The controls that overrule a proposal: for a line, a column, a sheet and the encoding.
import { h, redraw } from "../dom.js";
import { report } from "../table/attempt.js";
import { button, field, select, tick } from "../views/controls.js";
import { t } from "../words/language.js";

/** @import { Choices, Line, RosterReview, Sheet } from "./review.js" */

/** @param {RosterReview} review @param {Choices} changes */
export function choose(review, changes) {
  review.choose(changes).then(redraw, report);
}

/** @param {(value: string) => void} set */
export const onChoice = (set) => (/** @type {any} */ event) => set(event.target.value);

/** @param {Line} line */
export const textOf = ({ cells, name }) => cells.filter(Boolean).join(" ") || name;

/** A tick and a name that can be edited. @param {RosterReview} review @param {Line} line */
export function personFields(review, line) {
  const { ticked, names } = review.answerTo(line);
  const number = line.line;
  /** @param {string} name @param {number} index */
  const nameField = (name, index) =>
    h("input", {
      value: name,
      maxlength: 40,
      autocomplete: "off",
      "aria-label": index ? t.companionOnLine(number) : t.nameOnLine(number),
      oninput: onChoice((typed) => {
        const changed = names.map((old, at) => (at === index ? typed : old));
        review.answer(line, { names: changed, ticked: true });
      }),
    });
  const onchange = () => review.answer(line, { ticked: !ticked });
  const label = t.includeNamed(names[0] || textOf(line));
  const box = h("input", { type: "checkbox", checked: ticked, onchange, "aria-label": label });
  if (!ticked && !names[0] && !line.question)
    return h("div.person-fields", box, h("div.hint", line.left_out));
  return h(
    "div.person-fields",
    { class: !ticked && "left-out" },
    box,
    h("div", names.map(nameField)),
    button("+", () => review.answer(line, { names: [...names, ""] }), {
      class: "round",
      "aria-label": t.addCompanion(number),
    }),
  );
}

/** @param {RosterReview} review @param {V1.Roster["columns"][number]} column */
export function roleField(review, { id, heading, role }) {
  const { roles } = review.choices;
  const onchange = onChoice((chosen) => choose(review, { roles: { ...roles, [id]: chosen } }));
  const label = t.roleOf(heading ?? id.replace(/.*!/, ""));
  const props = { value: roles?.[id] ?? role, onchange, "aria-label": label };
  return select(props, Object.entries(t.columnRoles));
}

/** @param {RosterReview} review @param {Sheet} sheet */
export function sheetTick(review, sheet) {
  const used = review.sheets.filter((each) => each.used).map(({ number }) => String(number));
  const chosen = review.choices.sheets?.split(",") ?? used;
  const own = String(sheet.number);
  const others = chosen.filter((number) => number !== own);
  // 0 is no sheet's number, and keeps the list from being empty.
  const set = (/** @type {boolean} */ on) =>
    choose(review, { sheets: [...others, on ? own : "0"].join() });
  return tick(t.useSheet(sheet.name ?? ""), chosen.includes(own), set);
}

/** @param {RosterReview} review */
export function charsetField(review) {
  const chosen = review.choices.charset ?? review.charset ?? "";
  const options = Object.entries(t.charsets);
  if (!(chosen in t.charsets)) options.unshift([chosen, chosen.toUpperCase()]);
  const onchange = onChoice((charset) => choose(review, { charset }));
  return field(t.charset, select({ value: chosen, onchange }, options));
}

/** @param {RosterReview} review @param {number} count How many lines there are to draw. */
export const moreLines = (review, count) =>
  count > review.linesShown &&
  button(t.showMoreLines(count - review.linesShown), () => (review.linesShown *= 3), {
    class: "small",
  });
