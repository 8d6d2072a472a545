import { language } from "../words/language.js";

/** @param {V1.Rulebook} rulebook @param {V1.Hand} hand */
export function handName(rulebook, hand) {
  return rulebook.hands.find(({ id }) => id === hand)?.names[language] ?? hand;
}

/** A room at one moment, with the rule book that names its hands and prizes. */
export class Table {
  /**
   * @param {V1.Room} room
   * @param {V1.Rulebook} rulebook
   * @param {V1.Entry[]} entries The end of the log.
   * @param {V1.Entry | null} tumbling The next roll, whose dice haven't yet come to rest.
   */
  constructor(room, rulebook, entries = [], tumbling = null) {
    this.room = room;
    this.rulebook = rulebook;
    this.entries = entries;
    this.tumbling = tumbling;
  }

  get seated() {
    return this.room.players.filter(({ status }) => status !== "left");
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
    return this.player(id)?.name ?? "—";
  }

  /** @param {V1.Hand} hand */
  handName(hand) {
    return handName(this.rulebook, hand);
  }

  /** @param {V1.Prize} prize */
  prizeName(prize) {
    return this.rulebook.prizes.find(({ id }) => id === prize)?.names[language] ?? prize;
  }

  /** The host's label, such as "bag of rice", or else the name. @param {V1.Prize} prize */
  prizeLabel(prize) {
    return this.room.prizes[prize].label ?? this.prizeName(prize);
  }
}
