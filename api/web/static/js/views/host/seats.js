// The list of seats, for the host and helpers: their order, newcomers and those who left.
import { h } from "../../dom.js";
import { busy, lastProblem, reword, tell } from "../../table/attempt.js";
import { readNames } from "../../table/names.js";
import { freeRef } from "../../table/namesakes.js";
import { t } from "../../words/language.js";
import { bound, button, field, fold, form, movers, submit } from "../controls.js";
import { playerLabel, presenceMark, spokenLabel } from "../players.js";
import { detailFields, details, openSeat } from "../seat.js";
import { openSheet } from "../sheet.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */

/** @param {Visit} visit @param {Table} table */
function seatedRows(visit, table) {
  const order = table.seated.map(({ id }) => id);
  const reorder = (/** @type {string[]} */ players) => visit.send("PUT", "/order", { players });
  const rows = table.seated.map((player, index) => {
    const name = table.playerName(player.id);
    return h(
      "li.row",
      { key: player.id },
      button(
        h("span", presenceMark(table, player), playerLabel(table, player, visit.me)),
        () => openSeat(visit, table, player, () => openSeats(visit)),
        { class: "seat", "aria-label": t.changeSeat(spokenLabel(table, player, visit.me)) },
      ),
      visit.manages && movers(order, index, name, reorder),
    );
  });
  return rows.length > 0 && [h("p.hint", t.seatsHint), h("ol.stack.tight", rows)];
}

/** @param {Visit} visit @param {Table} table */
function leaverRows(visit, table) {
  async function bringBack(/** @type {string} */ id) {
    await visit.send("POST", `/players/${id}/return`);
    reword("name_taken", () => t.nameTakenSince);
  }
  const rows = table.room.players
    .filter(({ status }) => status === "left")
    .map((player) =>
      h(
        "li.row",
        { key: player.id },
        h("p", playerLabel(table, player)),
        button(t.bringBack, () => bringBack(player.id), {
          class: "small",
          "aria-label": t.bringBackNamed(table.playerName(player.id)),
        }),
      ),
    );
  return rows.length > 0 && h("ul.stack.tight", rows);
}

/** @param {Visit} visit */
export function openSeats(visit) {
  const draft = { names: "", group: "", ref: "" };
  /** Who has the name that was refused. It counts until the names are edited.
   * @type {{ player: string | null, names: string, inView: boolean } | null} */
  let clash = null;
  async function add() {
    if (busy) return;
    const names = readNames(draft.names);
    if (names.length === 0) return tell(() => t.noName);
    // What is refused stays in the field, with the names after it.
    while (
      names.length &&
      (await visit.send("POST", "/players", { name: names[0], claim: false, ...details(draft) }))
    ) {
      names.shift();
      Object.assign(draft, { names: names.join("\n"), ref: "" });
    }
    if (names.length === 0) draft.group = "";
    clash = null;
    if (lastProblem?.code === "name_taken") {
      clash = { player: lastProblem.player, names: draft.names, inView: false };
      // The usual notice speaks to a guest, and would cover the offer.
      tell(null);
    }
  }
  /** Numbers whichever of the two has no ref. @param {Table} table @param {V1.Player} first */
  async function addNamesake({ room }, first) {
    const taken = [...room.players.map(({ ref }) => ref), draft.ref.trim()];
    const ref = first.ref ?? freeRef(taken);
    if (!(await visit.send("PATCH", `/players/${first.id}`, { ref }))) return;
    draft.ref = draft.ref.trim() || freeRef([...taken, ref]);
    await add();
  }
  /** @param {Table} table */
  function namesakeOffer(table) {
    const offer = clash;
    const first = offer?.names === draft.names && table.player(offer.player);
    if (!offer || !first) return null;
    const drawn = (/** @type {Element} */ element) => {
      if (!offer.inView) element.scrollIntoView({ block: "nearest" });
      offer.inView = true;
    };
    return h(
      "div.callout.stack.tight",
      { drawn },
      h("p", { role: "alert" }, t.nameInUse),
      button(t.addNamesake(first.name), () => addNamesake(table, first), { class: "main" }),
    );
  }
  openSheet(t.seats, (table) => {
    const names = h("textarea", { rows: 1, required: true, ...bound(draft, "names") });
    return [
      seatedRows(visit, table),
      leaverRows(visit, table),
      form(
        add,
        h("div.inline", field(t.addPlayers, names), submit(t.add, "")),
        namesakeOffer(table),
        fold(t.groupAndRef, detailFields(draft)),
      ),
    ];
  });
}
