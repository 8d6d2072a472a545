import { t } from "../words/language.js";
import { Forecast } from "./forecast.js";
import { forTopPrizeAlone, reportsTopHands } from "./table.js";

/** Ticking "the top prize alone" chooses these, so that the first top hand gets replies.
 * @type {Partial<V1.Rules>} */
const FINAL = { until_champion: true, closing: "until_unbeaten" };

/** @typedef {"in_turn" | "at_once" | "daily" | "top_hands"} PlayMode */

/** @type {Record<PlayMode, V1.Rules["free_turns"]>} */
const FREE_TURNS = {
  in_turn: null,
  at_once: { throws_each: 3, round_seconds: null },
  daily: { throws_each: 5, round_seconds: 86400 },
  top_hands: { throws_each: null, round_seconds: null },
};
const USUAL_DAYS = 7;
/** The rules' values that free turns can't have. */
export const NEEDS_AN_ORDER = ["one_more_each", "until_unbeaten", "next_turn_too"];

/** What the form edits, beside its rules and prizes. */
const FIELDS = [
  ...["title", "ruleset", "ladder", "topPrizeAlone", "diceMode", "whoRolls"],
  ...["locked", "timerSeconds", "timerThen", "numberedPrizes", "topHandsOnly"],
];

/** A room's settings while the host edits them. */
export class SettingsDraft {
  forecast = new Forecast();
  /** The rules that FINAL replaced. @type {Partial<V1.Rules>} */
  _beforeFinal = {};
  /** The text in each number's field, by rule. @type {Record<string, string>} */
  _typed = {};

  /**
   * @param {V1.Ruleset[]} rulesets
   * @param {V1.Room} [room] Absent when the room is yet to be opened.
   */
  constructor(rulesets, room) {
    this.rulesets = rulesets;
    this.status = room?.status ?? "lobby";
    this.inBanquet = Boolean(room?.banquet);
    this.title = room?.title ?? "";
    this.ruleset = room?.ruleset ?? rulesets[0].id;
    /** Its lists are replaced and never edited, so a shallow copy is enough. */
    this.rules = { ...(room?.rules ?? rulesets[0].rules) };
    this.topPrizeAlone = room ? forTopPrizeAlone(room) : false;
    this.topHandsOnly = room ? reportsTopHands(room) : false;
    this.diceMode = room?.dice_mode ?? "online";
    this.whoRolls = room?.who_rolls ?? "anyone";
    this.numberedPrizes = room?.numbered_prizes ?? false;
    this.locked = room?.locked ?? false;
    this.timerSeconds = String(room?.turn_timer?.seconds ?? "");
    this.timerThen = room?.turn_timer?.then ?? "roll";
    // A final's lower prizes start at the usual counts, for when its tick is removed.
    const counted = (/** @type {V1.Prize} */ id) => (this._inPlay(id) ? room : undefined);
    /** Lowest first. Each kind is traditionally twice as many as the one above. */
    this.prizes = this.rulebook.prizes.map(({ id }, tier, all) => ({
      id,
      count: String(counted(id)?.prizes[id].count ?? 2 ** (all.length - 1 - tier)),
      label: room?.prizes[id].label ?? "",
    }));
    this.ladder = this._ladder();
    this.original = room && this._fields();
    this._room = room;
  }

  /** Takes in what other devices have changed, except in the fields that were edited here.
   * @param {V1.Room} room */
  follow(room) {
    if (room === this._room) return;
    const [before, now] = [this._room, room].map((each) => new SettingsDraft(this.rulesets, each));
    updateUnedited(this, before, now, FIELDS);
    updateUnedited(this.rules, before.rules, now.rules);
    this.prizes.forEach((prize, at) => updateUnedited(prize, before.prizes[at], now.prizes[at]));
    [this.original, this._room] = [now.original, room];
  }

  get rulebook() {
    return (this.rulesets.find(({ id }) => id === this.ruleset) ?? this.rulesets[0]).rulebook;
  }

  /** The chosen ruleset's names come first, then those of hands that only others have. */
  get fullRulebook() {
    const others = this.rulesets.flatMap(({ rulebook }) => rulebook.hands);
    return { ...this.rulebook, hands: [...this.rulebook.hands, ...others] };
  }

  /** Sets only the rules on which traditions differ, and keeps the host's other choices.
   * @param {V1.Ruleset} ruleset */
  choose({ id, rules }) {
    this.ruleset = id;
    for (const other of this.rulesets) Object.assign(this.rules, changed(rules, other.rules));
    this.ladder = this._ladder();
  }

  /** @param {string} id A rule that may be newer than this page. @returns {any} */
  rule(id) {
    return Reflect.get(this.rules, id);
  }

  /** @param {string} id @param {unknown} value */
  setRule(id, value) {
    Reflect.set(this.rules, id, value);
  }

  /** @param {string} id @param {string} text */
  typeNumber(id, text) {
    this._typed[id] = text;
    this.setRule(id, numberIn(text));
  }

  /** Half-typed text such as "00" stays as it is, until the rule is changed some other way.
   * @param {string} id */
  typedNumber(id) {
    const text = this._typed[id] ?? "";
    return numberIn(text) === this.rule(id) ? text : String(this.rule(id) ?? "");
  }

  /** @returns {PlayMode} */
  get mode() {
    const free = this.rules.free_turns;
    if (!free) return "in_turn";
    if (free.round_seconds) return "daily";
    return this.topHandsOnly ? "top_hands" : "at_once";
  }

  /** Takes back what the last way of playing brought with it. @param {PlayMode} mode */
  chooseMode(mode) {
    if (this.mode === "daily") this.rules.max_rounds = null;
    if (this.topHandsOnly) this.topPrizeAlone = false;
    this.topHandsOnly = mode === "top_hands";
    this.rules.free_turns = FREE_TURNS[mode];
    if (mode === "daily") [this.rules.max_rounds, this.diceMode] = [USUAL_DAYS, "online"];
    if (this.topHandsOnly) {
      [this.rules.max_rounds, this.topPrizeAlone, this.diceMode] = [null, true, "real"];
    }
    this._dropWhatNeedsAnOrder();
  }

  /** @param {string} text Empty for no limit. */
  typeThrowsEach(text) {
    const free = this.rules.free_turns;
    this.rules.free_turns = free && { ...free, throws_each: numberIn(text) };
  }

  _dropWhatNeedsAnOrder() {
    const { rules } = this;
    if (!rules.free_turns) return;
    if (NEEDS_AN_ORDER.includes(rules.closing)) rules.closing = "one_more_round";
    if (NEEDS_AN_ORDER.includes(rules.void_penalty)) rules.void_penalty = "turn";
  }

  /** @param {boolean} alone */
  playForTopPrize(alone) {
    this.topPrizeAlone = alone;
    const { until_champion, closing } = this.rules;
    if (alone) {
      this._beforeFinal = { until_champion, closing };
      Object.assign(this.rules, FINAL, closing !== "none" && { closing });
    } else {
      // A closing that the host has chosen since then stays.
      Object.assign(this.rules, this._beforeFinal, closing !== FINAL.closing && { closing });
    }
    this._dropWhatNeedsAnOrder();
  }

  /** Nobody can roll real dice for the clock, so it skips instead. @returns {V1.TurnTimer | null} */
  get timer() {
    const then = this.diceMode === "real" && this.timerThen === "roll" ? "skip" : this.timerThen;
    return this.timerSeconds && !this.rules.free_turns
      ? { seconds: Number(this.timerSeconds), then }
      : null;
  }

  get prizesInPlay() {
    return this.prizes.filter(({ id }) => this._inPlay(id));
  }

  /** @param {V1.Prize} prize */
  _inPlay(prize) {
    return prize === "top" || !this.topPrizeAlone;
  }

  /** @param {V1.TopHand} hand @param {boolean} counted */
  count(hand, counted) {
    const { top_order } = this.rules;
    this.rules.top_order = this.ladder.filter((id) =>
      id === hand ? counted : top_order.includes(id),
    );
    for (const [id, value] of Object.entries(this.rules)) {
      if (!counted && Array.isArray(value))
        this.setRule(
          id,
          value.filter((x) => x !== hand),
        );
    }
  }

  /** @param {string} id A rule that lists hands. @param {V1.TopHand} hand @param {boolean} listed */
  list(id, hand, listed) {
    const hands = this.rules.top_order.filter((x) =>
      x === hand ? listed : this.rule(id)?.includes(x),
    );
    this.setRule(id, hands);
  }

  /** @param {V1.TopHand[]} ladder */
  rank(ladder) {
    this.ladder = ladder;
    this.rules.top_order = ladder.filter((id) => this.rules.top_order.includes(id));
  }

  /** Why the game couldn't start, if it couldn't. @returns {(() => string) | null} */
  get fault() {
    const { until_champion, closing, max_rounds, free_turns } = this.rules;
    const hasAnEnd = until_champion || closing === "until_unbeaten" || max_rounds || free_turns;
    const hasLowerPrize = this.prizesInPlay.some(({ id, count }) => id !== "top" && Number(count));
    return hasAnEnd || hasLowerPrize || this.status !== "lobby" ? null : () => t.nothingToPlayFor;
  }

  /** What is saved for a reload: the choices, without what the service supplies. */
  toJSON() {
    return { ...this, rulesets: undefined, forecast: undefined };
  }

  /** The request body. It has only what was edited, so as not to undo another device's changes. */
  changes() {
    const fields = this._fields();
    const changes = changed(fields, this.original);
    // A new ruleset resets every rule that isn't sent with it.
    if (changes.ruleset) changes.rules = fields.rules;
    else if (changes.rules) changes.rules = changed(fields.rules, this.original?.rules);
    if (changes.prizes) {
      const prizes = Object.entries(fields.prizes);
      changes.prizes = Object.fromEntries(
        prizes.map(([id, prize]) => [id, changed(prize, this.original?.prizes[id])]),
      );
    }
    return /** @type {V1.Schemas["SettingsBody"]} */ (changes);
  }

  /** The settings that decide how long the game is. */
  game() {
    const { ruleset, rules, prizes } = this._fields();
    const counts = Object.entries(prizes).map(([id, { count }]) => [id, { count }]);
    return { ruleset, rules, prizes: Object.fromEntries(counts) };
  }

  _fields() {
    const prizes = this.prizes.map(({ id, count, label }) => {
      const stock = { count: this._inPlay(id) ? Number(count) : 0, label: label || null };
      return /** @type {const} */ ([id, stock]);
    });
    return {
      title: this.title || null,
      ruleset: this.ruleset,
      rules: { ...this.rules },
      prizes: Object.fromEntries(prizes),
      dice_mode: this.diceMode,
      who_rolls: this.whoRolls,
      locked: this.locked,
      numbered_prizes: this.numberedPrizes,
      turn_timer: this.timer,
    };
  }

  /** Every top hand, lowest first, with those switched off where another ruleset has them.
   * @returns {V1.TopHand[]} */
  _ladder() {
    const ladder = [...this.rules.top_order];
    for (const { rules } of this.rulesets) {
      rules.top_order.forEach(
        (hand, rung) => ladder.includes(hand) || ladder.splice(rung, 0, hand),
      );
    }
    return ladder;
  }
}

/** @param {string} text */
const numberIn = (text) => (text ? Number(text) : null);

/** @param {object} draft @param {object} before @param {object} now @param {string[]} [names] */
function updateUnedited(draft, before, now, names = Object.keys(now)) {
  for (const name of names) {
    const [typed, old] = [draft, before].map((each) => JSON.stringify(Reflect.get(each, name)));
    if (typed === old) Reflect.set(draft, name, Reflect.get(now, name));
  }
}

/** @param {object} now @param {object} [before] @returns {Record<string, unknown>} */
function changed(now, before = {}) {
  const differs = (/** @type {[string, unknown]} */ [name, value]) =>
    JSON.stringify(value) !== JSON.stringify(Reflect.get(before, name));
  return Object.fromEntries(Object.entries(now).filter(differs));
}
