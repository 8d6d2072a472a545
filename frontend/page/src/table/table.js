import { language, t } from "../words/language.js";
import { beforeGame, merged, rescoredRolls } from "./history.js";
import { distinctions } from "./namesakes.js";
import { tableName } from "./table-names.js";

/** @param {V1.Rulebook} rulebook @param {V1.Hand} hand */
export function handName(rulebook, hand) {
  return rulebook.hands.find(({ id }) => id === hand)?.names[language] ?? hand;
}

/** @param {V1.Rulebook["prizes"][number]} prize @param {boolean} numbered */
export const prizeName = (prize, numbered) =>
  (numbered ? prize.numbered_names : prize.names)[language];

/** Whether a game has no lower prizes, as in a final. @param {{ prizes: Record<string, { count: number }> }} room */
export const forTopPrizeAlone = ({ prizes }) =>
  Object.entries(prizes).every(([id, { count }]) => id === "top" || count === 0);

/** Whether neither throws nor time end a round. @param {V1.Rules} rules */
export const hasEndlessRound = ({ free_turns: free }) =>
  Boolean(free && !free.throws_each && !free.round_seconds);

/** Whether a table keeps its own score, and enters only top hands.
 * @param {Pick<V1.Room, "rules" | "dice_mode"> & Parameters<typeof forTopPrizeAlone>[0]} settings */
export const reportsTopHands = (settings) =>
  hasEndlessRound(settings.rules) && settings.dice_mode === "real" && forTopPrizeAlone(settings);

/** @param {V1.Rules} rules */
export const playsByTheDay = (rules) => rules.free_turns?.round_seconds === 86400;

/** A room at one moment, with the rule book that names its hands and prizes. */
export class Table {
  /**
   * @param {V1.Room} room
   * @param {V1.Rulebook} rulebook
   * @param {() => V1.StoryLine[]} story As much as is known, in the page's language.
   * @param {V1.Entry[]} entries As much of the log as is known. Only this game's are kept.
   * @param {V1.Entry | null} tumbling The next roll, whose dice haven't yet come to rest.
   */
  constructor(room, rulebook, story, entries = [], tumbling = null) {
    this.room = room;
    this.rulebook = rulebook;
    this.entries = entries.filter(({ seq }) => seq > beforeGame(room));
    this.story = story;
    this.tumbling = tumbling;
    /** The players whose phones are connected. null if unknown, as in a replay.
     * @type {Set<string> | null} */
    this.here = null;
    /** Whether this phone made the roll at a seq, and worked out these dice.
     * @type {(seq: number, dice: number[]) => boolean} */
    this.isChecked = () => false;
    this._rescored = rescoredRolls(this.entries);
    /** By language. @type {Record<string, Map<string, string>>} */
    this._distinctions = {};
  }

  /** The same table, knowing more of its log. @param {V1.Entry[]} entries */
  withEntries(entries) {
    const { room, rulebook, story, tumbling } = this;
    return new Table(room, rulebook, story, merged(entries, this.entries), tumbling);
  }

  /** The game's story up to this moment. */
  get lines() {
    const { room } = this;
    return this.story().filter(({ seq }) => seq > beforeGame(room) && seq <= room.version);
  }

  /**
   * Who won a top prize with the dice, and with which. `winners` also has anyone who was handed one.
   * @returns {{ player: string, dice: number[], hand: V1.Hand }[]}
   */
  get champions() {
    const { winners, contenders, ended, last_throw: thrown } = this.room;
    const sweep = ended === "sweep" && thrown && this.countsAs(thrown);
    if (sweep) return winners.map((player) => ({ player, dice: sweep.dice, hand: sweep.hand }));
    return contenders.filter(({ player }) => winners.includes(player));
  }

  /** Its number in the game, once the story has come. A skip has none. @param {number} seq */
  throwNumber(seq) {
    return this.story().find((line) => line.seq === seq)?.throw;
  }

  /** What a roll counts as, after any corrections. @param {V1.Entry} entry */
  countsAs({ seq, event }) {
    if (event.type !== "RollRecorded") return null;
    const latest = this.room.last_throw_counts_as;
    return this._rescored.get(seq) ?? (latest?.roll_seq === seq ? latest : event);
  }

  /** null if there is none, or if the host has resumed past it. */
  get roundLimit() {
    const { rules, round } = this.room;
    const lifted =
      round > (rules.max_rounds ?? Infinity) ||
      this.entries.some(({ event }) => event.type === "GameResumed" && event.lifts_round_limit);
    return lifted ? null : rules.max_rounds;
  }

  /** The entry that ended the game, if it is among those known. */
  get ending() {
    return this.entries.filter(({ event }) => event.type === "GameEnded").pop();
  }

  /** Whether the host ended the game at once, and not by calling its last round. */
  get cutShort() {
    if (this.room.ended !== "host") return false;
    const { event } = this.ending ?? {};
    return event?.type === "GameEnded" ? !event.after_round : !this.room.last_round_called;
  }

  get seated() {
    return this.room.players.filter(({ status }) => status !== "left");
  }

  get active() {
    return this.room.players.filter(({ status }) => status === "active");
  }

  /** Under free turns, the ids of the active players who have throws left in this round. */
  get yetToThrow() {
    return this.active.filter(({ throws_left }) => throws_left).map(({ id }) => id);
  }

  /** The last round, if one is known. */
  get lastRound() {
    const rounds = [this.room.closing?.last_round, this.roundLimit].flatMap((x) => x ?? []);
    return rounds.length > 0 ? Math.min(...rounds) : null;
  }

  /** The player whose turn it is. */
  get thrower() {
    return this.player(this.room.turn?.player);
  }

  /** Highest first. */
  get prizes() {
    return this.rulebook.prizes.map(({ id }) => id).reverse();
  }

  /** @param {string | null | undefined} player */
  player(player) {
    return this.room.players.find(({ id }) => id === player);
  }

  /** Someone whose every throw was undone is no longer listed once they leave. @param {string} id */
  playerName(id) {
    const [name, distinction] = [this.player(id)?.name ?? "—", this.distinction(id)];
    return distinction ? t.namesake(name, distinction) : name;
  }

  /** What tells a player from their namesakes, if they have any. @param {string} id */
  distinction(id) {
    const home = this.player(id)?.table;
    if (!home) return (this._distinctions[language] ??= distinctions(this.room.players)).get(id);
    // A finalist is known by their table, which is enough unless a namesake is from it too.
    const together = this.room.players.filter(({ table }) => table?.id === home.id);
    return [tableName(home), distinctions(together).get(id)].filter(Boolean).join(" ");
  }

  /** Options for a select. @param {V1.Player[]} players @returns {[string, string][]} */
  named(players) {
    return players.map(({ id }) => [id, this.playerName(id)]);
  }

  /** @param {V1.Hand} hand */
  handName(hand) {
    return handName(this.rulebook, hand);
  }

  /** @param {V1.Prize} prize */
  prizeName(prize) {
    const known = this.rulebook.prizes.find(({ id }) => id === prize);
    return known ? prizeName(known, this.room.numbered_prizes) : prize;
  }

  /** The host's label, such as "bag of rice", or else the name. @param {V1.Prize} prize */
  prizeLabel(prize) {
    return this.room.prizes[prize].label ?? this.prizeName(prize);
  }
}
