import { BASE_PATH } from "../base-path.js";
import { LogVisit } from "../log-visit.js";
import { bobing } from "../service.js";
import { Access } from "./access.js";
import { AtBanquet } from "./at-banquet.js";
import { attempt } from "./attempt.js";
import { Autoplay } from "./autoplay.js";
import { Cues } from "./cues.js";
import { Display } from "./display.js";
import { FreeThrows } from "./free-throws.js";
import { Scorekeeping } from "./scorekeeping.js";

/** @import { GoneReason, Room } from "bobing-client" */

/** The history is enough to fill the list of recent throws. */
const FOLLOWED = { history: 100, story: true, forecast: true, presence: true };

/** A code that is typed straight after the site's address leads to "/r/", even if it is a banquet's.
 * @param {string} code */
function leaveForBanquet(code) {
  const from = location.href;
  bobing.readBanquet(code).then(
    () => location.href === from && location.replace(`${BASE_PATH}/b/${code}${location.search}`),
    () => {},
  );
}

/** This browser's stay in one room. It passes the library's news on to its parts.
 * @extends {LogVisit<Room>} */
export class Visit extends LogVisit {
  /**
   * @param {string} code
   * @param {() => void} onDismissed Called when this browser stops being a helper.
   */
  constructor(code, onDismissed) {
    super(code, () => bobing.room(code, FOLLOWED));
    /** The latest, once its recent entries have come. Views draw `table` instead.
     * @type {V1.Room | null} */
    this.room = null;
    this.access = new Access(this, onDismissed);
    this.atBanquet = new AtBanquet(this);
    this.cues = new Cues(this);
    this.display = new Display(this);
    this.autoplay = new Autoplay(this);
    this.scorekeeping = new Scorekeeping(this);
    this.freeThrows = new FreeThrows(this);
    /** @type {V1.Entry[]} */
    this._entries = [];
  }

  close() {
    this._stop();
    super.close();
  }

  /** The room as it is on show. */
  get table() {
    return this.display.table;
  }

  /** The player whose seat this browser holds. */
  get me() {
    return this.table?.player(this.log?.player);
  }

  /**
   * Gives a command, after any throws that are waiting. A failure is thrown.
   * @template Reply
   * @param {(room: Room) => Promise<Reply>} give
   */
  async command(give) {
    const room = await this.opened;
    await this.scorekeeping.throwsFirst();
    return give(room);
  }

  /**
   * As `command`, but one at a time, and a failure is put on show.
   * @template Reply
   * @param {(room: Room) => Promise<Reply>} give
   * @returns undefined if it failed
   */
  send(give) {
    return attempt(() => this.command(give));
  }

  /** Rolls online dice for the turn on show. A failure is thrown.
   * @param {{ id: number, player: string }} turn */
  roll({ id, player }) {
    this.cues.thrownTurn = id;
    return this.command((room) => room.roll({ player, turn: id }));
  }

  /** @param {Room} log */
  _begin(log) {
    const typed = this.code;
    super._begin(log);
    if (typed !== log.code) {
      // The score sheet is stored under the code as the service spells it.
      this.scorekeeping.close();
      this.scorekeeping = new Scorekeeping(this);
    }
    this.access.follow(log);
    this.atBanquet.follow(log);
    this.display.prepare(log.state);
    log.on("reset", () => {
      this.room = null;
      this.display.forgetPast();
    });
    log.on("caughtUp", () => this._learn(log, "jumpTo"));
    log.subscribe(() => {
      this.display.showPresence(log.presence);
      const isNews = this.room !== log.state || this._entries !== log.entries;
      if (this.room && isNews) this._learn(log, "advanceTo");
      else this.scorekeeping.proceed();
    });
  }

  /** @param {Room} log @param {"jumpTo" | "advanceTo"} show */
  _learn({ state, entries }, show) {
    [this.room, this._entries] = [state, entries];
    if (state.status !== "playing" || !this.access.role) this.autoplay.stop();
    this.display[show](state, entries);
    this.scorekeeping.follow(entries);
  }

  /** @param {GoneReason} reason */
  _end(reason) {
    this._stop();
    if (reason === "unknown") leaveForBanquet(this.code);
    super._end(reason);
  }

  _stop() {
    this.scorekeeping.close();
    this.display.stop();
    this.cues.close();
    this.autoplay.stop();
  }
}
