// What the service wasn't sure of in a roster. Nothing is opened until each is confirmed.
import { h } from "../dom.js";
import { tell } from "../table/attempt.js";
import { button } from "../views/controls.js";
import { t } from "../words/language.js";
import {
  charsetField,
  choose,
  moreLines,
  personFields,
  roleField,
  sheetTick,
  textOf,
} from "./fields.js";

/** @import { Doubt, Question, RosterReview } from "./review.js" */

/** If not, it says so, and shows the first question. @param {RosterReview} review */
export function isSettled(review) {
  if (!review.refusal && review.questions.length === 0) return true;
  tell(() => t.answerFirst);
  requestAnimationFrame(() =>
    document.querySelector(".question")?.scrollIntoView({ block: "center" }),
  );
  return false;
}

/** @param {RosterReview} review @param {V1.Roster["columns"][number]} column */
const columnFields = (review, column) => [
  h("p", h("b", column.heading), " ", column.examples.join(t.betweenItems)),
  roleField(review, column),
];

/** @param {RosterReview} review @param {Doubt} doubt */
function doubtFields(review, { about, column: id, sheet: name, text }) {
  const column = review.columns.find((each) => each.id === id);
  const sheet = review.sheets.find((each) => each.name === name);
  if (!review.source) return [h("p", text), h("p.hint", t.chooseFileAgain)];
  if (about === "column" && column) return columnFields(review, column);
  if (about === "sheet" && sheet) return sheetTick(review, sheet);
  return [h("p", text), about === "charset" && charsetField(review)];
}

/** @param {RosterReview} review @param {Question} asked */
function questionBox(review, asked) {
  const { question, lines, doubt } = asked;
  const answers =
    doubt?.about === "fill_down" && review.source
      ? [
          button(t.sameAsAbove, () => choose(review, { fill_down: true })),
          button(t.leaveEmpty, () => choose(review, { fill_down: false })),
        ]
      : button(doubt ? t.goOnAsShown : t.goOnAsTicked, () => review.settle(asked));
  return h(
    "fieldset.question.callout.stack.tight",
    { key: asked.keys[0] },
    h("legend", question),
    doubt && doubtFields(review, doubt),
    lines.slice(0, review.linesShown).map((line) => {
      const sheet = review.sheets.length > 1 && review.sheets.find((x) => x.number === line.sheet);
      const place = t.placeInList(sheet ? `${sheet.name} ` : "", line.line, textOf(line));
      return h("div", { key: line.key }, h("p.hint", place), personFields(review, line));
    }),
    moreLines(review, lines.length),
    answers,
  );
}

/** @param {RosterReview} review */
export function questionBoxes(review) {
  if (!review.refusal) return review.questions.map((asked) => questionBox(review, asked));
  return h(
    "div.question.callout.stack.tight",
    h("p", { role: "status" }, review.refusal),
    h("p", h("b", t.giveRoles)),
    review.columns.slice(0, review.linesShown).map((column) => columnFields(review, column)),
    moreLines(review, review.columns.length),
  );
}
