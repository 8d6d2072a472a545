import { redraw } from "../dom.js";
import { bobing } from "../service.js";
import { report } from "./attempt.js";
import { BackgroundRead } from "./background-read.js";
import { beforeGame } from "./history.js";
import { byCommand, earlierStory } from "./story.js";
import { Table } from "./table.js";

/** @import { Visit } from "./visit.js" */

/** The kinds of line that change nothing on the table, so the replay doesn't stop at them. */
const PASSED_OVER = ["seat", "room", "turn"];

/** The lines of each command that the replay stops at, from the start to the result.
 * @param {Table} finished */
export function stepsOf({ lines, room }) {
  const rematch = room.game > 1 ? beforeGame(room) + 1 : 0;
  return byCommand(lines.filter(({ kind, seq }) => !PASSED_OVER.includes(kind) && seq > rematch));
}

/** A finished game at an earlier command. The service rebuilds each moment, through `?at=`. */
export class Replay {
  /** @param {Visit} visit */
  constructor(visit) {
    this._visit = visit;
    /** The command that the slider is at; null at the end. @type {number | null} */
    this.seq = null;
    /** The moment on show, which trails the slider. @type {{ seq: number, table: Table } | null} */
    this.moment = null;
    /** The game's corrections and the rolls that they name. @type {V1.Entry[]} */
    this._corrections = [];
    /** The hash of the room for which they were read. */
    this._readAt = "";
    this._fetching = false;
  }

  /** The roll that the command on show corrects, if it is a correction. */
  get correctedRoll() {
    const { event } = this._corrections.find(({ seq }) => seq === this.moment?.seq) ?? {};
    if (event?.type !== "ThrowCorrected") return undefined;
    return this._corrections.find(({ seq }) => seq === event.throw_seq);
  }

  /** The corrections, still to come, of throws that were made by the moment on show. */
  get laterCorrections() {
    const now = this.moment?.table.room.version ?? Infinity;
    return this._corrections.flatMap(({ seq, event }) =>
      event.type === "ThrowCorrected" && event.throw_seq <= now && now < seq ? event : [],
    );
  }

  stop() {
    this.seq = this.moment = null;
  }

  /** One request at a time, always for where the slider now is.
   * @param {Table} finished @param {number} seq */
  async seek({ room: last, rulebook, story }, seq) {
    this.seq = seq;
    if (this._fetching) return;
    this._fetching = true;
    try {
      if (this._readAt !== last.hash) await this._readCorrections(last);
      for (let shown = 0; this.seq !== null && this.seq !== shown; redraw()) {
        shown = this.seq;
        const room = await bobing.readRoom(last.code, { at: shown });
        // A later correction's dice would contradict this moment's prizes, title and story.
        const soFar = this._corrections.filter(({ seq }) => seq <= room.version);
        const table = new Table(room, rulebook, story, soFar);
        if (this.seq !== null) this.moment = { seq: shown, table };
      }
    } catch (error) {
      this.stop();
      report(error);
    } finally {
      this._fetching = false;
    }
  }

  /** @param {V1.Room} finished */
  async _readCorrections(finished) {
    const entries = await (
      await this._visit.opened
    ).readEntries(beforeGame(finished), finished.version);
    const seqs = entries.flatMap(({ seq, event }) =>
      event.type === "ThrowCorrected" && seq <= finished.version ? [event.throw_seq, seq] : [],
    );
    this._corrections = entries.filter(({ seq }) => seqs.includes(seq));
    this._readAt = finished.hash;
  }
}

/** A game that a rematch followed. */
export class EarlierGame {
  /** @param {Visit} visit @param {Table} current @param {number} game */
  constructor(visit, current, game) {
    this._visit = visit;
    this.game = game;
    this.replay = new Replay(visit);
    /** null until it has been read. @type {Table | null} */
    this.table = null;
    this._reading = new BackgroundRead();
    this._current = current;
  }

  /** Views call this each time they are drawn. */
  load() {
    if (!this.table) this._reading.start(() => this._read());
  }

  async _read() {
    const { room: now, rulebook: ours } = this._current;
    const [room, { rulesets }] = await Promise.all([
      bobing.readRoom(now.code, { game: this.game }),
      bobing.rulesets(),
    ]);
    // The room's rule book is today's, and that game may have had another tradition or more hands.
    const its = rulesets.find(({ id }) => id === room.ruleset)?.rulebook ?? ours;
    const books = [its, ours, ...rulesets.map(({ rulebook }) => rulebook)];
    const rulebook = { ...its, hands: books.flatMap(({ hands }) => hands) };
    this.table = new Table(room, rulebook, earlierStory(await this._visit.opened, this.game));
  }
}
