// The console's list of tables, and the sheet for each.
import { h } from "../../dom.js";
import { tell } from "../../table/attempt.js";
import { folded } from "../../table/namesakes.js";
import { PastedList } from "../../roster/pasted-list.js";
import { tableName } from "../../table/table-names.js";
import { bound, button, card, field, link, longForm, submit } from "../../views/controls.js";
import { keyPanel } from "../../views/host/key-links.js";
import { listPreview } from "../../roster/ticks.js";
import { personLabel } from "../../views/players.js";
import { closeAfter, confirmFirst, openSheet } from "../../views/sheet.js";
import { t } from "../../words/language.js";
import { scorerLink } from "../cards/cards.js";
import { moveButton } from "../guests/move.js";
import { nameScorerButton } from "../scorer-name.js";
import { concerns } from "./concerns.js";

/** @import { BanquetVisit } from "../visit.js" */

/** @param {BanquetVisit} visit @param {V1.BanquetTable} table */
function progress(visit, { id, status, players, prizes_left: left }) {
  if (visit.isUnreadable(id)) return t.guestCount(players);
  const round = visit.details.of(id)?.round;
  const stage = {
    lobby: [t.waiting],
    playing: visit.reportsTopHands ? [] : [round && t.round(round), t.leftCount(left)],
    finished: [t.finished],
  };
  return [t.guestCount(players), ...stage[status]].filter(Boolean).join(" · ");
}

/** @param {BanquetVisit} visit @param {string} id A table's, or "final". */
export async function openScorer(visit, id) {
  const issue = (replace = false) =>
    visit.send((log) => log.issueScorers({ tables: [id], replace }));
  if (!visit.details.of(id)?.scorer_token && !(await issue())) return;
  showScorer(visit, id, null, issue);
}

/**
 * @param {BanquetVisit} visit
 * @param {string} id
 * @param {string | null} replaced A token that is not to be shown, as it no longer works.
 * @param {(replace: boolean) => Promise<unknown>} issue
 */
function showScorer(visit, id, replaced, issue) {
  const name = visit.tableName(id);
  openSheet(t.scorerOf(name), () => {
    const { code, scorer, scorer_token: token } = visit.details.of(id) ?? {};
    if (!code || !token || token === replaced) return h("p", t.loading);
    const replace = async () => {
      if (await issue(true)) showScorer(visit, id, token, issue);
    };
    return [
      h("p", replaced ? t.scorerReplaced : t.scorerLinkHint),
      keyPanel(t.roomLink, scorerLink(code, token)),
      h("div.row", h("p", h("b", scorer?.label)), nameScorerButton(visit, visit.details.of(id))),
      link(`?view=cards&table=${id}`, t.printTableCards),
      button(t.replaceScorer, () =>
        confirmFirst(t.replaceScorer, t.replaceScorerHint(name), replace),
      ),
    ];
  });
}

/** @param {BanquetVisit} visit @param {string} id */
function openTable(visit, id) {
  const find = () => visit.banquet?.tables.find((table) => table.id === id);
  /** @param {V1.Player} player @param {string} code */
  const row = (player, code) =>
    h(
      "li.row",
      { key: player.id },
      h("p", personLabel(player)),
      moveButton(visit, { table: id, code, player: player.id, name: player.name }),
    );
  function remove() {
    const consequence = () =>
      visit.isUnreadable(id) ? t.removeUnreadableHint : t.removeTableHint(find()?.players ?? 0);
    const said = consequence();
    confirmFirst(
      t.removeTable,
      said,
      () => visit.send((log) => log.removeTable(id)),
      () => consequence() === said,
    );
  }
  const body = () => {
    const [table, code] = [find(), visit.details.of(id)?.code];
    if (!table || !code) return h("p", t.loading);
    if (visit.isUnreadable(id)) {
      return [h("p.callout.warning", t.unreadableHint), button(t.removeTable, remove)];
    }
    const players = visit.rosters.of(code) ?? [];
    return [
      h("p", progress(visit, table)),
      link(`/r/${code}`, t.openAsHost, { class: "button main" }),
      h("p.hint", t.openAsHostHint),
      h(
        "div.buttons",
        button(t.scorerCard, () => openScorer(visit, id)),
        link(`?view=cards&table=${id}`, t.printTableCards),
        table.status === "lobby" && !visit.banquet?.final && button(t.removeTable, remove),
      ),
      players.length > 0 &&
        h(
          "ul.stack.tight",
          players.map((player) => row(player, code)),
        ),
    ];
  };
  visit.rosters.forget();
  openSheet(visit.tableName(id), body, () => Boolean(find()));
}

/** A warning for each table name or guest's name that a new table would repeat.
 * @param {BanquetVisit} visit @param {string} title @param {{ name: string }[]} people @param {V1.Guest[]} guests */
function doubtsAbout(visit, title, people, guests) {
  const name = tableName({ id: "", title });
  const names = new Set(people.map((person) => folded(person.name)));
  const listed = guests.filter((guest) => names.has(folded(guest.name)));
  return [
    ...(visit.banquet?.tables.some(({ id }) => folded(visit.tableName(id)) === folded(name))
      ? [t.tableNameInUse(name)]
      : []),
    ...listed.map((guest) => `${guest.name} ${t.isListedAt(visit.tableName(guest.table))}`),
  ];
}

/** @param {BanquetVisit} visit */
function openNewTable(visit) {
  const [draft, list] = [{ title: "" }, new PastedList()];
  let askedAbout = "";
  async function add() {
    const people = await list.settledPeople();
    const guests = people && (await visit.send((log) => log.findGuests()))?.guests;
    if (!people || !guests) return;
    const question = doubtsAbout(visit, draft.title.trim(), people, guests).join(" ");
    if (question && question !== askedAbout) {
      askedAbout = question;
      return tell(() => `${question} ${t.addTableAnyway}`);
    }
    // A ref may occur once in the whole banquet, and no earlier table was added at this version.
    const players = people.map(({ repeated, ...player }, seat) =>
      repeated ? { ...player, ref: `${visit.banquet?.version}-${seat + 1}` } : player,
    );
    closeAfter(visit.send((log) => log.addTable({ title: draft.title.trim() || null, players })));
  }
  const title = { maxlength: 120, placeholder: t.nextNumber, ...bound(draft, "title") };
  openSheet(t.addTable, () =>
    longForm(
      add,
      field(t.tableTitle, h("input", title)),
      field(t.whoPlays, h("textarea", { rows: 5, ...bound(list, "text") })),
      listPreview(list),
      submit(t.addTable),
    ),
  );
}

/** @param {BanquetVisit} visit @param {V1.BanquetTable} table @param {string[]} [notes] */
function tableButton(visit, table, notes = []) {
  const { id, champion, status } = table;
  const label = h(
    "span.table-summary",
    h(
      "span",
      h("b", visit.tableName(id)),
      notes.map((note) => [" ", h("span.concern", note)]),
    ),
    h("small", progress(visit, table)),
    // Always a line once play has begun, so that a first champion moves no button.
    champion
      ? h("span.leader", `${champion.name} · ${visit.handName(champion.hand)}`)
      : status !== "lobby" && h("span.hint", status === "playing" ? t.banquetNoChampionYet : "—"),
  );
  // Its words change with every prize, but it still opens the same table.
  const props = { class: `seat ${status}`, "data-means": id };
  return h(
    "li",
    { key: id },
    button(label, () => openTable(visit, id), props),
  );
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
export function tablesCard(visit, banquet) {
  const details = (visit.details.all ?? []).filter(({ id }) =>
    banquet.tables.some((x) => x.id === id),
  );
  const found = concerns(banquet, details);
  /** @param {V1.BanquetTable[]} tables */
  const list = (tables) =>
    h(
      "ul.table-list",
      tables.map((table) => tableButton(visit, table, found.get(table.id))),
    );
  const fine = banquet.tables.filter(({ id }) => !found.has(id));
  return h(
    "div.column.all-tables",
    found.size > 0 &&
      card(t.needAttention(found.size), list(banquet.tables.filter(({ id }) => found.has(id)))),
    card(
      found.size > 0 ? t.otherTables : t.tables,
      fine.length > 0 && list(fine),
      !banquet.final && button(t.addTable, () => openNewTable(visit)),
    ),
  );
}
