import { keep, recall } from "../storage.js";
import { PastedList } from "../roster/pasted-list.js";
import { knownRulesets } from "./rulesets.js";
import { SettingsDraft } from "./settings-draft.js";

const NAME = "room_draft";
/** So that a list of names isn't left on a shared computer once the tab is closed. */
const AREA = "sessionStorage";

/** A room before it is opened. It outlasts a reload, also on another page such as "What to buy". */
class OpeningDraft {
  constructor() {
    const { names = "", answers, settings } = recall(NAME, AREA) ?? {};
    this.list = Object.assign(new PastedList(), { text: names });
    Object.assign(this.list.review, answers);
    /** @type {SettingsDraft | null} */
    this._settings = null;
    this._savedSettings = settings;
  }

  /** null until the rulesets have been read from the service. */
  get settings() {
    const rulesets = knownRulesets();
    if (rulesets && !this._settings) {
      this._settings = Object.assign(new SettingsDraft(rulesets), this._savedSettings);
    }
    return this._settings;
  }

  save() {
    const { list, _settings, _savedSettings } = this;
    const answers = { answers: list.review.answers, settled: list.review.settled };
    keep(NAME, { names: list.text, answers, settings: _settings ?? _savedSettings }, AREA);
  }
}

export let opening = new OpeningDraft();

export function discardOpening() {
  keep(NAME, null, AREA);
  opening = new OpeningDraft();
}
