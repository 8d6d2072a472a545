/** A room's settings while the host edits them. */
export class SettingsDraft {
  /**
   * @param {V1.Ruleset[]} rulesets
   * @param {V1.Room} [room] Absent when the room is yet to be opened.
   */
  constructor(rulesets, room) {
    this.rulesets = rulesets;
    this.status = room?.status ?? "lobby";
    this.title = room?.title ?? "";
    this.ruleset = room?.ruleset ?? rulesets[0].id;
    this.rules = structuredClone(room?.rules ?? rulesets[0].rules);
    this.diceMode = room?.dice_mode ?? "online";
    this.whoRolls = room?.who_rolls ?? "anyone";
    this.locked = room?.locked ?? false;
    /** Lowest first. Each kind is traditionally twice as many as the one above. */
    this.prizes = this.rulebook.prizes.map(({ id }, tier, all) => ({
      id,
      count: String(room?.prizes[id].count ?? 2 ** (all.length - 1 - tier)),
      label: room?.prizes[id].label ?? "",
    }));
    this.ladder = this.#ladder();
    this.original = room && this.#fields();
  }

  get rulebook() {
    return (this.rulesets.find(({ id }) => id === this.ruleset) ?? this.rulesets[0]).rulebook;
  }

  /** The chosen ruleset's names come first, then those of hands that only others have. */
  get fullRulebook() {
    const others = this.rulesets.flatMap(({ rulebook }) => rulebook.hands);
    return { ...this.rulebook, hands: [...this.rulebook.hands, ...others] };
  }

  /** @param {V1.Ruleset} ruleset */
  choose({ id, rules }) {
    this.ruleset = id;
    this.rules = structuredClone(rules);
    this.ladder = this.#ladder();
  }

  /** @param {V1.TopHand} hand @param {boolean} counted */
  count(hand, counted) {
    const { top_order, sweeps } = this.rules;
    this.rules.top_order = this.ladder.filter((id) =>
      id === hand ? counted : top_order.includes(id),
    );
    this.rules.sweeps = sweeps.filter((id) => this.rules.top_order.includes(id));
  }

  /** @param {V1.TopHand} hand @param {boolean} sweeping */
  sweep(hand, sweeping) {
    const { top_order, sweeps } = this.rules;
    this.rules.sweeps = top_order.filter((id) => (id === hand ? sweeping : sweeps.includes(id)));
  }

  /** @param {V1.TopHand[]} ladder */
  rank(ladder) {
    this.ladder = ladder;
    this.rules.top_order = ladder.filter((id) => this.rules.top_order.includes(id));
  }

  /** The request body. Only what changed, as the service refuses some fields once a game is on. */
  changes() {
    const fields = this.#fields();
    const changes = changed(fields, this.original);
    if (changes.ruleset) changes.rules = fields.rules;
    if (changes.prizes) {
      const prizes = Object.entries(fields.prizes);
      changes.prizes = Object.fromEntries(
        prizes.map(([id, prize]) => [id, changed(prize, this.original?.prizes[id])]),
      );
    }
    return changes;
  }

  #fields() {
    const prizes = this.prizes.map(({ id, count, label }) => {
      return /** @type {const} */ ([id, { count: Number(count), label: label || null }]);
    });
    return {
      title: this.title || null,
      ruleset: this.ruleset,
      rules: structuredClone(this.rules),
      prizes: Object.fromEntries(prizes),
      dice_mode: this.diceMode,
      who_rolls: this.whoRolls,
      locked: this.locked,
    };
  }

  /** Every top hand, lowest first, with those switched off where another ruleset has them.
   * @returns {V1.TopHand[]} */
  #ladder() {
    const ladder = [...this.rules.top_order];
    for (const { rules } of this.rulesets) {
      rules.top_order.forEach(
        (hand, rung) => ladder.includes(hand) || ladder.splice(rung, 0, hand),
      );
    }
    return ladder;
  }
}

/** @param {object} now @param {object} [before] @returns {Record<string, unknown>} */
function changed(now, before = {}) {
  const differs = (/** @type {[string, unknown]} */ [name, value]) =>
    JSON.stringify(value) !== JSON.stringify(Reflect.get(before, name));
  return Object.fromEntries(Object.entries(now).filter(differs));
}
