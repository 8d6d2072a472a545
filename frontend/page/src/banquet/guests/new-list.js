// A changed guest list: what it would change, and then the change.
import { h } from "../../dom.js";
import { withOpeningKey } from "../../opening-key.js";
import { rosterGrid } from "../../roster/grid.js";
import { isSettled } from "../../roster/questions.js";
import { RosterReview } from "../../roster/review.js";
import { mention, tell } from "../../table/attempt.js";
import { tableName } from "../../table/table-names.js";
import { bound, button, field, fold, form, submit } from "../../views/controls.js";
import { personLabel } from "../../views/players.js";
import { closeSheet, openSheet } from "../../views/sheet.js";
import { t } from "../../words/language.js";
import { fileButton } from "../../file-picker.js";
import { rosterFile } from "../../roster/file.js";

/** @import { BanquetVisit } from "../visit.js" */

const KINDS = /** @type {const} */ (["removed", "added", "moved", "changed"]);
const pasted = { text: "" };

/** Such as "5 gone, 8 new". @param {V1.GuestChange[]} changes */
const tally = (changes) =>
  KINDS.flatMap((kind) => {
    const { length } = changes.filter((change) => change.kind === kind);
    return length > 0 ? t.guestChanges[kind](length) : [];
  }).join(t.betweenChanges);

/** @param {BanquetVisit} visit @param {V1.GuestChange[]} changes */
export function changeList(visit, changes) {
  /** @param {V1.GuestChange} change */
  function row(change) {
    const { kind, from_table: from, table, title, old_name: oldName } = change;
    const tables = [
      from && visit.tableName(from),
      table && table !== from && tableName({ id: table, title }),
    ];
    return h(
      "li",
      h(
        "p",
        { class: kind === "removed" && "removed" },
        oldName && `${oldName} → `,
        personLabel(change),
        " ",
        h("small.distinction", tables.filter(Boolean).join(" → ")),
      ),
    );
  }
  return KINDS.map((kind) => {
    const same = changes.filter((change) => change.kind === kind);
    return same.length > 0 && [h("h3", t.guestChanges[kind](same.length)), h("ul", same.map(row))];
  });
}

/** @param {BanquetVisit} visit @param {Blob | string} list */
export async function offerNewList(visit, list) {
  const review = new RosterReview();
  if (!(await visit.send(() => withOpeningKey(() => review.read(list)).then(() => true)))) return;
  if (review.refusal || review.questions.length > 0) checkList(visit, review);
  else await offerChanges(visit, review);
}

/** @param {BanquetVisit} visit @param {RosterReview} review */
function checkList(visit, review) {
  const goOn = () => isSettled(review) && offerChanges(visit, review);
  openSheet(t.checkList, () => [rosterGrid(review), button(t.seeChanges, goOn, { class: "main" })]);
}

/** @param {BanquetVisit} visit @param {RosterReview} review */
async function offerChanges(visit, review) {
  const { tables } = review;
  const preview = async () =>
    (await visit.send((log) => log.replaceGuests({ tables, dry_run: true })))?.changes;
  const first = await preview();
  if (!first) return;
  if (first.length === 0) return tell(() => t.listUnchanged);
  let changes = first;
  async function confirm() {
    // A cohost may have added someone since, whom this would remove unseen.
    const [shown, latest] = [changes, await preview()];
    if (!latest) return;
    changes = latest;
    if (JSON.stringify(latest) !== JSON.stringify(shown))
      return tell(() => t.guestsChangedMeanwhile);
    if (!(await visit.send((log) => log.replaceGuests({ tables })))) return;
    pasted.text = "";
    closeSheet();
    visit.guests.refresh();
    mention(() => t.listReplaced);
  }
  openSheet(t.newList, () => [
    h("p.headcount-line", { role: "status" }, tally(changes)),
    h("p.hint", t.newListEffect),
    button(t.useNewList, confirm, { class: "main" }),
    button(t.checkList, () => checkList(visit, review)),
    changeList(visit, changes),
  ]);
}

/** @param {BanquetVisit} visit */
export const newListControls = (visit) =>
  h(
    "div.drop-zone.stack.tight",
    fileButton(
      t.chooseNewList,
      rosterFile((list) => offerNewList(visit, list)),
    ),
    h("p.hint", t.newListHint),
    fold(
      t.pasteInstead,
      form(
        () => offerNewList(visit, pasted.text),
        field(t.pastedList, h("textarea", { rows: 5, required: true, ...bound(pasted, "text") })),
        submit(t.readList, ""),
      ),
    ),
  );
