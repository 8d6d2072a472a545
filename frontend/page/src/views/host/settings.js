// The settings form, for opening a room and for changing one.
import { h } from "../../dom.js";
import { attempt } from "../../table/attempt.js";
import { loadRulesets } from "../../table/rulesets.js";
import { SettingsDraft } from "../../table/settings-draft.js";
import { prizeName } from "../../table/table.js";
import { t } from "../../words/language.js";
import {
  bound,
  button,
  field,
  fold,
  longForm,
  NUMBER_IN_FOLD,
  radios,
  submit,
  tick,
} from "../controls.js";
import { draftForecast } from "../game/forecast.js";
import { closeAfter, openSheet } from "../sheet.js";
import { timerFields, timerSuggestion } from "../game/timer.js";
import { playModeFields } from "./play-mode.js";
import { ruleFields } from "./rule-fields.js";

/** @import { Visit } from "../../table/visit.js" */

/** @param {SettingsDraft} draft */
export function titleField(draft) {
  return field(t.roomTitle, h("input", { placeholder: t.titleExample, ...bound(draft, "title") }));
}

/** @param {SettingsDraft} draft */
function prizeFields(draft) {
  const rows = draft.prizesInPlay.map((prize) => {
    const name = prizeName(
      draft.rulebook.prizes[draft.prizes.indexOf(prize)],
      draft.numberedPrizes,
    );
    const count = { ...NUMBER_IN_FOLD, min: 0, max: 500, required: true };
    const disabled = draft.status === "finished";
    return h(
      "fieldset.prize-fields",
      { key: prize.id },
      h("legend", name, " ", h("small", t.wonWith[prize.id])),
      h("input", {
        ...count,
        disabled,
        "aria-label": t.countOf(name),
        ...bound(prize, "count"),
      }),
      h("input", {
        placeholder: t.labelExample,
        "aria-label": t.labelOf(name),
        ...bound(prize, "label"),
      }),
    );
  });
  return fold(
    t.prizes,
    h("p.hint", t.prizesHint),
    tick(t.numberPrizes, draft.numberedPrizes, (on) => (draft.numberedPrizes = on)),
    rows.reverse(),
  );
}

/** @param {SettingsDraft} draft */
const nothingToPlayFor = (draft) =>
  h(
    "div.callout.stack.tight",
    h("p", { role: "status" }, t.nothingToPlayFor),
    !draft.inBanquet && button(t.topPrizeAlone, () => draft.playForTopPrize(true)),
  );

/** @param {SettingsDraft} draft @param {number} seats How many will play. */
export function settingsFields(draft, seats, { forBanquet = false } = {}) {
  const rulesCanChange = draft.status === "lobby" && !draft.inBanquet;
  return [
    rulesCanChange && playModeFields(draft, forBanquet),
    draft.mode !== "top_hands" &&
      radios(t.dice, t.diceModes, draft.diceMode, (mode) => (draft.diceMode = mode)),
    rulesCanChange
      ? [!draft.original && h("p.hint", t.defaultsWillDo), ruleFields(draft)]
      : h("p.hint", draft.inBanquet ? t.rulesOfBanquet : t.rulesFixed),
    fold(
      t.access,
      radios(t.whoRolls, t.whoRollsChoices, draft.whoRolls, (who) => (draft.whoRolls = who)),
      timerSuggestion(draft),
      tick(t.lock, draft.locked, (on) => (draft.locked = on)),
    ),
    timerFields(draft),
    // Last, so that the counts are next to the forecast that they change.
    prizeFields(draft),
    draft.fault && nothingToPlayFor(draft),
    draft.status === "lobby" && draftForecast(draft, seats),
  ];
}

/** @param {Visit} visit @param {V1.Room} room */
export async function openSettings(visit, room) {
  const rulesets = await attempt(loadRulesets);
  if (!rulesets) return;
  const draft = new SettingsDraft(rulesets, room);
  const save = () => closeAfter(visit.send((log) => log.changeSettings(draft.changes())));
  openSheet(t.settings, ({ room, seated }) => {
    draft.follow(room);
    return longForm(save, titleField(draft), settingsFields(draft, seated.length), submit(t.save));
  });
}
