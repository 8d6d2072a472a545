// A room as a player sees it: its lobby, its game and its results.
import { alarmCard } from "../disputes/fair-dice.js";
import { h } from "../dom.js";
import { bobing } from "../service.js";
import { isFinal } from "../table/table-names.js";
import { phraseFor, t } from "../words/language.js";
import { ownTableCard, stopTime } from "./banquet-guest.js";
import { button, card, link } from "./controls.js";
import { finalIsOpenCard, finalistsOnlyCard } from "./final-entry.js";
import { openCorrection } from "./game/correction.js";
import { roomForecast } from "./game/forecast.js";
import { dismissalCard } from "./host/helpers.js";
import { hostShortcuts, playOnButton } from "./host/shortcuts.js";
import { openHostTools } from "./host/tools.js";
import { guestList } from "./players.js";
import { noteList, turnNotes } from "./game/progress.js";
import { replayBowl, replayHeadline, replaySlider, showInReplay } from "./game/replay.js";
import { downloads, earlierGames, fairnessLinks } from "./game/results.js";
import { news, newsBox, storyCard } from "./game/story.js";
import { openSeatPicker, seatPicker } from "./seat-picker.js";
import { comeBackButtons, openSeat } from "./seat.js";
import { sharePanel } from "./share.js";
import { openSheet } from "./sheet.js";
import { spareLinkOffer } from "./host/spare-link.js";
import { champion, pyramid, scores } from "./game/standings.js";
import { lastThrow, recentThrows } from "./game/throws.js";
import { headline, linesUnderHeadline } from "./game/headline.js";
import { ownLastThrow } from "./game/free-turns.js";
import { meanwhile, timedRounds } from "./game/timed-rounds.js";
import { wakeButton } from "./game/timer.js";
import { turnControls, usesKeypad } from "./game/turn.js";

/** @import { Replay } from "../table/replay.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Visit } from "../table/visit.js" */

/** @type {Element | undefined} */
let tableOnShow;

/** A game that starts under someone scrolling through the lobby opens at its bowl.
 * @param {Element} element */
function startAtTop(element) {
  if (element !== tableOnShow) scrollTo(0, 0);
  tableOnShow = element;
}

/** @param {Visit} visit @param {string} code The banquet's. */
function banquetLink(visit, code) {
  if (visit.access.tokens.banquet) return link(`/b/${code}`, t.toConsole);
  return bobing.isGuestAt(code)
    ? link(`/b/${code}?view=evening`, t.myEvening)
    : link(`/b/${code}`, t.toBanquet);
}

/** @param {Visit} visit @param {Table} table */
function toolbar(visit, table) {
  const { me } = visit;
  const { role } = visit.access;
  const { banquet } = table.room;
  const seat = me
    ? button(t.mySeat, () => openSeat(visit, table, me))
    : (!isFinal(table.room) || visit.access.manages) &&
      button(t.takeSeat, () => openSeatPicker(visit));
  return h(
    "nav.toolbar",
    { "aria-label": t.room },
    button(t.invite, () => openSheet(t.invite, ({ room }) => sharePanel(room))),
    seat,
    link("?view=rules", t.rulesTab),
    banquet ? banquetLink(visit, banquet.code) : link("?view=screen", t.bigScreen),
    role && button(role === "host" ? t.host : phraseFor(t.roles, role), () => openHostTools(visit)),
  );
}

/** @param {Visit} visit @param {Table} table */
function lobby(visit, table) {
  const start = button(t.start, () => visit.send((room) => room.start()), { class: "roll main" });
  return [
    h(
      "div.stage",
      headline(table),
      guestList(table, visit.me),
      visit.access.role ? [start, hostShortcuts(visit, table)] : h("p", t.waitingForHost),
      roomForecast(visit, table.room),
      spareLinkOffer(visit, table.room),
    ),
    h("div.column", card(t.invite, sharePanel(table.room))),
    h("div.column", pyramid(table), earlierGames(table.room)),
  ];
}

/** @param {Visit} visit @param {Table} table */
function game(visit, table) {
  const { me } = visit;
  const { room } = table;
  const correct = visit.access.role
    ? (/** @type {V1.Entry} */ entry) => openCorrection(visit, entry)
    : undefined;
  const typing = usesKeypad(visit, table);
  return [
    h(
      "div.stage",
      { class: typing && "compact", vars: { notes: linesUnderHeadline(table) } },
      // Notes and news come and go, and would move a keypad that was under them.
      headline(table, me, !typing, wakeButton(visit, table)),
      h(
        "div.play",
        lastThrow(table, typing ? "" : news(table)),
        comeBackButtons(visit, table),
        turnControls(visit, table),
      ),
      timedRounds(table),
      ownLastThrow(visit, table),
      typing && [newsBox(news(table)), noteList(turnNotes(table))],
      visit.access.role && hostShortcuts(visit, table),
      roomForecast(visit, room),
      visit.access.role && stopTime(visit, room),
    ),
    h("div.column", champion(table), pyramid(table)),
    h(
      "div.column",
      scores(table, me),
      recentThrows(table, correct),
      storyCard(table),
      earlierGames(room),
      fairnessLinks(visit),
      downloads(visit, table),
    ),
  ];
}

/**
 * @param {Visit} visit
 * @param {Table} table
 * @param {Replay} replay
 */
function results(visit, table, replay) {
  // Nobody can change an earlier game.
  const isCurrent = table.room.game === visit.table?.room.game;
  const moment = replay.moment?.table;
  const shown = moment ?? table;
  return [
    h(
      "div.stage",
      { vars: { notes: linesUnderHeadline(table) } },
      moment ? replayHeadline(moment) : headline(table),
      isCurrent && visit.access.manages && playOnButton(visit, table),
      replayBowl(replay, table),
      replaySlider(replay, table),
      isCurrent && visit.access.role && hostShortcuts(visit, table),
    ),
    h(
      "div.column",
      scores(shown, isCurrent ? visit.me : undefined),
      champion(shown),
      storyCard(shown, showInReplay(replay, table)),
    ),
    h(
      "div.column",
      pyramid(shown),
      isCurrent && earlierGames(table.room),
      fairnessLinks(visit),
      downloads(visit, table),
    ),
  ];
}

/** For a view that doesn't show the bowl. @param {Visit} visit @param {boolean} ofAnotherGame */
export function callToTable({ code, cues, table }, ofAnotherGame) {
  const { status, game = 0 } = table?.room ?? {};
  const words = cues.isMyTurn
    ? t.yourTurn
    : ofAnotherGame && status === "playing" && t.gameIsOn(game);
  const props = { class: "button main small" };
  return words && link(`/r/${code}`, `${words} · ${t.backToTable}`, props);
}

/** @param {Visit} visit @param {Table} current @param {number} game */
export function earlierGamePage(visit, current, game) {
  const { table, replay } = visit.display.earlierGame(current, game);
  return [
    h("nav.toolbar", { "aria-label": t.room }, link(`/r/${visit.code}`, t.backFromGame(game))),
    table
      ? h("main.room", h("div.table", results(visit, table, replay)))
      : h("main.message", h("h1", t.loading)),
  ];
}

/** @param {Visit} visit @param {Table} table */
export function roomPage(visit, table) {
  const { status } = table.room;
  const final = isFinal(table.room);
  // Nobody picks a seat in a final or at a banquet's locked table, and its organiser isn't there to.
  const onlooker = Boolean(
    final || visit.access.tokens.banquet || (table.room.banquet && table.room.locked),
  );
  const undecided = !visit.me && !visit.access.notes.watching && !onlooker;
  const ask = undecided && (status === "lobby" || (status === "playing" && !visit.access.role));
  const own =
    final || visit.access.role || visit.access.notes.watching ? null : ownTableCard(visit, table);
  const missed = meanwhile(visit, table);
  return [
    toolbar(visit, table),
    h(
      "main.room",
      alarmCard(visit.log),
      dismissalCard(visit),
      missed && h("div.arrival", missed),
      (final ? finalistsOnlyCard : finalIsOpenCard)(visit, table),
      own ?? (ask && h("div.arrival", card(t.whoAreYou, seatPicker(visit, table)))),
      h(
        "div.table",
        { key: status === "lobby", drawn: startAtTop },
        status === "finished"
          ? results(visit, table, visit.display.replay)
          : (status === "lobby" ? lobby : game)(visit, table),
      ),
    ),
  ];
}
