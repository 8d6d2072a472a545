import { holderOf } from "bobing-client";
import { isBigScreen } from "../big-screen.js";
import { redraw } from "../dom.js";
import { LogVisit } from "../log-visit.js";
import { note } from "../notes.js";
import { bobing } from "../service.js";
import { play } from "../sound/speaker.js";
import { attempt, tell } from "../table/attempt.js";
import { BackgroundRead } from "../table/background-read.js";
import { tableName } from "../table/table-names.js";
import { handName, prizeName, reportsTopHands } from "../table/table.js";
import { Visit } from "../table/visit.js";
import { closeSheet } from "../views/sheet.js";
import { GuestSearch } from "./guest-search.js";
import { OwnEvening } from "./guests/evening.js";
import { GuestList } from "./guests/guest-list.js";
import { Rosters } from "./rosters.js";
import { TableDetails } from "./table-details.js";
import { t } from "../words/language.js";

/** @import { Banquet, GoneReason } from "bobing-client" */

/** @param {{ player: string, dice: number[] } | null} champion */
const identity = (champion) => champion && `${champion.player} ${champion.dice}`;

const ANNOUNCEMENT_MS = 4000;

/** Champions are announced in turn, and for less time each as more wait.
 * @param {Map<string, number>} announcements */
function nextAnnouncement(announcements) {
  const [now, times] = [Date.now(), [...announcements.values()]];
  const waiting = times.filter((at) => at > now).length;
  return Math.max(now, ...times.map((at) => at + ANNOUNCEMENT_MS / Math.max(1, waiting)));
}

/** This browser's stay at one banquet: what it shows, and the commands that it sends.
 * @extends {LogVisit<Banquet>} */
export class BanquetVisit extends LogVisit {
  /** @param {string} code */
  constructor(code) {
    super(code, () => bobing.banquet(code));
    /** The library's state, with any champions that have been reported since.
     * @type {V1.Banquet | null} */
    this.banquet = null;
    /** When each table's new champion is announced, for those seen live. The latest is last.
     * @type {Map<string, number>} */
    this.newChampions = new Map();
    /** The final's room, while the hall screen shows it. @type {Visit | null} */
    this.final = null;
    this.details = new TableDetails(this);
    this.rosters = new Rosters();
    this.search = new GuestSearch(this);
    this.guests = new GuestList(this);
    this.evening = new OwnEvening(this);
    /** Cohosts' tokens that were issued here, by id, since the service shows each only once.
     * @type {Map<string, string>} */
    this.issuedTokens = new Map();

    /** @type {{ rules: string, rulebook: V1.Rulebook } | null} */
    this._book = null;
    this._readingBook = new BackgroundRead();
    this._showsFinal = false;
  }

  close() {
    super.close();
    this.showsFinal(false);
  }

  /** Then the service doesn't know how many prizes a table has left. */
  get reportsTopHands() {
    return Boolean(this.banquet && reportsTopHands(this.banquet.settings));
  }

  /** The organiser's or a cohost's, if this browser holds one. */
  get token() {
    return this.log?.token;
  }

  get isOrganiser() {
    return this.log?.role === "host";
  }

  /** "" until the rule book has been read. Call it while drawing. @param {V1.Hand} hand */
  handName(hand) {
    const rulebook = this._rulebook();
    return rulebook ? handName(rulebook, hand) : "";
  }

  /** As `handName`. @param {V1.Prize} prize */
  prizeName(prize) {
    const known = this._rulebook()?.prizes.find(({ id }) => id === prize);
    return known ? prizeName(known, this.banquet?.settings.numbered_prizes ?? false) : "";
  }

  /** Whether the service can't read a table's log. Call it while drawing. @param {string} id */
  isUnreadable(id) {
    return Boolean(this.details.of(id)?.unreadable);
  }

  /** @param {string} id */
  tableName(id) {
    const title = this.banquet?.tables.find((table) => table.id === id)?.title ?? null;
    return tableName({ id, title });
  }

  /**
   * Makes a request, one at a time. A failure is put on show, as are the tables that refuse a command.
   * @template Reply
   * @param {(banquet: Banquet) => Promise<Reply>} request
   * @returns undefined if it failed
   */
  send(request) {
    return attempt(async () => request(await this.opened));
  }

  /** @param {boolean} shown Whether to follow the final's room, whenever there is one. */
  showsFinal(shown) {
    this._showsFinal = shown;
    const code = shown ? this.banquet?.final?.code : undefined;
    if (this.final?.code === code) return;
    this.final?.close();
    this.final = code ? new Visit(code, () => {}) : null;
  }

  _rulebook() {
    const rules = JSON.stringify([this.banquet?.settings.ruleset, this.banquet?.settings.rules]);
    if (this._book?.rules === rules) return this._book.rulebook;
    this._readingBook.start(async () => {
      this._book = { rules, rulebook: await (await this.opened).rulebook() };
    });
    return null;
  }

  /** @param {Banquet} log */
  _begin(log) {
    super._begin(log);
    log.on("entry", (entry) => this.evening.hear(entry));
    log.on("entry", (entry) => log.connection === "live" && this._hear(entry));
    log.on("reply", (reply) => this._carriedOut(reply));
    log.on("revoked", () => {
      closeSheet();
      tell(() => t.dismissed);
    });
    /** @type {V1.Banquet | undefined} */
    let latest;
    log.subscribe((state) => {
      if (state === latest || this._closed || this.gone) return;
      this.banquet = latest = state;
      this.showsFinal(this._showsFinal);
    });
  }

  /** @param {GoneReason} reason */
  _end(reason) {
    this.showsFinal(false);
    closeSheet();
    super._end(reason);
  }

  /** @param {V1.BanquetReply} reply */
  _carriedOut({ token, results }) {
    if (token && token === this.token) note(this.code, { onlyCopy: true });
    else if (token) this.issuedTokens.set(holderOf(token), token);
    this.details.refresh();
    const refused = results.filter(({ outcome }) => outcome === "refused");
    if (refused.length > 0) {
      tell(() => t.tablesRefused(refused.map(({ table }) => this.tableName(table))));
    }
  }

  /** A state can trail its entries by a second, so a new champion is taken from the report.
   * @param {V1.BanquetEntry} entry */
  _hear({ seq, event }) {
    const { banquet } = this;
    // Any other entry may have changed a token, this browser's or a scorer's.
    if (event.type !== "TableReported") return this.details.refresh();
    if (!banquet || seq <= banquet.version) return;
    const { champion } = event.summary;
    const table = banquet.tables.find(({ id }) => id === event.table);
    if (!table || identity(table.champion) === identity(champion)) return;
    this.newChampions.delete(table.id);
    if (champion) this.newChampions.set(table.id, nextAnnouncement(this.newChampions));
    if (champion && isBigScreen()) play("champion");
    // Any of a guest's seats serves as their id, until the state gives their first.
    const seat = { table: table.id, guest: `${table.id}-${champion?.player}` };
    const changed = { ...table, champion: champion && { ...champion, ...seat } };
    this.banquet = { ...banquet, tables: banquet.tables.map((x) => (x === table ? changed : x)) };
    redraw();
  }
}
