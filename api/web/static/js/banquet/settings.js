// A banquet's title and its tables' settings, in the form that a room has.
import { h } from "../dom.js";
import { SettingsDraft } from "../table/settings-draft.js";
import { bound, field } from "../views/controls.js";
import { settingsFields } from "../views/host/settings.js";
import { w } from "./words.js";

export class BanquetDraft extends SettingsDraft {
  /** @param {V1.Ruleset[]} rulesets @param {V1.Banquet} [banquet] Absent before the opening. */
  constructor(rulesets, banquet) {
    const status = banquet?.status === "lobby" ? "lobby" : "playing";
    const asRoom = banquet && { ...banquet.settings, title: banquet.title, status };
    super(rulesets, /** @type {V1.Room | undefined} */ (asRoom));
    /** The dice for which `whoRolls` and `locked` were last set. */
    this._accessFor = this.diceMode;
    if (banquet) return;
    /** @type {V1.Room["dice_mode"]} */
    this.diceMode = "real";
    // A table with no champion would send nobody to the final.
    this.rules.until_champion = true;
  }

  /** With real dice a scorer types in every throw. With online dice each guest throws their own. */
  followDice() {
    if (this._accessFor === this.diceMode) return;
    this._accessFor = this.diceMode;
    this.locked = this.diceMode === "real";
    this.whoRolls = this.locked ? "scorers" : "own_seat";
  }

  /** The request's `title` and `settings`. */
  fields() {
    this.followDice();
    const { title, ...settings } = this.changes();
    return { title, settings };
  }

  /** What is saved for a reload: the organiser's choices, without what the service supplies. */
  toJSON() {
    return { ...this, rulesets: undefined, forecast: undefined };
  }
}

/**
 * @param {BanquetDraft} draft
 * @param {number} seats How many sit at a table.
 * @param {import("../dom.js").View} [afterTitle]
 */
export function banquetFields(draft, seats, afterTitle) {
  draft.followDice();
  const title = { placeholder: w.titleExample, maxlength: 120, ...bound(draft, "title") };
  return [
    field(w.banquetTitle, h("input", title)),
    afterTitle,
    h(
      "div.callout",
      h("p", w.perTable),
      h("p", draft.diceMode === "real" ? w.realDiceHint : w.onlineDiceHint),
    ),
    settingsFields(draft, seats),
  ];
}
