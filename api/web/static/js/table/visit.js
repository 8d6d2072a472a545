import { BASE_PATH } from "../base-path.js";
import { banquetKeys, forgetBanquetKey, holderOf } from "../client/banquet-keys.js";
import {
  DISMISSED,
  dropRevoked,
  forgetRoom,
  issuedKeys,
  keepKeys,
  keyring,
  markMissing,
} from "../client/keyring.js";
import { Outbox } from "../client/outbox.js";
import { read, readRulebook, refusedAs } from "../client/requests.js";
import { entriesOf } from "../client/shown-in-log.js";
import { follow } from "../client/stream.js";
import { redraw } from "../dom.js";
import { attempt, report } from "./attempt.js";
import { Autoplay } from "./autoplay.js";
import { Forecast } from "./forecast.js";
import { merged } from "./history.js";
import { EarlierGame, Replay } from "./replay.js";
import { Scorekeeping } from "./scorekeeping.js";
import { Story } from "./story.js";
import { Table } from "./table.js";

/** @import { Order } from "../client/outbox.js" */

/** As long as the animation in bowl.css. */
const TUMBLE_MS = 1100;
const KEPT_ENTRIES = 200;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {V1.Room} room */
const rulesOf = (room) => JSON.stringify([room.ruleset, room.rules]);

/** A code that is typed straight after the site's address leads to "/r/", even if it is a banquet's.
 * @param {string} code */
function leaveForBanquet(code) {
  const from = location.href;
  read(`/banquets/${code}`).then(
    () => location.href === from && location.replace(`${BASE_PATH}/b/${code}${location.search}`),
    () => {},
  );
}

/** This browser's stay in one room: what it shows, and the commands that it sends. */
export class Visit {
  /**
   * @param {string} code As it stands in the address, perhaps as someone typed it.
   * @param {() => void} onDismissed Called when this browser stops being a helper.
   */
  constructor(code, onDismissed) {
    this.code = code;
    /** The latest that is known. @type {V1.Room | null} */
    this.room = null;
    /** What is on show. It trails the room while dice tumble, so as not to give the result away.
     * @type {Table | null} */
    this.table = null;
    /** @type {import("../client/stream.js").Absence | null} */
    this.gone = null;
    this.offline = false;
    this.autoplay = new Autoplay(this);
    this.forecast = new Forecast();
    this.replay = new Replay();
    this.scorekeeping = new Scorekeeping(this);
    /** Tokens for links made here, by helper or player, since the service shows each only once.
     * @type {Map<string, { token: string, since: number }>} */
    this.issuedLinks = new Map();

    /** @type {V1.Entry[]} */
    this._entries = [];
    /** @type {{ rules: string, rulebook: V1.Rulebook } | null} */
    this._book = null;
    /** @type {Story | null} */
    this._story = null;
    /** @type {EarlierGame | null} */
    this._earlier = null;
    this._timer = 0;
    /** @type {Set<string> | null} */
    this._here = null;
    this._onDismissed = onDismissed;
    /** @type {Outbox<V1.Reply>} */
    this._outbox = new Outbox(
      `/rooms/${code}`,
      (reply, order) => this._carriedOut(reply, order),
      redraw,
    );
    /** @type {import("../client/stream.js").Follower<V1.Room, V1.Entry>} */
    const follower = {
      seat: () => this.keys.seat?.player,
      present: ({ players }) => this._showPresence(new Set(players)),
      caughtUp: (room, entries) => this._catchUp(room, entries),
      advanced: (room, entries) => {
        this._advance(room, entries);
        this._settle(room);
      },
      lost: () => {
        this.offline = true;
        this._showPresence(null);
      },
      gone: (reason) => {
        this.gone = reason;
        this.autoplay.stop();
        if (reason === "unknown") leaveForBanquet(this.code);
        (reason === "unknown" ? markMissing : forgetRoom)(this.code);
        redraw();
      },
    };
    this._following = follow(`/rooms/${code}`, follower);
  }

  close() {
    this._following.stop();
    this._outbox.close();
    this.autoplay.stop();
  }

  /** @param {Table} table @param {number} game */
  earlierGame(table, game) {
    if (this._earlier?.game !== game) this._earlier = new EarlierGame(table, game);
    this._earlier.load();
    return this._earlier;
  }

  get keys() {
    return keyring()[this.code] ?? {};
  }

  /** @param {V1.Room} room @param {import("../client/keyring.js").Keys} change */
  keep(room, change) {
    keepKeys(room, change);
    this._following.announceSeat();
    redraw();
  }

  /** The organiser's or a cohost's, if this room is part of a banquet that this browser runs. */
  get banquetToken() {
    const banquet = this.room?.banquet;
    return banquet ? banquetKeys()[banquet.code]?.token : undefined;
  }

  /** Any role may keep score. undefined for a player or a watcher. */
  get role() {
    const { host, helper } = this.keys;
    if (this.banquetToken) return holderOf(this.banquetToken) === "host" ? "host" : "cohost";
    return host ? "host" : helper?.role;
  }

  get roleToken() {
    const { host, helper } = this.keys;
    return this.banquetToken ?? (host ?? helper)?.token;
  }

  /** Whether this browser may change settings, give out seats and end the game. */
  get manages() {
    return this.role === "host" || this.role === "cohost";
  }

  /** Of this room alone. A banquet's organiser can't delete one table, or pass on its hosting. */
  get isHost() {
    return Boolean(this.keys.host);
  }

  /** The player whose seat this browser holds. */
  get me() {
    return this.table?.player(this.keys.seat?.player);
  }

  /** @param {string} player @returns the token with which to act for that player */
  tokenFor(player) {
    const { seat } = this.keys;
    return seat?.player === player ? seat.token : (this.roleToken ?? seat?.token);
  }

  /**
   * Sends a command, as the host or helper unless another token is given. A failure is put on show.
   * @param {string} method
   * @param {string} path Under the room's own.
   * @param {object} [fields]
   * @param {string} [token]
   * @param {Pick<Order, "ifMatch" | "purpose">} [options] A `purpose` keeps the token that is
   *   issued: "host" or "seat" for this browser, or "link" for another.
   * @returns {Promise<V1.Reply | undefined>} undefined if it failed
   */
  send(method, path, fields, token = this.roleToken, options = {}) {
    return attempt(() => this._command({ method, path, fields, token, ...options }));
  }

  /**
   * Rolls or voids. Naming the turn makes one throw of two phones tapping at once. A failure is thrown.
   * @param {{ id: number, player: string }} turn @param {string} path @param {object} fields
   */
  takeTurn({ id, player }, path, fields) {
    const token = this.room?.who_rolls === "scorers" ? this.roleToken : this.tokenFor(player);
    return this._command({ method: "POST", path, fields: { ...fields, player, turn: id }, token });
  }

  /** @param {Order} order */
  async _command(order) {
    const seen = this.room ? { version: this.room.version, hash: this.room.hash } : undefined;
    try {
      return await this._outbox.send({ ...order, seen });
    } catch (error) {
      if (refusedAs(error, "token_invalid")) this._dropToken(order.token);
      throw error;
    }
  }

  /** @param {V1.Reply | null} reply null for a deleted room. @param {Order} order */
  _carriedOut(reply, { purpose }) {
    if (!reply) return;
    const { room, entries, token } = reply;
    this.keep(room, issuedKeys(reply, purpose));
    const [holder] = entries.flatMap(({ event }) =>
      event.type === "HelperAdded"
        ? event.helper
        : event.type === "SeatClaimed"
          ? event.player
          : [],
    );
    if (token && purpose === "link") this.issuedLinks.set(holder, { token, since: room.version });
    // The reply may be an old one, repeated after a reload.
    if (token) this._checkKeys();
    this._advance(room, entries);
  }

  /** @param {V1.Room} room */
  _settle(room) {
    this._outbox.settle((command) => {
      const entries = entriesOf(command, this._entries);
      return entries && { room, entries, token: null, changes: null };
    });
  }

  /** @param {V1.Room} room @param {V1.Entry[]} entries */
  _catchUp(room, entries) {
    this.offline = false;
    // The log may have been restored from a backup, and the story with it.
    if (!entries.some(({ hash }) => hash === this.room?.hash)) this._story = this._earlier = null;
    this.code = room.code;
    this._outbox.log = `/rooms/${room.code}`;
    this._entries = [];
    this._learn(room, entries);
    this._show();
    this._checkKeys();
    for (const reply of this._outbox.resume()) reply.catch(report);
    this._settle(room);
  }

  /** A token may have been revoked in entries too old to have been read, so it is tried on a command
   * that changes nothing. */
  _checkKeys() {
    const { host, seat } = this.keys;
    const paths = { host: "", seat: `/players/${seat?.player}` };
    for (const [role, key] of /** @type {const} */ ([
      ["host", host],
      ["seat", seat],
    ])) {
      if (!key || key.since + 1 >= this._entries[0]?.seq) continue;
      const { token } = key;
      read(`/rooms/${this.code}${paths[role]}`, { method: "PATCH", fields: {}, token }).then(
        ({ room }) =>
          this.keys[role]?.token === token &&
          this.keep(room, { [role]: { ...this.keys[role], since: room.version } }),
        (error) => refusedAs(error, "token_invalid") && this._dropToken(token),
      );
    }
  }

  /** @param {string | undefined} token */
  _dropToken(token) {
    const room = this.room;
    if (!room || !token) return;
    for (const role of /** @type {const} */ (["host", "seat"])) {
      if (this.keys[role]?.token === token) this.keep(room, { [role]: undefined });
    }
    if (room.banquet && this.banquetToken === token) {
      forgetBanquetKey(room.banquet.code);
      this._onDismissed();
    }
    if (this.keys.helper?.token === token) {
      this.keep(room, DISMISSED);
      this._onDismissed();
    }
  }

  /** @param {Set<string> | null} here */
  _showPresence(here) {
    this._here = here;
    if (this.table) this.table.here = here;
    redraw();
  }

  /** @param {V1.Room} room @param {V1.Entry[]} entries */
  _learn(room, entries) {
    this._entries = merged(this._entries, entries).slice(-KEPT_ENTRIES);
    this.room = room;
    const helped = this.role && !this.isHost;
    dropRevoked(room, this._entries);
    this.scorekeeping.follow(room);
    if (helped && !this.role) this._onDismissed();
    this._following.announceSeat();
    for (const { seq, event } of entries) {
      if (event.type !== "SeatReleased" && event.type !== "PlayerLeft") continue;
      const link = this.issuedLinks.get(event.player);
      if (link && seq > link.since) this.issuedLinks.delete(event.player);
    }
    if (room.status !== "finished") this.replay.stop();
    if (room.status !== "playing" || !this.role) this.autoplay.stop();
  }

  /** News comes twice, in a reply and on the stream, in either order.
   * @param {V1.Room} room @param {V1.Entry[]} entries */
  _advance(room, entries) {
    const before = this.room;
    if (!before) return;
    const thrown = room.last_throw;
    const justRolled = thrown?.event.type === "RollRecorded" && thrown.seq > before.version;
    const animate = justRolled && !reducedMotion.matches;
    if (animate) this._show(thrown);
    this._learn(room.version > before.version ? room : before, entries);
    if (!this.table?.tumbling) this._show();
  }

  /** @param {V1.Entry | null} tumbling */
  _show(tumbling = null) {
    const room = this.room;
    if (!room) return;
    clearTimeout(this._timer);
    if (this._book?.rules !== rulesOf(room)) return void this._fetchRulebook(room);
    const entries = this._entries.filter(({ seq }) => seq <= room.version);
    if (this._story?.game !== room.game) {
      this._story = new Story(room.code, room.game);
      this.replay = new Replay();
    }
    this.table = new Table(room, this._book.rulebook, this._story, entries, tumbling);
    this.table.here = this._here;
    if (tumbling) this._timer = setTimeout(() => this._show(), TUMBLE_MS);
    redraw();
  }

  /** @param {V1.Room} room */
  async _fetchRulebook(room) {
    try {
      this._book = { rules: rulesOf(room), rulebook: await readRulebook(room.code) };
      this._show();
    } catch {
      if (!this.gone) this._timer = setTimeout(() => this._show(), 2000);
    }
  }
}
