// The throws that a scorer has entered and the table doesn't have yet.
import { h } from "../../dom.js";
import { tell } from "../../table/attempt.js";
import { DICE_IN_A_THROW } from "../../table/typed-dice.js";
import { phraseFor, t } from "../../words/language.js";
import { diceRow } from "../bowl.js";
import { button } from "../controls.js";
import { confirmFirst } from "../sheet.js";

/** @import { Line } from "../../table/score-sheet.js" */
/** @import { Scorekeeping } from "../../table/scorekeeping.js" */
/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */

/** The room as it now is explains these better than the refusal, which was worded earlier. */
const OUT_OF_TURN = ["stale_turn", "not_your_turn", "wrong_status", "no_players"];

/** @param {Line} line */
const inWords = ({ kind, dice }) =>
  kind === "void" ? t.outOfBowl : kind === "skip" ? t.skipped : dice.join(" ");

/** @param {Table} table @param {Line} line */
const described = (table, line) => t.enteredFor(table.playerName(line.player), inWords(line));

/** Asks first, and only for as long as `applies`.
 * @param {string} action @param {string} consequence @param {() => void} act
 * @param {() => boolean} applies */
export function askScorer(action, consequence, act, applies) {
  const command = async () => {
    // The sheet closes only at the next draw.
    if (applies()) act();
    return true;
  };
  confirmFirst(action, consequence, command, applies);
}

/** @param {Visit} visit @param {Table} table */
function whyHeld({ scorekeeping, room }, table) {
  const { problem } = scorekeeping.sender;
  if (problem && !OUT_OF_TURN.includes(problem.code)) {
    return phraseFor(t.plainRefusals, problem.code) || problem.detail;
  }
  if (room?.turn) return t.tableIsAt(table.playerName(room.turn.player));
  return room?.status === "playing" ? t.everyoneAway : t.gameNotInPlay;
}

/** @param {Visit} visit @param {Table} table @param {Line} line */
function remedies(visit, table, line) {
  const { scorekeeping } = visit;
  const { lines } = scorekeeping.sheet;
  const turn = visit.room?.turn;
  const still = () => JSON.stringify(scorekeeping.held) === JSON.stringify(line);

  /** @param {string} label @param {string} hint @param {Line[]} which */
  const discard = (label, hint, which) =>
    button(label, () => askScorer(label, hint, () => scorekeeping.discard(which), still));

  function recordButton() {
    if (!turn || (line.kind === "typing" && line.dice.length < DICE_IN_A_THROW)) return null;
    const name = table.playerName(turn.player);
    const label = t.recordNowFor(name);
    const record = () => scorekeeping.recordFor(line, turn);
    const hint = t.reassignHint(described(table, line), name);
    const ask = () =>
      askScorer(label, hint, record, () => still() && visit.room?.turn?.id === turn.id);
    const theirs = turn.player === line.player;
    const props = { class: theirs && "main", "data-means": `${line.key} ${turn.id}` };
    return button(label, theirs ? record : ask, props);
  }

  return h(
    "div.buttons",
    recordButton(),
    discard(t.discard, t.discardHint(described(table, line)), [line]),
    lines.length > 1 && discard(t.discardAll, t.discardAllHint(lines.length), lines),
  );
}

/** The first line may have arrived, so only a later one can be taken back.
 * @param {Scorekeeping} scorekeeping */
const lastUnsent = ({ sheet }) => sheet.entered.slice(1).pop();

/** @param {Scorekeeping} scorekeeping @param {Table} table */
export function confirmTakeBack(scorekeeping, table) {
  const line = lastUnsent(scorekeeping);
  if (!line) return tell(() => t.mayHaveArrived);
  if (scorekeeping.sheet.typing) return tell(() => t.clearDiceFirst);
  const hint = t.discardHint(described(table, line));
  const applies = () => lastUnsent(scorekeeping)?.key === line.key;
  askScorer(t.takeBackLast, hint, () => scorekeeping.discard([line]), applies);
}

/** @param {Visit} visit @param {Table} table */
export function waitingThrows(visit, table) {
  const { scorekeeping } = visit;
  const { held, sheet, sender } = scorekeeping;
  if (!held && !sender.slow) return null;
  const rows = (held ? sheet.lines : sheet.entered).map((line) =>
    h(
      "li",
      { key: line.key, class: line === held && "held" },
      h("b", table.playerName(line.player)),
      line.dice.length > 0 ? diceRow(line.dice) : h("span", inWords(line)),
      line === held && [h("p", whyHeld(visit, table)), remedies(visit, table, line)],
    ),
  );
  const title = held ? t.notRecordedYet : t.waitingToSend;
  const takeBack = () => confirmTakeBack(scorekeeping, table);
  return h(
    "section.card.stack.waiting-throws",
    { "aria-label": title },
    h("h2", title),
    !held && h("p.hint", t.keptHere),
    lastUnsent(scorekeeping) && button(t.takeBackLast, takeBack, { class: "small" }),
    h("ol", held ? {} : { class: "scrolling", tabindex: 0 }, rows),
  );
}

/** It floats at the top, as the list may be out of sight under the keypad. @param {Visit} visit */
export function waitingBanner({ scorekeeping, table, offline }) {
  const { held, sheet, sender, thrower } = scorekeeping;
  if (held) {
    // Outside play the list is at the top itself.
    if (table?.room.status !== "playing") return null;
    const show = () => document.querySelector(".waiting-throws")?.scrollIntoView();
    return button(t.heldThrows(sheet.lines.length), show, { class: "main small" });
  }
  const count = sheet.entered.length;
  if (count === 0 || !(sender.slow || offline)) return null;
  const next = table && thrower ? t.nextUp(table.playerName(thrower)) : "";
  return h("p", offline && t.noConnection, t.throwsWaiting(count), next);
}
