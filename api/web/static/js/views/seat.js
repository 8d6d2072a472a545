// Taking a seat, and what its holder or the host can do with it.
import { h } from "../dom.js";
import { lastProblem, reword } from "../table/attempt.js";
import { leaverNamed } from "../table/namesakes.js";
import { t } from "../words/language.js";
import { bound, button, field, fold, form, submit } from "./controls.js";
import { giveSeat } from "./host/seat-link.js";
import { closeAfter, closeSheet, confirmFirst, openSheet } from "./sheet.js";

/** @import { Table } from "../table/table.js" */
/** @import { Visit } from "../table/visit.js" */

const newcomer = { name: "" };

/** @param {Visit} visit @param {string} path @param {object} [fields] */
async function sitDown(visit, path, fields) {
  // A scorer's token gets no seat, so a scorer sits down as any guest does.
  const token = visit.manages ? visit.roleToken : "";
  if (!(await visit.send("POST", path, fields, token, { purpose: "seat" }))) return;
  newcomer.name = "";
  closeSheet();
  scrollTo(0, 0);
}

/** Only the host or a helper can bring a player back, as anyone can type a name.
 * @param {Visit} visit @param {V1.Player} leaver @param {() => unknown} joinAnew */
function offerReturn(visit, { id, name }, joinAnew) {
  const comeBack = async () =>
    (await visit.send("POST", `/players/${id}/return`)) && sitDown(visit, `/players/${id}/claim`);
  openSheet(t.comeBackAs(name), (table) => {
    const back = table.player(id)?.status !== "left";
    const act = back ? () => sitDown(visit, `/players/${id}/claim`) : comeBack;
    const able = back || Boolean(visit.role);
    return [
      h("p", { role: "status" }, t.leftEarlier(name), !able && [" ", t.askToComeBack(name)]),
      button(t.comeBackAs(name), act, { class: "main", off: !able }),
      !back && button(t.someoneElse, joinAnew),
    ];
  });
}

/** @param {Visit} visit @param {Table} table */
export function seatPicker(visit, table) {
  const watch = () => {
    visit.keep(table.room, { watching: true });
    closeSheet();
  };
  const decline = button(visit.manages ? t.onlyHost : t.justWatch, watch);
  if (table.room.locked && !visit.manages) return [h("p", t.lockedRoom), decline];
  const free = table.seated.filter(({ claimed }) => !claimed);
  // A name that is taken stays in its place, so that no other moves under a finger.
  const seats = table.seated.map(({ id, claimed }) =>
    button(table.playerName(id), () => sitDown(visit, `/players/${id}/claim`), {
      key: id,
      off: claimed,
      // The seat of the name that they have just typed is probably theirs.
      class: claimed ? "taken" : lastProblem?.player === id && "main",
      "aria-label": (claimed ? t.seatTaken : t.iAm)(table.playerName(id)),
    }),
  );
  function join() {
    const joinAnew = () => sitDown(visit, "/players", { name: newcomer.name, claim: true });
    const leaver = leaverNamed(table.room, newcomer.name);
    return leaver ? offerReturn(visit, leaver, joinAnew) : joinAnew();
  }
  return [
    free.length > 0 && [h("p.hint", t.tapYourName), h("div.buttons", seats)],
    form(
      join,
      h(
        "div.inline",
        field(
          free.length ? t.notListed : t.yourName,
          h("input", { required: true, ...bound(newcomer, "name") }),
        ),
        submit(t.sitDown),
      ),
    ),
    decline,
  ];
}

/** @param {Visit} visit @param {NonNullable<V1.Room["turn"]>} turn @param {string} name */
export function confirmSkip(visit, { id, player }, name) {
  const skip = () => visit.send("POST", "/skips", { player, turn: id }, visit.tokenFor(player));
  confirmFirst(t.skip, t.skipHint(name), skip, ({ room }) => room.turn?.id === id);
}

/** @param {{ group: string, ref: string }} draft */
export const detailFields = (draft) => [
  field(t.group, h("input", bound(draft, "group"))),
  field(t.ref, h("input", bound(draft, "ref"))),
  h("p.hint", t.refHint),
];

/**
 * The timer can mark a player away, who then needs the way back in plain sight. With everyone away,
 * so does whoever runs the game.
 * @param {Visit} visit @param {Table} table
 */
export function comeBackButtons(visit, table) {
  const { me, role } = visit;
  const stalled = role && !table.room.turn;
  const buttons = table.seated
    .filter(({ id, status }) => status === "away" && (stalled || id === me?.id))
    .map(({ id }) =>
      button(
        id === me?.id ? t.imBack : t.isBack(table.playerName(id)),
        () => visit.send("PATCH", `/players/${id}`, { status: "active" }, visit.tokenFor(id)),
        { key: id, class: id === me?.id && "main" },
      ),
    );
  return buttons.length > 0 && h("div.buttons", buttons);
}

/**
 * @param {Visit} visit
 * @param {Table} table
 * @param {V1.Player} seat
 * @param {() => void} [done] Where to go afterwards.
 */
export function openSeat(visit, table, seat, done = closeSheet) {
  const { id } = seat;
  const name = table.playerName(id);
  const draft = { name: seat.name, group: seat.group ?? "", ref: seat.ref ?? "" };
  /** @param {string} method @param {string} path @param {object} [fields] */
  const send = (method, path, fields) =>
    visit.send(method, `/players/${id}${path}`, fields, visit.tokenFor(id));
  const change = async (/** @type {object} */ fields) =>
    (await send("PATCH", "", fields)) && done();
  // Either button saves all that was typed. A seat's own token can't set the details.
  async function save() {
    if (!visit.role) return change({ name: draft.name });
    const { name, group, ref } = draft;
    const fields = { name, group: group.trim() || null, ref: ref.trim() || null };
    if (await visit.send("PATCH", `/players/${id}`, fields)) done();
    reword("name_taken", () => t.namesakesNeedRefs);
  }
  openSheet(name, (table) => {
    const player = table.player(id);
    const { turn } = table.room;
    if (!player || player.status === "left") return h("p", t.playerGone);
    const away = player.status === "away";
    const mine = visit.me?.id === id;
    return [
      form(
        save,
        h(
          "div.inline",
          field(t.name, h("input", { required: true, ...bound(draft, "name") })),
          submit(t.rename, ""),
        ),
        visit.role && fold(t.groupAndRef, detailFields(draft), submit(t.save)),
      ),
      turn?.player === id && button(t.skip, () => confirmSkip(visit, turn, name)),
      button(away ? t.comeBack : t.stepAway, () => change({ status: away ? "active" : "away" })),
      visit.manages && !mine && button(t.giveSeat, () => giveSeat(visit, table, player, done)),
      (visit.manages || mine) && [
        player.claimed && button(t.freeSeat, () => closeAfter(send("DELETE", "/claim"))),
        button(t.leave, () => confirmFirst(t.leave, t.leaveHint(name), () => send("DELETE", ""))),
      ],
    ];
  });
}
