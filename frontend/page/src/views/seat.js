// What a seat's holder or the host can do with it.
import { h } from "../dom.js";
import { reword } from "../table/attempt.js";
import { isFinal } from "../table/table-names.js";
import { t } from "../words/language.js";
import { bound, button, field, fold, form, submit } from "./controls.js";
import { giveSeat, showOwnLink } from "./host/seat-link.js";
import { openSeatPicker } from "./seat-picker.js";
import { closeAfter, closeSheet, confirmFirst, openSheet } from "./sheet.js";

/** @import { Table } from "../table/table.js" */
/** @import { Visit } from "../table/visit.js" */

/** Whether the game is waiting only for them. @param {Table} table @param {string} player */
function hasLastTurn({ room, active, lastRound, yetToThrow }, player) {
  if (room.turn) return room.turn.player === player && room.turn.last;
  const endsWithThrows = room.status === "playing" && !room.round_ends_at && active.length > 1;
  return endsWithThrows && room.round === lastRound && yetToThrow.join() === player;
}

/** What giving up a turn costs, and whether the game ends with it.
 * @param {string} player @param {string} cost */
const givingUp = (player, cost) => (/** @type {Table} */ table) => [
  h("p", cost),
  hasLastTurn(table, player) && h("p.callout", t.endingChanges.ends),
];

/** @param {Visit} visit @param {NonNullable<V1.Room["turn"]>} turn @param {string} name */
export function confirmSkip(visit, { id, player }, name) {
  const fields = { player, turn: id };
  const skip = async () =>
    visit.scorekeeping.skip(fields) || visit.send((room) => room.skip(fields));
  confirmFirst(
    t.skip,
    givingUp(player, t.skipHint(name)),
    skip,
    ({ room }) => room.turn?.id === id,
  );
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
  const { me } = visit;
  const { role } = visit.access;
  const stalled = role && table.active.length === 0;
  const buttons = table.seated
    .filter(({ id, status }) => status === "away" && (stalled || id === me?.id))
    .map(({ id }) =>
      button(
        id === me?.id ? t.imBack : t.isBack(table.playerName(id)),
        () => visit.send((room) => room.changePlayer(id, { status: "active" })),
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
  const opened = { ...draft };
  const send = (/** @type {V1.Schemas["PlayerBody"]} */ fields) =>
    visit.send((room) => room.changePlayer(id, fields));
  const change = async (/** @type {V1.Schemas["PlayerBody"]} */ fields) =>
    (await send(fields)) && done();
  const stepAway = () => change({ status: "away" });
  const confirmAway = () =>
    confirmFirst(t.stepAway, givingUp(id, t.skipHint(name)), () => send({ status: "away" }));
  const confirmLeave = () =>
    confirmFirst(t.leave, givingUp(id, t.leaveHint(name)), () =>
      visit.send((room) => room.leave(id)),
    );
  const release = () => visit.send((room) => room.releaseSeat(id));
  const chooseAgain = async () => (await release()) && openSeatPicker(visit);
  // Either button saves all that was edited, and nothing else, which another device may have changed.
  async function save() {
    const { name, group, ref } = draft;
    const fields = {
      ...(name !== opened.name && { name }),
      ...(group !== opened.group && { group: group.trim() || null }),
      ...(ref !== opened.ref && { ref: ref.trim() || null }),
    };
    await change(fields);
    if (visit.access.role) reword("name_taken", () => t.namesakesNeedRefs);
  }
  openSheet(name, (table) => {
    const player = table.player(id);
    const { turn } = table.room;
    if (!player || player.status === "left") return h("p", t.playerGone);
    const away = player.status === "away";
    const mine = visit.me?.id === id;
    const mayChoose = visit.access.manages || !(table.room.locked || isFinal(table.room));
    return [
      mine && mayChoose && button(t.notMe(name), chooseAgain),
      form(
        save,
        h(
          "div.inline",
          field(t.name, h("input", { required: true, ...bound(draft, "name") })),
          submit(t.rename, ""),
        ),
        visit.access.role && fold(t.groupAndRef, detailFields(draft), submit(t.save)),
      ),
      turn?.player === id && button(t.skip, () => confirmSkip(visit, turn, name)),
      away
        ? button(t.comeBack, () => change({ status: "active" }))
        : button(t.stepAway, hasLastTurn(table, id) ? confirmAway : stepAway),
      visit.access.manages &&
        !mine &&
        button(t.giveSeat, () => giveSeat(visit, table, player, done)),
      mine && button(t.seatInAnotherBrowser, () => showOwnLink(visit, id)),
      (visit.access.manages || mine) && [
        player.claimed && button(t.freeSeat, () => closeAfter(release())),
        button(t.leave, confirmLeave),
      ],
    ];
  });
}
