// The page that prints a banquet's cards, or one table's.
import { h } from "../../dom.js";
import { busy } from "../../table/attempt.js";
import { button, link, tick } from "../../views/controls.js";
import { printButton } from "../../views/print.js";
import { localWarning, onlyThisComputer } from "../../views/share.js";
import { t } from "../../words/language.js";
import { nameScorerButton } from "../scorer-name.js";
import { keptUntil } from "../stop-time.js";
import { poster, scorerCard, tableCard } from "./cards.js";

/** @import { BanquetVisit } from "../visit.js" */

/** What has been ticked or unticked. @type {{ tables?: boolean, scorers?: boolean, poster?: boolean }} */
const chosen = {};
/** The tables for which tokens were last asked, so that a failure isn't repeated on every draw. */
let askedFor = "";

/** @param {BanquetVisit} visit @param {V1.TableDetail[]} lacking */
function issueTokens(visit, lacking) {
  const tables = lacking.map(({ id }) => id);
  const request = JSON.stringify([visit.code, lacking.map(({ code }) => code)]);
  const send = () => visit.send((log) => log.issueScorers({ tables }));
  if (request !== askedFor && !busy) {
    askedFor = request;
    send();
  }
  return button(t.makeScorerCards, send, { off: busy });
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet @param {string | null} only A table's id. */
export function cardsPage(visit, banquet, only) {
  const { all } = visit.details;
  const asked = (all ?? []).filter(({ id }) => (only ? id === only : id !== "final"));
  const tables = asked.filter(({ unreadable }) => !unreadable);
  const leftOut = asked.filter(({ unreadable }) => unreadable).map(({ id }) => visit.tableName(id));
  const wanted = {
    tables: chosen.tables ?? true,
    scorers: chosen.scorers ?? banquet.settings.dice_mode !== "online",
    poster: !only && (chosen.poster ?? true),
  };
  const rosters = wanted.tables ? tables.map(({ code }) => visit.rosters.of(code)) : [];
  const lacking = wanted.scorers ? tables.filter((table) => !table.scorer_token) : [];
  const read = rosters.filter(Boolean).length;
  const ready = Boolean(all) && read === rosters.length && lacking.length === 0;
  /** @param {keyof typeof wanted} kind */
  const choice = (kind) => tick(t.cardKinds[kind], wanted[kind], (on) => (chosen[kind] = on));
  return h(
    "main.cards",
    h(
      "div.card.stack.print-tools",
      h("h1", t.printCards),
      onlyThisComputer && localWarning(),
      h("div", choice("tables"), choice("scorers"), !only && choice("poster")),
      h("p.hint", { role: "status" }, ready ? t.printHint : t.preparingCards(read, tables.length)),
      leftOut.length > 0 && h("p.callout.warning", t.noCardsFor(leftOut)),
      banquet.status === "lobby" && h("p.hint", keptUntil(banquet)),
      lacking.length > 0 && issueTokens(visit, lacking),
      h(
        "div.buttons",
        link(`/b/${visit.code}`, t.toConsole),
        printButton({ class: "main", off: !ready }),
      ),
    ),
    ready && [
      wanted.poster && h("div.print-run", poster(banquet)),
      wanted.tables &&
        h(
          "div.print-run",
          tables.map((table, index) => tableCard(banquet, table, rosters[index] ?? [])),
        ),
      wanted.scorers &&
        h(
          "div.print-run",
          tables.map((table) => scorerCard(banquet, table, nameScorerButton(visit, table))),
        ),
    ],
  );
}
