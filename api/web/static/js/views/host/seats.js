// The list of seats, for the host and helpers: their order, newcomers and those who left.
import { h } from "../../dom.js";
import { busy, lastProblem, reword, tell } from "../../table/attempt.js";
import { pastTurns } from "../../table/history.js";
import { readNames } from "../../table/names.js";
import { freeRef, leaverNamed } from "../../table/namesakes.js";
import { t } from "../../words/language.js";
import { bound, button, field, fold, form, movers, submit } from "../controls.js";
import { names as fewNames, roundLine } from "../game/progress.js";
import { playerLabel, presenceMark, spokenLabel } from "../players.js";
import { detailFields, details, openSeat } from "../seat.js";
import { openSheet } from "../sheet.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */

/** The bowl goes on from the thrower's new place. @param {Table} table @param {string[]} order */
function reorderWarnings(table, order) {
  const { turn, closing } = table.room;
  if (!turn || closing?.owed) return [];
  const toCome = (/** @type {string[]} */ ids) =>
    ids.slice(ids.indexOf(turn.player) + 1).filter((id) => table.player(id)?.status === "active");
  const [before, after] = [toCome(table.seated.map(({ id }) => id)), toCome(order)];
  const done = pastTurns(table.entries).flatMap(({ entry: { event }, undone }) =>
    !undone && "round" in event && "player" in event && event.round === turn.round
      ? event.player
      : [],
  );
  const passed = before.filter((id) => !after.includes(id) && !done.includes(id));
  const twice = after.filter((id) => !before.includes(id) && done.includes(id));
  return [
    passed.length > 0 && t.missesThisRound(fewNames(table, passed)),
    twice.length > 0 && !roundLine(table).last && t.throwsTwice(fewNames(table, twice)),
  ].filter(Boolean);
}

/** @param {Visit} visit @param {Table} table @param {string[]} players */
function reorder(visit, table, players) {
  const send = () => visit.send("PUT", "/order", { players });
  if (reorderWarnings(table, players).length === 0) return send();
  const back = () => openSeats(visit);
  openSheet(t.moveSeat, (table) => [
    reorderWarnings(table, players).map((warning) => h("p", warning)),
    button(t.moveSeat, async () => (await send()) && back(), {
      class: "main",
      "data-means": table.room.turn?.id,
    }),
    button(t.cancel, back),
  ]);
}

/** @param {Visit} visit @param {Table} table */
function seatedRows(visit, table) {
  const order = table.seated.map(({ id }) => id);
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
      visit.manages && movers(order, index, name, (players) => reorder(visit, table, players)),
    );
  });
  return rows.length > 0 && [h("p.hint", t.seatsHint), h("ol.stack.tight", rows)];
}

/** @param {Visit} visit @param {string} id */
async function bringBack(visit, id) {
  const reply = await visit.send("POST", `/players/${id}/return`);
  reword("name_taken", () => t.nameTakenSince);
  return reply;
}

/** @param {Visit} visit @param {Table} table */
function leaverRows(visit, table) {
  const rows = table.room.players
    .filter(({ status }) => status === "left")
    .map((player) =>
      h(
        "li.row",
        { key: player.id },
        h("p", playerLabel(table, player)),
        button(t.bringBack, () => bringBack(visit, player.id), {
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
  /** Who has the name that was refused, or had it until they left. It counts until the names are edited.
   * @type {{ player: string | null, names: string, inView: boolean } | null} */
  let clash = null;
  /** @param {string} [despite] A leaver who is not the one being added. */
  async function add(despite) {
    if (busy) return;
    const names = readNames(draft.names);
    if (names.length === 0) return tell(() => t.noName);
    /** @type {V1.Player | undefined} */
    let leaver;
    // What is refused stays in the field, with the names after it.
    while (names.length > 0) {
      leaver = visit.room ? leaverNamed(visit.room, names[0]) : undefined;
      if (leaver?.id === despite) leaver = undefined;
      const fields = { name: names[0], claim: false, ...details(draft) };
      if (leaver || !(await visit.send("POST", "/players", fields))) break;
      names.shift();
      Object.assign(draft, { names: names.join("\n"), ref: "" });
    }
    draft.names = names.join("\n");
    if (names.length === 0) draft.group = "";
    clash = leaver ? { player: leaver.id, names: draft.names, inView: false } : null;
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
    async function bringBackInstead() {
      if (!first || !(await bringBack(visit, first.id))) return;
      draft.names = draft.names.split("\n").slice(1).join("\n");
    }
    const choices =
      first.status === "left"
        ? [
            h("p", { role: "alert" }, t.leftEarlier(first.name)),
            button(t.comeBackAs(first.name), bringBackInstead, { class: "main" }),
            button(t.addSomeoneElse(first.name), () => add(first.id)),
          ]
        : [
            h("p", { role: "alert" }, t.nameInUse),
            button(t.addNamesake(first.name), () => addNamesake(table, first), { class: "main" }),
          ];
    return h("div.callout.stack.tight", { drawn }, choices);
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
