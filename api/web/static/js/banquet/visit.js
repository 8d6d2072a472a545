import { banquetKeys, forgetBanquetKey, holderOf, keepBanquetKey } from "../client/banquet-keys.js";
import { Outbox, sending } from "../client/outbox.js";
import { read, refusedAs } from "../client/requests.js";
import { follow } from "../client/stream.js";
import { redraw } from "../dom.js";
import { attempt, report, tell } from "../table/attempt.js";
import { BackgroundRead } from "../table/background-read.js";
import { tableName } from "../table/table-names.js";
import { handName } from "../table/table.js";
import { Visit } from "../table/visit.js";
import { closeSheet } from "../views/sheet.js";
import { GuestSearch } from "./guest-search.js";
import { Rosters } from "./rosters.js";
import { TableDetails } from "./table-details.js";
import { w } from "./words.js";

/** @param {{ player: string, dice: number[] } | null} champion */
const identity = (champion) => champion && `${champion.player} ${champion.dice}`;

/** This browser's stay at one banquet: what it shows, and the commands that it sends. */
export class BanquetVisit {
  /** @param {string} code As it stands in the address, perhaps as someone typed it. */
  constructor(code) {
    this.code = code;
    /** @type {V1.Banquet | null} */
    this.banquet = null;
    /** @type {import("../client/stream.js").Absence | null} */
    this.gone = null;
    this.offline = false;
    /** When each table got its champion, for those seen live. The latest is last.
     * @type {Map<string, number>} */
    this.newChampions = new Map();
    /** The final's room, while the hall screen shows it. @type {Visit | null} */
    this.final = null;
    this.details = new TableDetails(this);
    this.rosters = new Rosters();
    this.search = new GuestSearch(this);
    /** Cohosts' tokens that were issued here, by id, since the service shows each only once.
     * @type {Map<string, string>} */
    this.issuedTokens = new Map();

    /** @type {{ rules: string, rulebook: V1.Rulebook } | null} */
    this._book = null;
    this._readingBook = new BackgroundRead();
    this._showsFinal = false;
    /** @type {Outbox<V1.BanquetReply>} */
    this._outbox = new Outbox(this.path, (reply, order) => this._carriedOut(reply, order), redraw);
    /** @type {import("../client/stream.js").Follower<V1.Banquet, V1.BanquetEntry>} */
    const follower = {
      caughtUp: (banquet) => this._catchUp(banquet),
      heard: (entry) => this._hear(entry),
      advanced: (banquet) => this._advance(banquet),
      lost: () => {
        this.offline = true;
        redraw();
      },
      gone: (reason) => this._end(reason),
    };
    this._following = follow(this.path, follower);
  }

  close() {
    this._following.stop();
    this._outbox.close();
    this.showsFinal(false);
  }

  /** Under /v1. */
  get path() {
    return `/banquets/${this.code}`;
  }

  /** The organiser's or a cohost's, if this browser holds one. */
  get token() {
    return banquetKeys()[this.code]?.token;
  }

  get isOrganiser() {
    return holderOf(this.token ?? "") === "host";
  }

  /** "" until the rule book has been read. Call it while drawing. @param {V1.Hand} hand */
  handName(hand) {
    const rules = JSON.stringify([this.banquet?.settings.ruleset, this.banquet?.settings.rules]);
    if (this._book?.rules === rules) return handName(this._book.rulebook, hand);
    this._readingBook.start(async () => {
      this._book = { rules, rulebook: await read(`${this.path}/rulebook`) };
    });
    return "";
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
   * Sends a command. A failure is put on show, as are the tables that refused it.
   * @param {string} method
   * @param {string} path Under the banquet's own.
   * @param {object} [fields]
   * @param {"host" | "link"} [purpose] Keeps the token that is issued, for this browser or another.
   * @returns {Promise<V1.BanquetReply | undefined>} undefined if it failed
   */
  send(method, path, fields, purpose) {
    const { banquet } = this;
    const seen = banquet ? { version: banquet.version, hash: banquet.hash } : undefined;
    return attempt(() =>
      this.asHolder((token) => this._outbox.send({ method, path, fields, token, seen, purpose })),
    );
  }

  /**
   * Makes a request with this browser's token, and forgets the token if it has been revoked.
   * @template Reply
   * @param {(token: string | undefined) => Promise<Reply>} request
   */
  async asHolder(request) {
    const { token } = this;
    try {
      return await request(token);
    } catch (error) {
      // A command that is under way may be this browser's own replacement of the token.
      if (refusedAs(error, "token_invalid") && token === this.token && !sending()) this._dismiss();
      throw error;
    }
  }

  /** @param {boolean} shown Whether to follow the final's room, whenever there is one. */
  showsFinal(shown) {
    this._showsFinal = shown;
    const code = shown ? this.banquet?.final?.code : undefined;
    if (this.final?.code === code) return;
    this.final?.close();
    this.final = code ? new Visit(code, () => {}) : null;
  }

  _dismiss() {
    forgetBanquetKey(this.code);
    closeSheet();
    tell(() => w.dismissed);
  }

  /** @param {import("../client/stream.js").Absence} reason */
  _end(reason) {
    this.gone = reason;
    // An unknown banquet may yet be restored from a backup.
    if (reason !== "unknown") forgetBanquetKey(this.code);
    this.showsFinal(false);
    closeSheet();
  }

  /** @param {V1.BanquetReply | null} reply null for a deleted banquet. @param {{ purpose?: string }} order */
  _carriedOut(reply, { purpose }) {
    if (!reply) return this._end("deleted");
    const { banquet, token, results } = reply;
    if (token && purpose === "host") keepBanquetKey(banquet, token, { onlyCopy: true });
    if (token && purpose === "link") this.issuedTokens.set(holderOf(token), token);
    this._advance(banquet);
    this.details.refresh();
    const refused = (results ?? []).filter(({ outcome }) => outcome === "refused");
    if (refused.length > 0) {
      tell(() => w.tablesRefused(refused.map(({ table }) => this.tableName(table))));
    }
  }

  /** @param {V1.Banquet} banquet */
  _catchUp(banquet) {
    this.offline = false;
    this.code = banquet.code;
    this._outbox.log = this.path;
    this._learn(banquet);
    for (const reply of this._outbox.resume()) reply.catch(report);
    this._outbox.settle(() => undefined);
  }

  /** News comes twice, in a reply and on the stream, in either order. @param {V1.Banquet} banquet */
  _advance(banquet) {
    if (this.banquet && banquet.version < this.banquet.version) return;
    this._learn(banquet);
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
    if (champion) this.newChampions.set(table.id, Date.now());
    const changed = { ...table, champion: champion && { ...champion, table: table.id } };
    this.banquet = { ...banquet, tables: banquet.tables.map((x) => (x === table ? changed : x)) };
    redraw();
  }

  /** @param {V1.Banquet} banquet */
  _learn(banquet) {
    this.banquet = banquet;
    this._checkKey(banquet);
    this.showsFinal(this._showsFinal);
    redraw();
  }

  /** @param {V1.Banquet} banquet */
  _checkKey(banquet) {
    const key = banquetKeys()[this.code];
    if (!key || banquet.version <= key.since) return;
    const holder = holderOf(key.token);
    if (holder !== "host" && !banquet.helpers.some(({ id }) => id === holder)) this._dismiss();
    else keepBanquetKey(banquet, key.token, key);
  }
}
