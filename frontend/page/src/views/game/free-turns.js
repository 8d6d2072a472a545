// Throwing under free turns: one's own button or keypad, and the names to throw for.
import { h } from "../../dom.js";
import { inDoubt } from "../../service.js";
import { busy, rollUnlessDoubleTap, tell } from "../../table/attempt.js";
import { reportsTopHands } from "../../table/table.js";
import { t } from "../../words/language.js";
import { button, card, fitting, fold } from "../controls.js";
import { keypad } from "../keypad.js";
import { names } from "./progress.js";
import { throwRow } from "./throws.js";
import { pastTurns } from "../../table/history.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */

/** The words above the bowl. @param {Table} table @param {V1.Player} [me] */
export function freeHeadline(table, me) {
  if (table.active.length === 0) return t.everyoneAway;
  if (reportsTopHands(table.room)) return t.reportTopHands;
  if (me?.status === "active" && me.throws_left) return t.youHaveThrows(me.throws_left);
  const { round_ends_at: timed, rules } = table.room;
  if (!timed && rules.free_turns?.throws_each) return t.waitingFor(names(table, table.yetToThrow));
  return me?.throws_left === 0 ? t.throwsUsed : t.throwAnyTime;
}

/** @param {Visit} visit @param {Table} table @param {V1.Player[]} players @param {V1.Player} [chosen] */
function namePicker({ freeThrows }, table, players, chosen) {
  const choose = (/** @type {string} */ id) =>
    (freeThrows.chosen = id === freeThrows.chosen ? undefined : id);
  const buttons = players.map(({ id, throws_left: left }) =>
    button([table.playerName(id), left !== null && ` · ${t.throwsLeft(left)}`], () => choose(id), {
      key: id,
      class: "small",
      off: left === 0,
      "aria-pressed": String(id === chosen?.id),
      "data-means": id,
    }),
  );
  return h("div.buttons.names", { role: "group", "aria-label": t.whoThrows }, buttons);
}

/** @param {Visit} visit @param {Table} table @param {V1.Player} [player] */
function realDice(visit, table, player) {
  const { freeThrows } = visit;
  const { typed } = freeThrows;
  const { top_order: tops } = table.room.rules;
  const topsOnly = reportsTopHands(table.room);
  const { judgement } = typed;
  // It would win nothing, and is most likely a top hand with a die mistyped.
  const notTop = topsOnly && judgement && !tops.some((hand) => hand === judgement.hand);
  const askWho = () => tell(() => t.tapAName);
  const record = () => (player ? notTop || freeThrows.record(player) : askWho());
  const label = notTop
    ? t.notATopHand
    : player
      ? t.recordFor(table.playerName(player.id))
      : t.tapAName;
  return keypad(
    table,
    typed,
    (face) => typed.add(visit, face),
    button(label, record, {
      class: "main",
      "aria-disabled": notTop || !(player && typed.complete) || null,
      "data-means": "record",
    }),
    !topsOnly && button(t.outOfBowl, () => (player ? freeThrows.outOfBowl(player) : askWho())),
  );
}

/** @param {Visit} visit @param {Table} table @param {V1.Player} player */
function rollButton(visit, table, player) {
  const roll = () => rollUnlessDoubleTap(() => visit.freeThrows.roll(player));
  const spent = player.throws_left === 0;
  const mine = player.id === visit.me?.id;
  const label = spent ? t.noThrowsLeft : mine ? t.roll : t.rollFor(table.playerName(player.id));
  // Others' dice may tumble without a pause, and mustn't keep this player from throwing.
  const { event } = table.tumbling ?? {};
  const rolling = event?.type === "RollRecorded" && event.player === player.id;
  const off = spent || busy || inDoubt() || rolling;
  const look = `roll ${spent ? "" : "main"} ${fitting(label)}`;
  return button(label, roll, { class: look, off, "data-means": player.id });
}

/**
 * This browser's own player, if it may throw for them, and whether it may throw for anyone.
 * @param {Visit} visit @param {Table} table
 */
function throwers({ me, access: { role, notes } }, { room, active }) {
  const mine = active.find(({ id }) => id === me?.id && (role || room.who_rolls !== "scorers"));
  const forAnyone = role || (room.who_rolls === "anyone" && !notes.watching);
  return { mine, anyone: forAnyone && active.length > 0 };
}

/** @param {Visit} visit @param {Table} table @param {boolean} real Whether the keypad is out. */
export function freeControls(visit, table, real) {
  const { mine, anyone } = throwers(visit, table);
  if (!anyone) return mine && (real ? realDice : rollButton)(visit, table, mine);
  const chosen = table.active.find(({ id }) => id === visit.freeThrows.chosen);
  return (real ? keypadForAnyone : rollForAnyone)(visit, table, mine, chosen);
}

/** @param {Visit} visit @param {Table} table @param {V1.Player} [mine] @param {V1.Player} [chosen] */
function rollForAnyone(visit, table, mine, chosen) {
  const picker = namePicker(visit, table, table.active, chosen ?? mine);
  if (mine) return [rollButton(visit, table, chosen ?? mine), fold(t.throwForOthers, picker)];
  const prompt = button(t.tapAName, () => {}, { class: "roll long", off: true });
  return [picker, chosen ? rollButton(visit, table, chosen) : prompt];
}

/** @param {Visit} visit @param {Table} table @param {V1.Player} [mine] @param {V1.Player} [chosen] */
function keypadForAnyone(visit, table, mine, chosen) {
  // The other names make way for the keypad, until the chosen one is tapped again.
  if (chosen) return [namePicker(visit, table, [chosen], chosen), realDice(visit, table, chosen)];
  // A scorer who also plays mustn't get every throw for which they forgot to tap a name.
  const player = visit.access.role && table.active.length > 1 ? undefined : mine;
  const picker = namePicker(visit, table, table.active, player);
  return [player ? fold(t.throwForOthers, picker) : picker, realDice(visit, table, player)];
}

/** The bowl may have someone else's dice in it by now. @param {Visit} visit @param {Table} table */
export function ownLastThrow({ me }, table) {
  if (!table.room.rules.free_turns) return null;
  const own = pastTurns(table.entries).find(
    ({ entry: { event }, undone }) => !undone && "player" in event && event.player === me?.id,
  );
  return own && card(t.yourLastThrow, h("ol.throws", throwRow(table, own, {})));
}
