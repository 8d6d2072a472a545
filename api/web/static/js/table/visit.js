import { dropRevoked, forgetRoom, keepKeys, keyring } from "../client/keyring.js";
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

  /** @type {V1.Room | null} */
  #room = null;
  /** @type {V1.Entry[]} */
  #entries = [];
  /** @type {{ rules: string, rulebook: V1.Rulebook } | null} */
  #book = null;
  #timer = 0;
  #stopFollowing;

  /** @param {string} code As it stands in the address, perhaps as someone typed it. */
  constructor(code) {
    this.code = code;
    this.#stopFollowing = follow(code, {
      caughtUp: (room, entries) => {
        this.offline = false;
        this.code = room.code;
        this.#entries = [];
        this.#learn(room, entries);
        this.#show();
      },
      advanced: (room, entries) => this.#advance(room, entries),
      lost: () => {
        this.offline = true;
        redraw();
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
    this.#stopFollowing();
    this.autoplay.stop();
  }

  get keys() {
    return keyring()[this.code] ?? {};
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
    const { seat, host } = this.keys;
    return (seat?.player === player ? seat : (host ?? seat))?.token;
  }

  /**
   * Sends a command, as the host unless another token is given. A failure is put on show.
   * @param {string} method
   * @param {string} path Under the room's own.
   * @param {object} [fields]
   * @param {string} [token]
   * @param {string} [ifMatch]
   * @returns {Promise<V1.Reply | undefined>} undefined if it failed
   */
  send(method, path, fields, token = this.keys.host?.token, ifMatch) {
    return attempt(() => this.command(method, path, fields, token, ifMatch));
  }

  /** As `send`, but a failure is thrown. @type {typeof sendCommand} */
  async command(method, path, fields, token, ifMatch) {
    try {
      const reply = await sendCommand(method, `/rooms/${this.code}${path}`, fields, token, ifMatch);
      if (reply) this.#advance(reply.room, reply.entries);
      return reply;
    } catch (error) {
      if (refusedAs(error, "token_invalid")) this.#dropToken(token);
      throw error;
    }
  }

  /** @param {string | undefined} token */
  #dropToken(token) {
    for (const role of /** @type {const} */ (["host", "seat"])) {
      if (this.#room && this.keys[role]?.token === token) {
        keepKeys(this.#room, { [role]: undefined });
      }
    }
  }

  /** @param {V1.Room} room @param {V1.Entry[]} entries */
  #learn(room, entries) {
    this.#entries = merged(this.#entries, entries).slice(-KEPT_ENTRIES);
    this.#room = room;
    dropRevoked(room, entries);
    if (room.status !== "finished") this.replay.stop();
    if (room.status !== "playing" || !this.isHost) this.autoplay.stop();
  }

  /** News comes twice, in a reply and on the stream, in either order.
   * @param {V1.Room} room @param {V1.Entry[]} entries */
  #advance(room, entries) {
    const before = this.#room;
    if (!before) return;
    const thrown = room.last_throw;
    const justRolled = thrown?.event.type === "RollRecorded" && thrown.seq > before.version;
    const animate = justRolled && !reducedMotion.matches;
    if (animate) this.#show(thrown);
    this.#learn(room.version > before.version ? room : before, entries);
    if (!this.table?.tumbling) this.#show();
  }

  /** @param {V1.Entry | null} tumbling */
  #show(tumbling = null) {
    const room = this.#room;
    if (!room) return;
    clearTimeout(this.#timer);
    if (this.#book?.rules !== rulesOf(room)) return void this.#fetchRulebook(room);
    const entries = this.#entries.filter(({ seq }) => seq <= room.version);
    this.table = new Table(room, this.#book.rulebook, entries, tumbling);
    if (tumbling) this.#timer = setTimeout(() => this.#show(), TUMBLE_MS);
    redraw();
  }

  /** @param {V1.Room} room */
  async #fetchRulebook(room) {
    try {
      this.#book = { rules: rulesOf(room), rulebook: await readRulebook(room.code) };
      this.#show();
    } catch {
      if (!this.gone) this.#timer = setTimeout(() => this.#show(), 2000);
    }
  }
}
