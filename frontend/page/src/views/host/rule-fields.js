// The house rules' part of the settings form, drawn from the service's description of each rule.
import { h } from "../../dom.js";
import { describedRules } from "../../table/rulesets.js";
import { NEEDS_AN_ORDER } from "../../table/settings-draft.js";
import { handName } from "../../table/table.js";
import { language, phraseFor, t } from "../../words/language.js";
import { diceRow } from "../bowl.js";
import { field, fold, movers, NUMBER_IN_FOLD, radios, tick } from "../controls.js";

/** @import { SettingsDraft } from "../../table/settings-draft.js" */
/** @typedef {(draft: SettingsDraft, rule: V1.HouseRule) => import("../../dom.js").View} RuleField */

/** @param {V1.HouseRule} rule */
const hintOf = ({ hint }) => hint && h("p.hint", hint);

/** @type {RuleField} */
const onOffField = (draft, rule) => [
  tick(rule.label, draft.rule(rule.id), (on) => draft.setRule(rule.id, on)),
  hintOf(rule),
];

/** @type {RuleField} */
function oneOfField(draft, rule) {
  const options = rule.choices
    .filter(({ value }) => !(draft.rules.free_turns && NEEDS_AN_ORDER.includes(String(value))))
    .map(({ value, name, sentence }) => [value, sentence ?? name]);
  const choose = (/** @type {string} */ value) => draft.setRule(rule.id, value);
  return [
    radios(rule.label, Object.fromEntries(options), draft.rule(rule.id), choose),
    hintOf(rule),
  ];
}

/** @type {RuleField} */
function numberField(draft, rule) {
  const input = h("input", {
    ...NUMBER_IN_FOLD,
    min: rule.minimum,
    max: rule.maximum,
    required: rule.unset === null,
    placeholder: rule.unset,
    autocomplete: "off",
    value: draft.typedNumber(rule.id),
    oninput: (/** @type {any} */ { target }) => draft.typeNumber(rule.id, target.value),
  });
  return [field(rule.label, input), hintOf(rule)];
}

/** @type {RuleField} */
function ladderField(draft, rule) {
  const { rules, fullRulebook } = draft;
  const bestFirst = [...draft.ladder].reverse();
  const rungs = bestFirst.map((hand, index) => {
    const name = handName(fullRulebook, hand);
    const example = fullRulebook.hands.find(({ id }) => id === hand)?.example ?? [];
    const disabled = rule.choices.some(({ value, required }) => value === hand && required);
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
  return h("fieldset", h("legend", rule.label), hintOf(rule), h("ol.ladder", rungs));
}

/** @type {RuleField} */
function handsField(draft, rule) {
  const ticks = [...draft.rules.top_order]
    .reverse()
    .map((hand) =>
      tick(handName(draft.fullRulebook, hand), draft.rule(rule.id)?.includes(hand), (on) =>
        draft.list(rule.id, hand, on),
      ),
    );
  return h("fieldset", h("legend", rule.label), hintOf(rule), ticks);
}

/** Tick boxes and free turns are drawn apart, and a kind that is newer than this page not at all.
 * @type {Partial<Record<V1.HouseRule["kind"], RuleField>>} */
const FIELDS = {
  choice: oneOfField,
  number: numberField,
  hand_order: ladderField,
  hands: handsField,
};

/** With no lower prizes, two of the rules mean something else. @param {V1.HouseRule} rule */
function inFinal(rule) {
  if (rule.id === "closing") return { ...rule, label: t.finalClosing };
  return rule.id === "max_rounds" ? { ...rule, hint: t.finalRoundsHint } : rule;
}

/** @param {SettingsDraft} draft @param {V1.HouseRule[]} rules */
function sectionFields(draft, rules) {
  const ticks = rules.filter(({ kind }) => kind === "on_off").map((x) => onOffField(draft, x));
  return [
    ticks.length > 0 && h("div", ticks),
    rules.map((rule) => FIELDS[rule.kind]?.(draft, draft.topPrizeAlone ? inFinal(rule) : rule)),
  ];
}

/** @param {SettingsDraft} draft */
export function ruleFields(draft) {
  const { rulesets } = draft;
  const names = Object.fromEntries(rulesets.map(({ id, names }) => [id, names[language]]));
  const choose = (/** @type {string} */ chosen) =>
    draft.choose(rulesets.find(({ id }) => id === chosen) ?? rulesets[0]);
  const rules = describedRules();
  const main = rules.filter(({ section }) => section === "main");
  const ending = rules.filter(({ section }) => section === "ending");
  const others = rules.filter((rule) => !main.includes(rule) && !ending.includes(rule));
  return [
    fold(
      t.ruleset,
      radios(t.chooseTradition, names, draft.ruleset, choose),
      h("p.hint", phraseFor(t.traditions, draft.ruleset)),
    ),
    !draft.topHandsOnly &&
      fold(
        t.howItEnds,
        h(
          "p.hint",
          t.endingTerms,
          !draft.rules.free_turns && [t.betweenSentences, t.roundIsOneThrow],
        ),
        sectionFields(draft, main),
        h(
          "div",
          tick(t.topPrizeAlone, draft.topPrizeAlone, (on) => draft.playForTopPrize(on)),
          h("p.hint", t.topPrizeAloneHint),
        ),
        sectionFields(draft, ending),
      ),
    fold(t.houseRules, h("p.hint", t.houseRuleTerms), sectionFields(draft, others)),
  ];
}
