import { BASE_PATH } from "../base-path.js";
import { forgetRoom, markMissing } from "../client/keyring.js";
import { Outbox } from "../client/outbox.js";
import { randomHex, read, refusedAs } from "../client/requests.js";
import { entriesOf } from "../client/shown-in-log.js";
import { follow } from "../client/stream.js";
import { redraw } from "../dom.js";
import { Access } from "./access.js";
import { attempt, report } from "./attempt.js";
import { Autoplay } from "./autoplay.js";
import { Display } from "./display.js";
import { Forecast } from "./forecast.js";
import { merged } from "./history.js";
import { Scorekeeping } from "./scorekeeping.js";

/** @import { Order } from "../client/outbox.js" */
/** @import { Absence, Follower } from "../client/stream.js" */

const KEPT_ENTRIES = 200;

/** A code that is typed straight after the site's address leads to "/r/", even if it is a banquet's.
 * @param {string} code */
function leaveForBanquet(code) {
  const from = location.href;
  read(`/banquets/${code}`).then(
    () => location.href === from && location.replace(`${BASE_PATH}/b/${code}${location.search}`),
    () => {},
  );
}

/** Stands in for the service's own. @param {V1.Room} room @param {V1.Entry[]} entries
 * @returns {V1.Reply} */
const replyFrom = (room, entries) => ({ room, entries, token: null, changes: null, preview: null });

/** This browser's stay in one room. It sends the commands, and passes news on to its parts. */
export class Visit {
  /**
   * @param {string} code As it stands in the address, perhaps as someone typed it.
   * @param {() => void} onDismissed Called when this browser stops being a helper.
   */
  constructor(code, onDismissed) {
    this.code = code;
    /** The latest that is known. Views draw `table` instead. @type {V1.Room | null} */
    this.room = null;
    /** @type {Absence | null} */
    this.gone = null;
    this.offline = false;
    this.access = new Access(code, () => this._keysChanged(), onDismissed);
    this.display = new Display();
    this.autoplay = new Autoplay(this);
    this.forecast = new Forecast();
    this.scorekeeping = this._keepScore();

    /** @type {V1.Entry[]} */
    this._entries = [];
    /** @type {Outbox<V1.Reply>} */
    this._outbox = new Outbox(
      `/rooms/${code}`,
      (reply, order) => this._carriedOut(reply, order),
      () => this.scorekeeping.proceed(),
    );
    /** @type {Follower<V1.Room, V1.Entry>} */
    const follower = {
      seat: () => this.access.keys.seat?.player,
      present: ({ players }) => this.display.showPresence(new Set(players)),
      caughtUp: (room, entries) => this._catchUp(room, entries),
      advanced: (room, entries) => {
        this._advance(room, entries);
        this._settle(room);
      },
      lost: () => {
        this.offline = true;
        this.display.showPresence(null);
      },
      gone: (reason) => this._end(reason),
    };
    this._following = follow(`/rooms/${code}`, follower);
  }

  close() {
    this._following.stop();
    this._outbox.close();
    this.scorekeeping.close();
    this.display.stop();
    this.autoplay.stop();
  }

  /** The room as it is on show. */
  get table() {
    return this.display.table;
  }

  /** The player whose seat this browser holds. */
  get me() {
    return this.table?.player(this.access.keys.seat?.player);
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
  send(method, path, fields, token = this.access.roleToken, options = {}) {
    const { room } = this;
    if (room && path === "/skips" && this.scorekeeping.skip(room, fields ?? {})) {
      return Promise.resolve(replyFrom(room, []));
    }
    return attempt(() => this._command({ method, path, fields, token, ...options }));
  }

  /**
   * Rolls online dice. Naming the turn makes one throw of two phones tapping at once. A failure is thrown.
   * @param {{ id: number, player: string }} turn
   */
  roll({ id, player }) {
    const { access, room } = this;
    const token = room?.who_rolls === "scorers" ? access.roleToken : access.tokenFor(player);
    const fields = { entropy: randomHex(), player, turn: id };
    return this._command({ method: "POST", path: "/rolls", fields, token });
  }

  _keepScore() {
    return new Scorekeeping(this, ({ room, entries }) => this._advance(room, entries));
  }

  /** @param {Order} order */
  async _command(order) {
    await this.scorekeeping.throwsFirst();
    const seen = this.room ? { version: this.room.version, hash: this.room.hash } : undefined;
    try {
      return await this._outbox.send({ ...order, seen });
    } catch (error) {
      if (refusedAs(error, "token_invalid")) this.access.drop(order.token);
      throw error;
    }
  }

  /** @param {V1.Reply | null} reply null for a deleted room. @param {Order} order */
  _carriedOut(reply, { purpose }) {
    if (!reply) return;
    this.access.keepIssued(reply, purpose);
    this._advance(reply.room, reply.entries);
  }

  /** Ends the wait for any command that the log now shows. @param {V1.Room} room */
  _settle(room) {
    this._outbox.settle((command) => {
      const entries = entriesOf(command, this._entries);
      return entries && replyFrom(room, entries);
    });
  }

  /** @param {V1.Room} room @param {V1.Entry[]} entries */
  _catchUp(room, entries) {
    this.offline = false;
    if (this.code !== room.code) {
      // The score sheet is stored under the code as the service spells it.
      this.code = room.code;
      this.scorekeeping.close();
      this.scorekeeping = this._keepScore();
    }
    this._outbox.log = `/rooms/${room.code}`;
    this._learn(room, entries);
    this.display.jumpTo(room, this._entries);
    this.access.checkOldTokens();
    for (const reply of this._outbox.resume()) reply.catch(report);
    this._settle(room);
    this.scorekeeping.follow(this._entries);
  }

  /** News comes twice, in a reply and on the stream, in either order.
   * @param {V1.Room} room @param {V1.Entry[]} entries */
  _advance(room, entries) {
    if (!this.room) return;
    const latest = room.version > this.room.version ? room : this.room;
    this._learn(latest, merged(this._entries, entries));
    this.display.advanceTo(latest, this._entries);
    this.scorekeeping.follow(this._entries);
  }

  /** @param {V1.Room} room @param {V1.Entry[]} entries */
  _learn(room, entries) {
    this.room = room;
    this._entries = entries.slice(-KEPT_ENTRIES);
    this.access.follow(room, this._entries);
    if (room.status !== "playing" || !this.access.role) this.autoplay.stop();
  }

  _keysChanged() {
    this._following.announceSeat();
    redraw();
  }

  /** @param {Absence} reason */
  _end(reason) {
    this.gone = reason;
    this.scorekeeping.close();
    this.display.stop();
    this.autoplay.stop();
    if (reason === "unknown") leaveForBanquet(this.code);
    (reason === "unknown" ? markMissing : forgetRoom)(this.code);
    redraw();
  }
}
