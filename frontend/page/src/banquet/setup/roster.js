// The first step of set-up: a spreadsheet that is dropped or chosen, or a list that is pasted.
import { h } from "../../dom.js";
import { attempt, tell } from "../../table/attempt.js";
import { bound, button, card, field, fold, form, submit } from "../../views/controls.js";
import { t } from "../../words/language.js";

/** @import { Seating } from "./seating.js" */

/** The service's limit. A larger upload would only be refused after a long wait. */
const MAX_BYTES = 2 * 1024 * 1024;
const typed = { emptyTables: "" };

/** @param {Seating} seating @param {File | undefined} file */
export function readFile(seating, file) {
  if (!file) return;
  if (file.size > MAX_BYTES) return tell(() => t.fileTooLarge);
  // A copy, as a browser can't read a file again once it has been saved over.
  attempt(async () => {
    const bytes = await new Response(file).arrayBuffer().catch(() => null);
    if (bytes) await seating.read(new Blob([bytes]), file.name);
    else tell(() => t.fileUnreadable);
  });
}

/**
 * The whole window takes a file, as the browser would leave the page to open one that missed.
 * @param {((file: File) => void) | null} take null stops taking them.
 */
export function takeDroppedFiles(take) {
  window.ondragover =
    take &&
    ((event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
  window.ondrop =
    take &&
    ((event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      take(file);
    });
}

/** @param {Seating} seating */
function filePicker(seating) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    readFile(seating, target.files?.[0]);
    // Or choosing the same file again, once it is mended, would do nothing.
    target.value = "";
  };
  const choose = () => document.getElementById("roster-file")?.click();
  const hasList = Boolean(seating.source || seating.fileName);
  return h(
    "div.drop-zone.stack.tight",
    h("input", { id: "roster-file", type: "file", hidden: true, onchange }),
    button(hasList ? t.chooseAnotherFile : t.chooseFile, choose, { class: !hasList && "main" }),
    h("p.hint", seating.fileName || t.fileHint),
  );
}

/** @param {Seating} seating */
export function rosterCard(seating) {
  const readList = () => attempt(() => seating.read(new Blob([seating.pasted]), ""));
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
