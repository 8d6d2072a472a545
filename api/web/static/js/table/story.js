import { readStory } from "../client/requests.js";
import { language } from "../words/language.js";
import { BackgroundRead } from "./background-read.js";

/** @import { Table } from "./table.js" */

const EXPLAINED = ["ThrowUndone", "ThrowCorrected", "PrizeGiven", "GameEnded", "GameResumed"];

/** A plain throw needs no words from the service, so a table's phones don't all ask after each.
 * @param {V1.Entry} entry */
const needsWords = ({ event }) =>
  EXPLAINED.includes(event.type) ||
  (event.type === "RollRecorded" && event.rank !== null) ||
  (event.type === "PrizeAwarded" && event.reason === "host");

/** @param {V1.StoryLine[]} lines @returns {V1.StoryLine[][]} the lines of each command */
export function byCommand(lines) {
  /** @type {Map<number, V1.StoryLine[]>} */
  const commands = new Map();
  for (const line of lines) commands.set(line.seq, [...(commands.get(line.seq) ?? []), line]);
  return [...commands.values()];
}

/** One game in the service's words, which say why each prize and the title moved. */
export class Story {
  /** @param {string} code @param {number} game */
  constructor(code, game) {
    this.code = code;
    this.game = game;
    /** @type {V1.StoryLine[]} */
    this.lines = [];
    this._next = 0;
    this._language = language;
    this._reading = new BackgroundRead();
  }

  /**
   * The lines up to a table's moment, as far as they are known. Views call this each time they are
   * drawn, and any that are missing are then read.
   * @param {Table} table
   */
  upTo({ room, entries }) {
    const unread = entries.filter(({ seq }) => seq > this._next);
    const unknown = room.version - this._next > unread.length;
    const behind = this._next === 0 || unknown || unread.some(needsWords);
    if (behind || this._language !== language) this._reading.start(() => this._read());
    return this.lines.filter(({ seq }) => seq <= room.version);
  }

  async _read() {
    const spoken = language;
    let [lines, next] = spoken === this._language ? [this.lines, this._next] : [[], 0];
    for (let last = Infinity; next < last;) {
      const page = await readStory(this.code, this.game, next);
      [lines, next, last] = [[...lines, ...page.lines], page.next, page.version];
    }
    // A throw that had been read may have been undone since.
    const undone = new Set(lines.map(({ kind, target }) => kind === "undo" && target));
    this.lines = lines.map((line) => ({ ...line, undone: line.undone || undone.has(line.seq) }));
    [this._next, this._language] = [next, spoken];
  }
}
