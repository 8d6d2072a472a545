// The first step of set-up: a spreadsheet that is dropped or chosen, or a list that is pasted.
import { h } from "../../dom.js";
import { withOpeningKey } from "../../opening-key.js";
import { rosterGrid } from "../../roster/grid.js";
import { attempt } from "../../table/attempt.js";
import { bound, button, card, field, fold, form, submit } from "../../views/controls.js";
import { confirmFirst } from "../../views/sheet.js";
import { t } from "../../words/language.js";
import { fileButton } from "../../file-picker.js";
import { rosterFile } from "../../roster/file.js";

/** @import { Seating } from "./seating.js" */

const typed = { emptyTables: "" };

/** Asks first if that would undo changes to the seating.
 * @param {Seating} seating @returns {(list: Blob | string, fileName: string) => unknown} */
export const readInto = (seating) => (list, fileName) => {
  const read = () =>
    attempt(() => withOpeningKey(() => seating.read(list, fileName)).then(() => true));
  if (seating.adjusted && seating.guests > 0) confirmFirst(t.useNewList, t.dealAgainHint, read);
  else read();
};

/** Asks first if that would undo changes. @param {Seating} seating @param {string} action */
export function dealAgain(seating, action) {
  const deal = async () => {
    seating.deal();
    return true;
  };
  if (seating.adjusted) confirmFirst(action, t.dealAgainHint, deal);
  else deal();
}

/** @param {Seating} seating */
function filePicker(seating) {
  const hasList = seating.review.version > 0;
  const label = hasList ? t.chooseAnotherFile : t.chooseFile;
  return h(
    "div.drop-zone.stack.tight",
    fileButton(label, rosterFile(readInto(seating)), { class: !hasList && "main" }),
    h("p.hint", seating.fileName || t.fileHint),
  );
}

/** A change to the list deals the tables again, which would undo any made by hand.
 * @param {Seating} seating */
function listReview(seating) {
  const { adjusted, review } = seating;
  if (!adjusted || review.version === 0) return rosterGrid(review);
  return button(t.changeList, () => dealAgain(seating, t.changeList));
}

/** @param {Seating} seating */
export function rosterCard(seating) {
  const readList = () => readInto(seating)(seating.pasted, "");
  const addTables = () => {
    for (let count = 0; count < Number(typed.emptyTables); count++) seating.addTable();
    typed.emptyTables = "";
  };
  const count = { type: "number", inputmode: "numeric", min: 1, max: 200, required: true };
  return card(
    t.rosterStep,
    filePicker(seating),
    fold(
      t.pasteInstead,
      form(
        readList,
        field(
          t.pastedList,
          h("textarea", { rows: 5, required: true, ...bound(seating, "pasted") }),
        ),
        submit(t.readList, ""),
      ),
    ),
    listReview(seating),
    seating.review.questions.length === 0 &&
      !seating.review.refusal &&
      fold(
        t.noList,
        h("p.hint", t.noListHint),
        form(
          addTables,
          h(
            "div.inline",
            field(t.howManyTables, h("input", { ...count, ...bound(typed, "emptyTables") })),
            submit(t.addEmptyTables, ""),
          ),
        ),
      ),
  );
}
