// Opening the final, and running it from the console.
import { h } from "../../dom.js";
import {
  bound,
  button,
  card,
  field,
  fold,
  form,
  link,
  radios,
  submit,
  tick,
} from "../../views/controls.js";
import { closeAfter, confirmFirst, openSheet } from "../../views/sheet.js";
import { t } from "../../words/language.js";
import { GuestSearch, personLabel } from "../guest-search.js";
import { w } from "../words.js";
import { openScorer } from "./tables.js";

/** @import { BanquetVisit } from "../visit.js" */
/** @typedef {{ table: string, player: string, name: string, group: string | null }} Candidate */

const MOST_FINALISTS = 100;
const NUMBER = { type: "number", inputmode: "numeric", min: 1, required: true };

/** @param {{ table: string, player: string }} seat */
const seatOf = ({ table, player }) => `${table} ${player}`;

/** Who is to play in the final, and for what. */
class FinalDraft {
  /** @param {V1.Banquet} banquet */
  constructor({ tables, standings }) {
    /** In table order. @type {Candidate[]} */
    this.candidates = tables.flatMap(({ champion }) => champion ?? []);
    /** The best hands, if there are more champions than seats. */
    this.ticked = new Set(standings.slice(0, MOST_FINALISTS).map(seatOf));
    this.chosen = standings.length > MOST_FINALISTS;
    this.length = "open";
    this.throws = "6";
    this.count = "1";
    this.label = "";
  }

  /** @param {Candidate} candidate @param {boolean} plays */
  set(candidate, plays) {
    const seat = seatOf(candidate);
    if (!this.candidates.some((other) => seatOf(other) === seat)) this.candidates.push(candidate);
    this.ticked[plays ? "add" : "delete"](seat);
    this.chosen = true;
  }

  /** Unless the list was changed, the service seats the champions as they are at that moment. */
  fields() {
    const players = this.candidates
      .filter((candidate) => this.ticked.has(seatOf(candidate)))
      .map(({ table, player }) => ({ table, player }));
    const top = { count: Number(this.count), label: this.label.trim() || null };
    const rules = this.length === "fixed" ? { max_rounds: Number(this.throws) } : undefined;
    return { settings: { prizes: { top }, rules }, players: this.chosen ? players : undefined };
  }
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
export function openFinalists(visit, banquet) {
  const [draft, search] = [new FinalDraft(banquet), new GuestSearch(visit)];
  const without = banquet.tables.filter(({ champion, players }) => !champion && players > 0);
  const open = () => closeAfter(visit.send("POST", "/final", draft.fields()));
  /** @param {Candidate} candidate */
  const choice = (candidate) =>
    tick(
      [personLabel(candidate), " ", h("span.distinction", visit.tableName(candidate.table))],
      draft.ticked.has(seatOf(candidate)),
      (on) => draft.set(candidate, on),
    );
  openSheet(
    w.openFinal,
    () => [
      h("p", { role: "status" }, w.finalistCount(draft.ticked.size)),
      banquet.standings.length > MOST_FINALISTS &&
        h("p.callout", w.tooManyChampions(MOST_FINALISTS)),
      without.length > 0 &&
        h("p.callout", w.withoutChampion(without.map(({ id }) => visit.tableName(id)))),
      fold(w.chooseFinalists, h("div", draft.candidates.map(choice))),
      fold(
        w.addFinalist,
        search.view(choice, ({ status }) => status !== "left"),
      ),
      form(
        open,
        radios(w.finalLength, w.finalLengths, draft.length, (length) => (draft.length = length)),
        draft.length === "fixed" && [
          field(w.throwsEach, h("input", { ...NUMBER, max: 1000, ...bound(draft, "throws") })),
          h("p.hint", w.throwsEachHint),
        ],
        h(
          "div.inline",
          field(w.finalPrize, h("input", { maxlength: 120, ...bound(draft, "label") })),
          field(
            w.winnerCount,
            h("input", { ...NUMBER, max: MOST_FINALISTS, ...bound(draft, "count") }),
          ),
        ),
        submit(w.openFinal),
      ),
    ],
    () => !visit.banquet?.final,
  );
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet @param {NonNullable<V1.Banquet["final"]>} final */
export function finalCard(visit, { winners, settings }, { code, status, players, outdated }) {
  const decided = winners.length > 0;
  const withdraw = () =>
    confirmFirst(
      w.withdrawFinal,
      w.withdrawHint,
      () => visit.send("DELETE", "/final"),
      () => visit.banquet?.final?.code === code,
    );
  return card(
    t.theFinal,
    outdated && h("p.callout.warning", { role: "alert" }, w.outdated),
    winners.map(({ name }) => h("p.found-table", t.winsBanquet(name))),
    status === "finished" && !decided && h("p.callout", w.finalUndecided),
    status === "lobby" && [
      h("p", w.finalReady(players)),
      h("p.hint", settings.dice_mode === "real" ? w.finalRealHint : w.finalOnlineHint),
    ],
    link(`/r/${code}`, w.runFinal, { class: decided ? "button" : "button main" }),
    h(
      "div.buttons",
      !decided && button(w.scorerCard, () => openScorer(visit, "final"), { class: "small" }),
      button(w.withdrawFinal, withdraw, { class: "small" }),
    ),
  );
}
