// Taking a seat, and what its holder or the host can do with it.
import { keepKeys } from "../client/keyring.js";
import { h } from "../dom.js";
import { lastProblem } from "../table/attempt.js";
import { t } from "../words/language.js";
import { bound, button, field, form, submit } from "./controls.js";
import { closeAfter, closeSheet, confirmFirst, openSheet } from "./sheet.js";

/** @import { Table } from "../table/table.js" */
/** @import { Visit } from "../table/visit.js" */

const newcomer = { name: "" };

/** @param {Visit} visit @param {string} path @param {object} [fields] */
async function sitDown(visit, path, fields) {
  const reply = await visit.send("POST", path, fields);
  const claim = reply?.entries
    .map(({ event }) => event)
    .find((event) => event.type === "SeatClaimed");
  if (!reply?.token || !claim) return;
  const seat = { token: reply.token, since: reply.room.version, player: claim.player };
  keepKeys(reply.room, { seat, watching: false });
  newcomer.name = "";
  closeSheet();
  scrollTo(0, 0);
}

/** @param {Visit} visit @param {Table} table */
export function seatPicker(visit, table) {
  const watch = () => {
    keepKeys(table.room, { watching: true });
    closeSheet();
  };
  const decline = button(visit.isHost ? t.onlyHost : t.justWatch, watch);
  if (table.room.locked && !visit.isHost) return [h("p", t.lockedRoom), decline];
  const free = table.seated.filter(({ claimed }) => !claimed);
  const seats = free.map(({ id, name }) =>
    button(name, () => sitDown(visit, `/players/${id}/claim`), {
      key: id,
      // The seat of the name that they have just typed is probably theirs.
      class: lastProblem?.player === id && "main",
      "aria-label": t.iAm(name),
    }),
  );
  return [
    free.length > 0 && [h("p.hint", t.tapYourName), h("div.buttons", seats)],
    form(
      () => sitDown(visit, "/players", { name: newcomer.name, claim: true }),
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
  confirmFirst(t.skip, t.skipHint(name), () =>
    visit.send("POST", "/skips", { player, turn: id }, visit.tokenFor(player)),
  );
}

/** @param {Visit} visit @param {V1.Player} seat @param {() => void} [done] Where to go afterwards. */
export function openSeat(visit, { id, name }, done = closeSheet) {
  const draft = { name };
  /** @param {string} method @param {string} path @param {object} [fields] */
  const send = (method, path, fields) =>
    visit.send(method, `/players/${id}${path}`, fields, visit.tokenFor(id));
  const change = async (/** @type {object} */ fields) =>
    (await send("PATCH", "", fields)) && done();
  openSheet(name, (table) => {
    const player = table.player(id);
    const { turn } = table.room;
    if (!player || player.status === "left") return h("p", t.refusals.player_not_found);
    const away = player.status === "away";
    return [
      form(
        () => change({ name: draft.name }),
        h(
          "div.inline",
          field(t.name, h("input", { required: true, ...bound(draft, "name") })),
          submit(t.rename, ""),
        ),
      ),
      turn?.player === id && button(t.skip, () => confirmSkip(visit, turn, name)),
      button(away ? t.comeBack : t.stepAway, () => change({ status: away ? "active" : "away" })),
      player.claimed && button(t.freeSeat, () => closeAfter(send("DELETE", "/claim"))),
      button(t.leave, () => confirmFirst(t.leave, t.leaveHint(name), () => send("DELETE", ""))),
    ];
  });
}
