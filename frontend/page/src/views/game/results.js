// A finished game: who won it, and its downloads. Also the way to the games before it.
import { openFairDice } from "../../disputes/fair-dice.js";
import { h } from "../../dom.js";
import { inAnotherApp, saveFile } from "../../save-file.js";
import { attempt } from "../../table/attempt.js";
import { isFinal } from "../../table/table-names.js";
import { t } from "../../words/language.js";
import { button, card, fold, link } from "../controls.js";
import { names } from "./progress.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */

/** @param {Table} table */
export function winnerLine(table) {
  const champions = table.champions.map(({ player }) => player);
  if (champions.length === 0) return t.endedWithoutChampion;
  const [one, many] = isFinal(table.room)
    ? [t.winsBanquet, t.winBanquet]
    : [t.isChampion, t.areChampions];
  return (champions.length > 1 ? many : one)(names(table, champions));
}

/** @param {Table} table */
function saveStory({ lines, room }) {
  const text = lines.map(
    ({ kind, throw: number, text, undone }) =>
      `${kind === "throw" && number ? `${t.throwNumber(number)}\t` : ""}${text}${undone ? ` [${t.undone}]` : ""}\r\n`,
  );
  const name = `bobing-game-${room.game}-story.txt`;
  // The byte order mark tells Notepad and phones' viewers that this is UTF-8.
  saveFile({ name, type: "text/plain", text: `\ufeff${text.join("")}` });
}

/** The workbook comes first, except on plain http, where Chrome holds it back.
 * @param {(file: "prizes.csv" | "prizes.xlsx", label: string) => import("../../dom.js").View} offer */
export const prizeLists = (offer) =>
  isSecureContext
    ? offer("prizes.xlsx", t.prizesFile)
    : [
        offer("prizes.csv", t.prizesFile),
        fold(t.asWorkbook, h("p.hint", t.workbookHeldBack), offer("prizes.xlsx", t.workbookFile)),
      ];

/** What a host can read comes first. @param {Visit} visit @param {Table} table */
export function downloads({ log }, table) {
  if (!log) return null;
  const { game, status } = table.room;
  /** @param {Parameters<typeof log.downloadUrl>[0]} name @param {string} label */
  const file = (name, label) =>
    h("a.button", { href: log.downloadUrl(name, { game }), download: "" }, label);
  // Not a link, which would save it under the service's name for it.
  const saveRecord = () => attempt(() => log.download("export").then(saveFile));
  return card(
    t.downloads,
    inAnotherApp && h("p.callout", t.downloadsInApp),
    prizeLists(file),
    status === "finished" &&
      button(t.storyFile, () => saveStory(table), { off: table.lines.length === 0 }),
    fold(
      t.filesForPrograms,
      h("p.hint", t.headingsInEnglish),
      file("scores.csv", t.scoresFile),
      file("throws.csv", t.throwsFile),
      button(t.logFile, saveRecord),
    ),
  );
}

/** @param {Visit} visit */
export const fairnessLinks = ({ log }) =>
  log &&
  h(
    "div.buttons",
    button(t.areDiceFair, () => openFairDice(log)),
    link(`/verify?room=${log.code}`, t.checkRecord),
  );

/** @param {V1.Room} room */
export const earlierGames = ({ earlier_games: games }) =>
  games.length > 0 &&
  card(
    t.earlierGames,
    h("p.hint", t.earlierGamesHint),
    h(
      "div.buttons",
      games.map(({ game }) => link(`?game=${game}`, t.game(game))),
    ),
  );
