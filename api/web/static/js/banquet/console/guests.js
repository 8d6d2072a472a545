// Finding a guest, and moving them to another table.
import { readRoom } from "../../client/requests.js";
import { h } from "../../dom.js";
import { attempt, reword, tell } from "../../table/attempt.js";
import { button, card, choiceField, form, submit } from "../../views/controls.js";
import { closeSheet, openSheet } from "../../views/sheet.js";
import { personLabel } from "../guest-search.js";
import { w } from "../words.js";

/** @import { BanquetVisit } from "../visit.js" */
/** @typedef {{ table: string, code: string, player: string, name: string }} Seat */

/** What a guest's leaving does to the game at their table.
 * @param {V1.Room} room @param {string} player @param {string} name */
function effectsOfLeaving({ turn, players }, player, name) {
  const guest = players.find(({ id }) => id === player);
  return [
    turn?.player === player && (turn.last ? w.movesOnLastTurn : w.movesOnTurn)(name),
    guest?.claimed && w.movesWithPhone(name),
  ].flatMap((words) => words || []);
}

/** @param {BanquetVisit} visit @param {Seat} seat */
async function openMove(visit, { table, code, player, name }) {
  const draft = { to: "" };
  const readEffects = () =>
    attempt(async () => effectsOfLeaving(await readRoom(code), player, name));
  let effects = await readEffects();
  if (!effects) return;
  async function move() {
    const { to } = draft;
    // The bowl may have reached the guest while the sheet was open.
    const [shown, latest] = [effects, await readEffects()];
    if (!latest) return;
    effects = latest;
    if (latest.some((effect) => !shown?.includes(effect))) return tell(() => w.notMovedYet);
    if (!(await visit.send("POST", "/moves", { table, player, to }))) {
      return reword("name_taken", () => w.namesakeThere(name, visit.tableName(to)));
    }
    closeSheet();
    await visit.search.run();
    tell(() => w.moved(name, visit.tableName(to)));
  }
  openSheet(w.moveNamed(name), () => {
    const others = (visit.banquet?.tables ?? []).filter(
      ({ id }) => id !== table && !visit.isUnreadable(id),
    );
    /** @type {[string, string][]} */
    const options = others.map(({ id, players }) => [
      id,
      w.tableOption(visit.tableName(id), players),
    ]);
    return form(
      move,
      choiceField(w.moveTo, draft, "to", options),
      others.find(({ id }) => id === draft.to)?.status === "finished" &&
        h("p.callout", w.movesToFinished(name)),
      effects?.map((effect) => h("p.callout", effect)),
      h("p.hint", w.moveHint),
      submit(w.move),
    );
  });
}

/** @param {BanquetVisit} visit @param {Seat} seat */
export const moveButton = (visit, seat) =>
  (visit.banquet?.tables.length ?? 0) > 1 &&
  button(w.move, () => openMove(visit, seat), {
    class: "small",
    "aria-label": w.moveNamed(seat.name),
  });

/** @param {BanquetVisit} visit */
export function guestsCard(visit) {
  /** @param {V1.Guest} guest */
  const row = (guest) =>
    h(
      "div.row",
      h("p", personLabel(guest), " ", h("span.distinction", visit.tableName(guest.table))),
      guest.code && moveButton(visit, { ...guest, code: guest.code }),
    );
  return card(w.findGuest, visit.search.view(row));
}
