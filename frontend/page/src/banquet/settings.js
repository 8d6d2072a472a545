// A banquet's title and its tables' settings, in the form that a room has.
import { h } from "../dom.js";
import { SettingsDraft } from "../table/settings-draft.js";
import { bound, field, tick } from "../views/controls.js";
import { settingsFields } from "../views/host/settings.js";
import { t } from "../words/language.js";

/** The service's own defaults, which the form has to show before it is sent. With real dice a scorer
 * types in every throw. With online dice each guest throws their own, so play must pass over the absent.
 * @type {Record<"real" | "online", Partial<BanquetDraft>>} */
const WITH_DICE = {
  real: { locked: true, whoRolls: "scorers", timerSeconds: "", searchGivesCodes: false },
  online: { locked: false, whoRolls: "own_seat", timerSeconds: "60", timerThen: "away" },
};

/** @param {V1.Banquet} banquet */
function asRoom({ settings, title, status }) {
  const room = { ...settings, title, status: status === "lobby" ? "lobby" : "playing" };
  return /** @type {V1.Room} */ (room);
}

export class BanquetDraft extends SettingsDraft {
  /** @param {V1.Ruleset[]} rulesets @param {V1.Banquet} [banquet] Absent before the opening. */
  constructor(rulesets, banquet) {
    super(rulesets, banquet && asRoom(banquet));
    this.searchGivesCodes = banquet?.search_gives_codes ?? false;
    this._searchGaveCodes = this.searchGivesCodes;
    /** The dice whose defaults were last applied. */
    this._defaultsFor = banquet && this._dice;
    if (banquet) return;
    /** @type {V1.Room["dice_mode"]} */
    this.diceMode = "real";
    // A table with no champion would send nobody to the final.
    this.rules.until_champion = true;
  }

  /** @returns {"real" | "online"} */
  get _dice() {
    return this.diceMode === "real" ? "real" : "online";
  }

  /** Takes in other devices' changes, whose dice bring no defaults. @param {V1.Banquet} banquet */
  followBanquet(banquet) {
    this.followDice();
    this.follow(asRoom(banquet));
    this._defaultsFor = this._dice;
  }

  followDice() {
    if (this._defaultsFor === this._dice) return;
    this._defaultsFor = this._dice;
    Object.assign(this, WITH_DICE[this._dice]);
  }

  /** The request's fields: only those that were changed here, once the banquet is open. */
  fields() {
    this.followDice();
    const { title, ...settings } = this.changes();
    const { locked, whoRolls, timer, searchGivesCodes: gives } = this;
    // New dice bring the service's defaults for whichever of these are left out.
    if (settings.dice_mode)
      Object.assign(settings, { locked, who_rolls: whoRolls, turn_timer: timer });
    // So does a change to or from free turns, for the timer.
    if (settings.rules?.free_turns !== undefined) settings.turn_timer = timer;
    return {
      title,
      settings,
      search_gives_codes: gives === this._searchGaveCodes ? undefined : gives,
    };
  }
}

/** What becomes of the turn of a guest who isn't there. @param {V1.TurnTimer | null} timer */
export const absenceRule = (timer) =>
  timer ? t.absentGuest[timer.then](timer.seconds) : t.absentGuestUntimed;

/**
 * @param {BanquetDraft} draft
 * @param {number} seats How many sit at a table.
 * @param {import("../dom.js").View} [afterTitle]
 */
export function banquetFields(draft, seats, afterTitle) {
  draft.followDice();
  const real = draft.diceMode === "real";
  const title = { placeholder: t.banquetTitleExample, maxlength: 120, ...bound(draft, "title") };
  return [
    field(t.banquetTitle, h("input", title)),
    afterTitle,
    h(
      "div.callout",
      h("p", t.perTable),
      draft.mode !== "top_hands" && h("p", real ? t.realDiceHint : t.onlineDiceHint),
      !real && !draft.rules.free_turns && h("p", absenceRule(draft.timer)),
    ),
    settingsFields(draft, seats, { forBanquet: true }),
    (!real || draft.searchGivesCodes) &&
      h(
        "div",
        tick(t.remoteGuests, draft.searchGivesCodes, (on) => (draft.searchGivesCodes = on)),
        h("p.hint", t.remoteGuestsHint),
      ),
  ];
}
