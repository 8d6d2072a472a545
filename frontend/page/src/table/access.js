import { holderOf } from "bobing-client";
import { note, notesOn } from "../notes.js";

/** @import { Room } from "bobing-client" */
/** @import { Visit } from "./visit.js" */

/** What this browser may do in one room, going by the tokens that the library holds. */
export class Access {
  /** @param {Visit} visit @param {() => void} dismissed Called when it stops being a helper. */
  constructor(visit, dismissed) {
    /** Tokens for links made here, by helper or player, since the service shows each only once.
     * @type {Map<string, { token: string, since: number }>} */
    this.issuedLinks = new Map();
    this._visit = visit;
    this._dismissed = dismissed;
  }

  get notes() {
    return notesOn(this._visit.code);
  }

  get tokens() {
    return this._visit.log?.tokens ?? {};
  }

  /** Any role may keep score. undefined for a player or a watcher. */
  get role() {
    return this._visit.log?.role;
  }

  /** Whether this browser may change settings, give out seats and end the game. */
  get manages() {
    return this.role === "host" || this.role === "cohost";
  }

  /** Of this room alone. A banquet's organiser can't delete one table, or pass on its hosting. */
  get isHost() {
    return Boolean(this.tokens.host);
  }

  /** @param {import("../notes.js").Notes} change */
  note(change) {
    note(this._visit.code, change);
  }

  /** @param {Room} log */
  follow(log) {
    log.on("reply", ({ token, room }) => {
      if (!token) return;
      if (token === log.tokens.seat) this.note({ watching: false });
      else if (token !== log.tokens.host) {
        this.issuedLinks.set(holderOf(token), { token, since: room.version });
      }
    });
    log.on("entry", ({ seq, event }) => {
      if (event.type !== "SeatReleased" && event.type !== "PlayerLeft") return;
      const link = this.issuedLinks.get(event.player);
      if (link && seq > link.since) this.issuedLinks.delete(event.player);
    });
    log.on("revoked", (holder) => {
      const wasHelper = /^h\d/.test(holder);
      if (wasHelper) this.note({ dismissed: true });
      const ranBanquet = log.state.banquet && !holder.startsWith("p");
      if ((wasHelper || ranBanquet) && !this.role) this._dismissed();
    });
  }
}
