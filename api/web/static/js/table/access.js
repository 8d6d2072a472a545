import { banquetKeys, forgetBanquetKey, holderOf } from "../client/banquet-keys.js";
import { DISMISSED, dropRevoked, issuedKeys, keepKeys, keyring } from "../client/keyring.js";
import { refusedAs, tryToken } from "../client/requests.js";

/** What this browser may do in one room, going by the tokens that it holds. */
export class Access {
  /**
   * @param {string} code
   * @param {() => void} changed Called when a token has been kept or dropped.
   * @param {() => void} dismissed Called when this browser stops being a helper.
   */
  constructor(code, changed, dismissed) {
    this.code = code;
    /** Tokens for links made here, by helper or player, since the service shows each only once.
     * @type {Map<string, { token: string, since: number }>} */
    this.issuedLinks = new Map();
    /** @type {V1.Room | null} */
    this._room = null;
    /** The oldest entry that has been searched for revoked tokens. */
    this._searchedFrom = 0;
    this._changed = changed;
    this._dismissed = dismissed;
  }

  get keys() {
    return keyring()[this.code] ?? {};
  }

  /** The organiser's or a cohost's, if this room is part of a banquet that this browser runs. */
  get banquetToken() {
    const banquet = this._room?.banquet;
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

  /** @param {string} player @returns the token with which to act for that player */
  tokenFor(player) {
    const { seat } = this.keys;
    return seat?.player === player ? seat.token : (this.roleToken ?? seat?.token);
  }

  /** @param {V1.Room} room @param {import("../client/keyring.js").Keys} change */
  keep(room, change) {
    keepKeys(room, change);
    this._changed();
  }

  /** Keeps any token in a reply. @param {V1.Reply} reply @param {string} [purpose] */
  keepIssued(reply, purpose) {
    const { room, entries, token } = reply;
    this.keep(room, issuedKeys(reply, purpose));
    if (!token) return;
    const link = { token, since: room.version };
    for (const { event } of purpose === "link" ? entries : []) {
      if (event.type === "HelperAdded") this.issuedLinks.set(event.helper, link);
      if (event.type === "SeatClaimed") this.issuedLinks.set(event.player, link);
    }
    // The reply may be an old one, repeated after a reload.
    this.checkOldTokens();
  }

  /** Drops the tokens and links that the log shows to be revoked.
   * @param {V1.Room} room @param {V1.Entry[]} entries The recent ones. */
  follow(room, entries) {
    [this.code, this._room, this._searchedFrom] = [room.code, room, entries[0]?.seq ?? 0];
    const wasHelper = this.role && !this.isHost;
    dropRevoked(room, entries);
    for (const { seq, event } of entries) {
      if (event.type !== "SeatReleased" && event.type !== "PlayerLeft") continue;
      const link = this.issuedLinks.get(event.player);
      if (link && seq > link.since) this.issuedLinks.delete(event.player);
    }
    if (wasHelper && !this.role) this._dismissed();
    this._changed();
  }

  /** Asks the service about tokens that may have been revoked before the recent entries. */
  checkOldTokens() {
    for (const role of /** @type {const} */ (["host", "seat"])) {
      const key = this.keys[role];
      if (!key || key.since + 1 >= this._searchedFrom) continue;
      const { token } = key;
      tryToken(this.code, token, "player" in key ? key.player : undefined).then(
        ({ room }) =>
          this.keys[role]?.token === token &&
          this.keep(room, { [role]: { ...this.keys[role], since: room.version } }),
        (error) => refusedAs(error, "token_invalid") && this.drop(token),
      );
    }
  }

  /** @param {string | undefined} token One that the service has refused. */
  drop(token) {
    const room = this._room;
    if (!room || !token) return;
    for (const role of /** @type {const} */ (["host", "seat"])) {
      if (this.keys[role]?.token === token) this.keep(room, { [role]: undefined });
    }
    if (room.banquet && this.banquetToken === token) {
      forgetBanquetKey(room.banquet.code);
      this._dismissed();
    }
    if (this.keys.helper?.token === token) {
      this.keep(room, DISMISSED);
      this._dismissed();
    }
  }
}
