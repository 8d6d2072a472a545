// Finding a guest, and moving them to another table.
import { h } from "../../dom.js";
import { bobing } from "../../service.js";
import { attempt, reword, tell } from "../../table/attempt.js";
import { button, card, choiceField, form, submit } from "../../views/controls.js";
import { closeSheet, openSheet } from "../../views/sheet.js";
import { personLabel } from "../guest-search.js";
import { t } from "../../words/language.js";

/** @import { BanquetVisit } from "../visit.js" */
/** @typedef {{ table: string, code: string, player: string, name: string }} Seat */

/** What a guest's leaving does to the game at their table.
 * @param {V1.Room} room @param {string} player @param {string} name */
function effectsOfLeaving({ turn, players }, player, name) {
  const guest = players.find(({ id }) => id === player);
  return [
    turn?.player === player && (turn.last ? t.movesOnLastTurn : t.movesOnTurn)(name),
    guest?.claimed && t.movesWithPhone(name),
  ].flatMap((words) => words || []);
}

/** @param {BanquetVisit} visit @param {Seat} seat */
async function openMove(visit, { table, code, player, name }) {
  const draft = { to: "" };
  const readEffects = () =>
    attempt(async () => effectsOfLeaving(await bobing.readRoom(code), player, name));
  let effects = await readEffects();
  if (!effects) return;
  async function move() {
    const { to } = draft;
    // The bowl may have reached the guest while the sheet was open.
    const [shown, latest] = [effects, await readEffects()];
    if (!latest) return;
    effects = latest;
    if (latest.some((effect) => !shown?.includes(effect))) return tell(() => t.notMovedYet);
    if (!(await visit.send((log) => log.moveGuest({ table, player, to })))) {
      return reword("name_taken", () => t.namesakeThere(name, visit.tableName(to)));
    }
    closeSheet();
    await visit.search.run();
    tell(() => t.moved(name, visit.tableName(to)));
  }
  openSheet(t.moveNamed(name), () => {
    const others = (visit.banquet?.tables ?? []).filter(
      ({ id }) => id !== table && !visit.isUnreadable(id),
    );
    /** @type {[string, string][]} */
    const options = others.map(({ id, players }) => [
      id,
      t.tableOption(visit.tableName(id), players),
    ]);
    return form(
      move,
      choiceField(t.moveTo, draft, "to", options),
      others.find(({ id }) => id === draft.to)?.status === "finished" &&
        h("p.callout", t.movesToFinished(name)),
      effects?.map((effect) => h("p.callout", effect)),
      h("p.hint", t.moveHint),
      submit(t.move),
    );
  });
}

/** @param {BanquetVisit} visit @param {Seat} seat */
export const moveButton = (visit, seat) =>
  (visit.banquet?.tables.length ?? 0) > 1 &&
  button(t.move, () => openMove(visit, seat), {
    class: "small",
    "aria-label": t.moveNamed(seat.name),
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
  return card(t.findGuest, visit.search.view(row));
}
