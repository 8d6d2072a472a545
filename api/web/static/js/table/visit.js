import { DISMISSED, dropRevoked, forgetRoom, keepKeys, keyring } from "../client/keyring.js";
import { readRulebook, refusedAs, sendCommand } from "../client/requests.js";
import { follow } from "../client/stream.js";
import { redraw } from "../dom.js";
import { attempt } from "./attempt.js";
import { Autoplay } from "./autoplay.js";
import { Forecast } from "./forecast.js";
import { merged } from "./history.js";
import { Replay } from "./replay.js";
import { Table } from "./table.js";
import { TypedDice } from "./typed-dice.js";

/** As long as the animation in bowl.css. */
const TUMBLE_MS = 1100;
const KEPT_ENTRIES = 200;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {V1.Room} room */
const rulesOf = (room) => JSON.stringify([room.ruleset, room.rules]);

/** This browser's stay in one room: what it shows, and the commands that it sends. */
export class Visit {
  /** What is on show. It trails the room while dice tumble, so as not to give the result away.
   * @type {Table | null} */
  table = null;
  /** @type {import("../client/stream.js").Absence | null} */
  gone = null;
  offline = false;
  autoplay = new Autoplay(this);
  forecast = new Forecast();
  replay = new Replay();
  typed = new TypedDice();
  /** Links made here, by helper or player, since the service shows a token only once.
   * @type {Map<string, { url: string, since: number }>} */
  issuedLinks = new Map();

  /** @type {V1.Room | null} */
  _room = null;
  /** @type {V1.Entry[]} */
  _entries = [];
  /** @type {{ rules: string, rulebook: V1.Rulebook } | null} */
  _book = null;
  _timer = 0;
  /** @type {Set<string> | null} */
  _here = null;
  _following;
  _onDismissed;

  /**
   * @param {string} code As it stands in the address, perhaps as someone typed it.
   * @param {() => void} onDismissed Called when this browser stops being a helper.
   */
  constructor(code, onDismissed) {
    this.code = code;
    this._onDismissed = onDismissed;
    this._following = follow(code, {
      seat: () => this.keys.seat?.player,
      present: ({ players }) => this._showPresence(new Set(players)),
      caughtUp: (room, entries) => {
        this.offline = false;
        this.code = room.code;
        this._entries = [];
        this._learn(room, entries);
        this._show();
      },
      advanced: (room, entries) => this._advance(room, entries),
      lost: () => {
        this.offline = true;
        this._showPresence(null);
      },
      gone: (reason) => {
        this.gone = reason;
        this.autoplay.stop();
        if (reason !== "unknown") forgetRoom(this.code);
        redraw();
      },
    });
  }

  close() {
    this._following.stop();
    this.autoplay.stop();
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

  /** Any role may keep score. undefined for a player or a watcher. */
  get role() {
    const { host, helper } = this.keys;
    return host ? "host" : helper?.role;
  }

  get roleToken() {
    const { host, helper } = this.keys;
    return (host ?? helper)?.token;
  }

  /** Whether this browser may change settings, give out seats and end the game. */
  get manages() {
    return this.role === "host" || this.role === "cohost";
  }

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
   * @param {string} [ifMatch]
   * @returns {Promise<V1.Reply | undefined>} undefined if it failed
   */
  send(method, path, fields, token = this.roleToken, ifMatch) {
    return attempt(() => this.command(method, path, fields, token, ifMatch));
  }

  /** As `send`, but a failure is thrown. @type {typeof sendCommand} */
  async command(method, path, fields, token, ifMatch) {
    try {
      const reply = await sendCommand(method, `/rooms/${this.code}${path}`, fields, token, ifMatch);
      if (reply) this._advance(reply.room, reply.entries);
      return reply;
    } catch (error) {
      if (refusedAs(error, "token_invalid")) this._dropToken(token);
      throw error;
    }
  }

  /** @param {string | undefined} token */
  _dropToken(token) {
    const room = this._room;
    if (!room || !token) return;
    for (const role of /** @type {const} */ (["host", "seat"])) {
      if (this.keys[role]?.token === token) this.keep(room, { [role]: undefined });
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
    this._room = room;
    const helped = this.role && !this.isHost;
    dropRevoked(room, entries);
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
    const before = this._room;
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
    const room = this._room;
    if (!room) return;
    clearTimeout(this._timer);
    if (this._book?.rules !== rulesOf(room)) return void this._fetchRulebook(room);
    const entries = this._entries.filter(({ seq }) => seq <= room.version);
    this.table = new Table(room, this._book.rulebook, entries, tumbling);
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
