// A banquet's seating, settings and time to stop, before it is opened. They survive a reload, as a
// phone may discard the page while its owner is in another app.
import { RosterReview } from "../../roster/review.js";
import { keep, recall } from "../../storage.js";
import { knownRulesets } from "../../table/rulesets.js";
import { BanquetDraft } from "../settings.js";
import { StopDraft } from "../stop-time.js";
import { Seating } from "./seating.js";

const NAME = "banquet_draft";
/** So that a staff list isn't left on a shared computer once the tab is closed. */
const AREA = "sessionStorage";

export class SetupDraft {
  /** Starts from what this tab last saved. */
  constructor() {
    const saved = recall(NAME, AREA) ?? {};
    /** @type {Seating} */
    this.seating = Object.assign(new Seating(), saved.seating);
    this.seating.review = Object.assign(new RosterReview(), saved.seating?.review);
    /** @type {StopDraft} */
    this.stop = Object.assign(new StopDraft(), saved.stop);
    /** @type {BanquetDraft | null} */
    this._settings = null;
    this._savedSettings = saved.settings;
  }

  /** null until the rulesets have been read from the service. */
  get settings() {
    const rulesets = knownRulesets();
    if (rulesets && !this._settings) {
      this._settings = Object.assign(new BanquetDraft(rulesets), this._savedSettings);
    }
    return this._settings;
  }

  save() {
    const { seating, stop } = this;
    keep(NAME, { seating, stop, settings: this._settings ?? this._savedSettings }, AREA);
  }

  static discardSaved() {
    keep(NAME, null, AREA);
  }
}
