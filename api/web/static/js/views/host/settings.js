// The settings form, for opening a room and for changing one.
import { readRulesets } from "../../client/requests.js";
import { h } from "../../dom.js";
import { attempt } from "../../table/attempt.js";
import { SettingsDraft } from "../../table/settings-draft.js";
import { handName } from "../../table/table.js";
import { language, t } from "../../words/language.js";
import { diceRow } from "../bowl.js";
import { bound, field, fold, form, movers, radios, submit, tick } from "../controls.js";
import { draftForecast } from "../game/forecast.js";
import { closeAfter, openSheet } from "../sheet.js";
import { timerFields, timerSuggestion } from "../game/timer.js";

/** @import { Visit } from "../../table/visit.js" */

/** The service refuses a `top_order` without these, so the form doesn't offer to drop them. */
const REQUIRED_HANDS = ["four_reds", "five_of_a_kind", "five_reds", "six_of_a_kind"];

/** A browser can't point at a wrong number inside a closed fold. */
const NUMBER = {
  type: "number",
  inputmode: "numeric",
  oninvalid: (/** @type {any} */ { target }) => (target.closest("details").open = true),
};

/** @param {SettingsDraft} draft */
export function titleField(draft) {
  return field(t.roomTitle, h("input", { placeholder: t.titleExample, ...bound(draft, "title") }));
}

/** @param {SettingsDraft} draft */
function prizeFields(draft) {
  const rows = draft.prizesInPlay.map((prize) => {
    const name = draft.rulebook.prizes[draft.prizes.indexOf(prize)].names[language];
    const count = { ...NUMBER, min: 0, max: 500, required: true };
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

/** @param {SettingsDraft} draft */
function ladderFields(draft) {
  const { rules, fullRulebook } = draft;
  const bestFirst = [...draft.ladder].reverse();
  const rungs = bestFirst.map((hand, index) => {
    const name = handName(fullRulebook, hand);
    const example = fullRulebook.hands.find(({ id }) => id === hand)?.example ?? [];
    const disabled = REQUIRED_HANDS.includes(hand);
    return h(
      "li.row",
      { key: hand },
      tick(
        [name, diceRow(example)],
        rules.top_order.includes(hand),
        (on) => draft.count(hand, on),
        { disabled },
      ),
      movers(bestFirst, index, name, (order) => draft.rank(order.reverse())),
    );
  });
  const sweeps = [...rules.top_order]
    .reverse()
    .map((hand) =>
      tick(handName(fullRulebook, hand), rules.sweeps.includes(hand), (on) =>
        draft.sweep(hand, on),
      ),
    );
  return [
    h("fieldset", h("legend", t.ladder), h("p.hint", t.ladderHint), h("ol.ladder", rungs)),
    h("fieldset", h("legend", t.sweepsChoice), sweeps),
  ];
}

/** @param {SettingsDraft} draft */
function endingFields(draft) {
  const { rules, topPrizeAlone } = draft;
  const limit = { ...NUMBER, min: 1, max: 1000, placeholder: t.noLimit };
  return fold(
    t.howItEnds,
    h(
      "div",
      tick(t.topPrizeAlone, topPrizeAlone, (on) => draft.playForTopPrize(on)),
      h("p.hint", t.topPrizeAloneHint),
    ),
    radios(
      t.closingQuestion[topPrizeAlone ? "final" : "usual"],
      t.closings,
      rules.closing,
      (closing) => (rules.closing = closing),
    ),
    field(t.roundLimit, h("input", { ...limit, ...bound(draft, "maxRounds") })),
    h("p.hint", topPrizeAlone ? t.finalRoundsHint : t.roundLimitHint),
  );
}

/** @param {SettingsDraft} draft */
function ruleFields(draft) {
  const { rules, rulesets } = draft;
  const names = Object.fromEntries(rulesets.map(({ id, names }) => [id, names[language]]));
  const choose = (/** @type {string} */ chosen) =>
    draft.choose(rulesets.find(({ id }) => id === chosen) ?? rulesets[0]);
  /** @param {"combined_prizes" | "two_triples" | "until_champion"} name */
  const toggle = (name) => tick(t.rules[name].true, rules[name], (on) => (rules[name] = on));
  /** @param {keyof typeof t.ruleQuestions} name */
  const choice = (name) =>
    radios(t.ruleQuestions[name], t.rules[name], rules[name], (value) =>
      Reflect.set(rules, name, value),
    );
  return [
    radios(t.ruleset, names, draft.ruleset, choose),
    h("div.callout", toggle("until_champion"), h("p.hint", t.untilChampionHint)),
    endingFields(draft),
    fold(
      t.houseRules,
      h("div", toggle("combined_prizes"), toggle("two_triples")),
      choice("void_penalty"),
      choice("repeat_top"),
      choice("four_reds_tiebreak"),
      choice("five_of_a_kind_tiebreak"),
      ladderFields(draft),
    ),
  ];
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
  const known = await attempt(readRulesets);
  if (!known) return;
  const draft = new SettingsDraft(known.rulesets, room);
  const save = () => closeAfter(visit.send("PATCH", "", draft.changes()));
  openSheet(t.settings, ({ room, seated }) => {
    draft.follow(room);
    return form(save, titleField(draft), settingsFields(draft, seated.length), submit(t.save));
  });
}
