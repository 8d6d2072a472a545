import { redraw } from "../dom.js";
import { RETRY_MS } from "./background-read.js";
import { tumbleMs } from "./dice.js";
import { EarlierGame, Replay } from "./replay.js";
import { Table } from "./table.js";

/** @import { Visit } from "./visit.js" */

/** @param {V1.Room} room */
const rulesOf = (room) => JSON.stringify([room.ruleset, room.rules]);

/** What is on show. It trails the room while dice tumble, so as not to give the result away. */
export class Display {
  /** @param {Visit} visit */
  constructor(visit) {
    this._visit = visit;
    /** null until the room and its rule book have been read. @type {Table | null} */
    this.table = null;
    this.replay = new Replay(visit);
    /** @type {{ room: V1.Room, entries: V1.Entry[] } | null} */
    this._latest = null;
    /** @type {{ rules: string, rulebook: V1.Rulebook } | null} */
    this._book = null;
    /** The rules whose book is being read. */
    this._reading = "";
    /** The one that `replay` is of. */
    this._game = 0;
    /** @type {V1.WhoIsHere | null} */
    this._presence = null;
    /** @type {EarlierGame | null} */
    this._earlier = null;
    /** @type {Set<string> | null} */
    this._here = null;
    /** @type {string | undefined} */
    this._thrower = undefined;
    this._timer = 0;
  }

  /** Reads the rule book while the stream is still connecting. @param {V1.Room} room */
  prepare(room) {
    this._readRulebook(room);
  }

  /** The log was restored from a backup. */
  forgetPast() {
    [this._game, this._earlier] = [0, null];
  }

  /** Shows the room at once, as after a break in the stream.
   * @param {V1.Room} room @param {V1.Entry[]} entries */
  jumpTo(room, entries) {
    this._latest = { room, entries };
    this._show();
  }

  /** Shows the room once any new dice have come to rest.
   * @param {V1.Room} room @param {V1.Entry[]} entries */
  advanceTo(room, entries) {
    const thrown = room.last_throw;
    const before = this._latest?.room.version ?? Infinity;
    const justRolled = thrown?.event.type === "RollRecorded" && thrown.seq > before;
    if (justRolled) this._visit.cues.rolled(thrown, this._latest?.room.turn?.id);
    if (justRolled && tumbleMs()) this._show(thrown);
    this._latest = { room, entries };
    if (!this.table?.tumbling) this._show();
  }

  /** @param {V1.WhoIsHere | null} presence null while it isn't known. */
  showPresence(presence) {
    if (presence === this._presence) return;
    const here = presence && new Set(presence.players);
    [this._presence, this._here] = [presence, here];
    if (this.table) this.table.here = here;
    redraw();
  }

  /** @param {string} [player] Who is really to throw, while the room lacks the latest throws. */
  showThrower(player) {
    if (player === this._thrower) return;
    this._thrower = player;
    if (!this.table?.tumbling) this._show();
  }

  /** @param {Table} current @param {number} game */
  earlierGame(current, game) {
    if (this._earlier?.game !== game) this._earlier = new EarlierGame(this._visit, current, game);
    this._earlier.load();
    return this._earlier;
  }

  /** Nothing more is read or drawn. */
  stop() {
    this._latest = null;
  }

  /** @param {V1.Entry | null} tumbling */
  _show(tumbling = null) {
    if (!this._latest) return;
    const { room, entries } = this._latest;
    clearTimeout(this._timer);
    if (this._book?.rules !== rulesOf(room)) return void this._readRulebook(room);
    if (this._game !== room.game) [this._game, this.replay] = [room.game, new Replay(this._visit)];
    if (room.status !== "finished") this.replay.stop();
    const known = entries.filter(({ seq }) => seq <= room.version);
    const turn = room.turn && { ...room.turn, player: this._thrower ?? room.turn.player };
    const story = () => this._visit.log?.story ?? [];
    this.table = new Table({ ...room, turn }, this._book.rulebook, story, known, tumbling);
    this.table.here = this._here;
    this.table.isChecked = (seq, dice) => this._visit.log?.checkedRolls.get(seq) === dice.join("");
    if (tumbling) this._timer = setTimeout(() => this._show(), tumbleMs());
    else this._visit.cues.follow(room);
    redraw();
  }

  /** @param {V1.Room} room */
  async _readRulebook(room) {
    const [rules, { log }] = [rulesOf(room), this._visit];
    if (!log || rules === this._reading) return;
    this._reading = rules;
    const rulebook = await log.rulebook().catch(() => null);
    if (rules !== this._reading) return;
    this._reading = "";
    if (!rulebook) return void (this._timer = setTimeout(() => this._show(), RETRY_MS));
    this._book = { rules, rulebook };
    this._show();
  }
}
