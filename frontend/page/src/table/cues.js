// What this device signals without being looked at. Ten phones at one table would be a din, so a
// throw sounds only on the thrower's and on the TV.
import { isBigScreen } from "../big-screen.js";
import { play, vibrate } from "../sound/speaker.js";
import { keep, recall } from "../storage.js";
import { t } from "../words/language.js";

/** @import { Visit } from "./visit.js" */

const THIS_TAB = Math.random();

export class Cues {
  /** @param {Visit} visit */
  constructor(visit) {
    this._visit = visit;
    /** The id of the last turn that was thrown from this device. */
    this.thrownTurn = 0;
    /** Under free turns, the player whom it last threw for. */
    this.thrownFor = "";
    /** The latest roll that was seen live. @type {{ seq: number, fromHere: boolean } | null} */
    this._roll = null;
    /** @type {V1.Room | null} */
    this._shown = null;
    this._watchWhileHidden = this._watchWhileHidden.bind(this);
    // It captures, so as to run before the library's own listener closes the stream.
    addEventListener("visibilitychange", this._watchWhileHidden, true);
    addEventListener("storage", this._watchWhileHidden);
  }

  close() {
    removeEventListener("visibilitychange", this._watchWhileHidden, true);
    removeEventListener("storage", this._watchWhileHidden);
  }

  get isMyTurn() {
    const { me, table, gone } = this._visit;
    return Boolean(me) && !gone && table?.thrower === me && !isBigScreen();
  }

  /** Not only when the page is drawn, which a hidden tab never is. */
  showInTab() {
    const title = this._visit.table?.room.title;
    document.title = [this.isMyTurn && `🎲 ${t.yourTurn}`, title, t.brand]
      .filter(Boolean)
      .join(" · ");
  }

  /** @param {V1.Entry} roll @param {number | undefined} turn The id of the turn that it used. */
  rolled({ seq, event }, turn) {
    if (event.type !== "RollRecorded") return;
    const fromHere = turn ? turn === this.thrownTurn : event.player === this.thrownFor;
    this._roll = { seq, fromHere };
    // Real dice make their own sound.
    if (event.source !== "real" && this._soundsFor(event.player)) play("dice");
  }

  /** Call this once any dice have come to rest. @param {V1.Room} room */
  follow(room) {
    const before = this._shown;
    this._shown = room;
    this._watchWhileHidden();
    if (!before || !t) return;
    this.showInTab();
    const [leader] = room.contenders;
    const takesLead =
      leader &&
      leader.roll_seq === this._roll?.seq &&
      leader.player !== before.contenders[0]?.player;
    const wins = before.status === "playing" && room.winners.length > 0;
    if (takesLead ? this._soundsFor(leader.player) : wins && this._belongsTo(room.winners)) {
      play("champion");
    }
    // Someone who passes one phone round the table is already looking at it.
    const justThrew = before.turn?.id === this.thrownTurn;
    const hasNewThrows = room.round > before.round && this._visit.me?.throws_left && !isBigScreen();
    if (hasNewThrows || (this.isMyTurn && room.turn?.id !== before.turn?.id && !justThrew)) {
      play("turn");
      vibrate();
    }
  }

  /** @param {string} thrower */
  _soundsFor(thrower) {
    return this._roll?.fromHere || this._belongsTo([thrower]);
  }

  /** The TV is everyone's. @param {string[]} players */
  _belongsTo(players) {
    return isBigScreen() || players.some((id) => id === this._visit.log?.player);
  }

  /** A browser has few connections to a host, so only the player's last-seen tab keeps one.
   * @param {Event} [event] */
  _watchWhileHidden(event) {
    const { log } = this._visit;
    const mayGetTurn = Boolean(log?.player) && log?.state.status !== "finished";
    if (mayGetTurn && event?.type === "visibilitychange") keep("watching_tab", THIS_TAB);
    log?.followWhileHidden(mayGetTurn && recall("watching_tab") === THIS_TAB);
  }
}
