// The settings form, for opening a room and for changing one.
import { h } from "../../dom.js";
import { attempt } from "../../table/attempt.js";
import { loadRulesets } from "../../table/rulesets.js";
import { SettingsDraft } from "../../table/settings-draft.js";
import { language, t } from "../../words/language.js";
import { bound, field, fold, form, NUMBER_IN_FOLD, radios, submit, tick } from "../controls.js";
import { draftForecast } from "../game/forecast.js";
import { closeAfter, openSheet } from "../sheet.js";
import { timerFields, timerSuggestion } from "../game/timer.js";
import { ruleFields } from "./rule-fields.js";

/** @import { Visit } from "../../table/visit.js" */

/** @param {SettingsDraft} draft */
export function titleField(draft) {
  return field(t.roomTitle, h("input", { placeholder: t.titleExample, ...bound(draft, "title") }));
}

/** @param {SettingsDraft} draft */
function prizeFields(draft) {
  const rows = draft.prizesInPlay.map((prize) => {
    const name = draft.rulebook.prizes[draft.prizes.indexOf(prize)].names[language];
    const count = { ...NUMBER_IN_FOLD, min: 0, max: 500, required: true };
    const disabled = draft.status === "finished";
    return h(
      "fieldset.prize-fields",
      { key: prize.id },
      h("legend", name),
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
  return fold(t.prizes, h("p.hint", t.prizesHint), rows.reverse());
}

/** @param {SettingsDraft} draft @param {number} seats How many will play. */
export function settingsFields(draft, seats) {
  return [
    radios(t.dice, t.diceModes, draft.diceMode, (mode) => (draft.diceMode = mode)),
    draft.status === "lobby" && !draft.inBanquet
      ? ruleFields(draft)
      : h("p.hint", draft.inBanquet ? t.rulesOfBanquet : t.rulesFixed),
    prizeFields(draft),
    fold(
      t.access,
      radios(t.whoRolls, t.whoRollsChoices, draft.whoRolls, (who) => (draft.whoRolls = who)),
      timerSuggestion(draft),
      tick(t.lock, draft.locked, (on) => (draft.locked = on)),
    ),
    timerFields(draft),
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
    return form(save, titleField(draft), settingsFields(draft, seated.length), submit(t.save));
  });
}
