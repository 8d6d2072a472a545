// The settings form, for opening a room and for changing one.
import { readRulesets } from "../client/requests.js";
import { h } from "../dom.js";
import { attempt } from "../table/attempt.js";
import { SettingsDraft } from "../table/settings-draft.js";
import { handName } from "../table/table.js";
import { language, t } from "../words/language.js";
import { diceRow } from "./bowl.js";
import { bound, field, form, movers, radios, submit, tick } from "./controls.js";
import { closeAfter, openSheet } from "./sheet.js";

/** @import { View } from "../dom.js" */
/** @import { Visit } from "../table/visit.js" */

/** The service refuses a `top_order` without these, so the form doesn't offer to drop them. */
const REQUIRED_HANDS = ["four_reds", "five_of_a_kind", "five_reds", "six_of_a_kind"];

/** @param {string} title @param {...View} children */
const fold = (title, ...children) => h("details", h("summary", title), h("div.stack", children));

/** @param {SettingsDraft} draft */
export function titleField(draft) {
  return field(t.roomTitle, h("input", { placeholder: t.titleExample, ...bound(draft, "title") }));
}

/** @param {SettingsDraft} draft */
function prizeFields(draft) {
  const rows = draft.prizes.map((prize, tier) => {
    const name = draft.rulebook.prizes[tier].names[language];
    const count = { type: "number", min: 0, max: 500, required: true, inputmode: "numeric" };
    const disabled = draft.status === "finished";
    // A browser can't point at a wrong count inside a closed fold.
    const oninvalid = (/** @type {any} */ { target }) => (target.closest("details").open = true);
    return h(
      "fieldset.prize-fields",
      h("legend", name),
      h("input", {
        ...count,
        disabled,
        oninvalid,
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
    fold(
      t.houseRules,
      h("div", toggle("combined_prizes"), toggle("two_triples")),
      choice("repeat_top"),
      choice("four_reds_tiebreak"),
      choice("five_of_a_kind_tiebreak"),
      ladderFields(draft),
    ),
  ];
}

/** @param {SettingsDraft} draft */
export function settingsFields(draft) {
  return [
    radios(t.dice, t.diceModes, draft.diceMode, (mode) => (draft.diceMode = mode)),
    draft.status === "lobby" ? ruleFields(draft) : h("p.hint", t.rulesFixed),
    prizeFields(draft),
    fold(
      t.access,
      radios(t.whoRolls, t.whoRollsChoices, draft.whoRolls, (who) => (draft.whoRolls = who)),
      tick(t.lock, draft.locked, (on) => (draft.locked = on)),
    ),
  ];
}

/** @param {Visit} visit @param {V1.Room} room */
export async function openSettings(visit, room) {
  const known = await attempt(readRulesets);
  if (!known) return;
  const draft = new SettingsDraft(known.rulesets, room);
  const save = () => closeAfter(visit.send("PATCH", "", draft.changes()));
  openSheet(t.settings, () => form(save, titleField(draft), settingsFields(draft), submit(t.save)));
}
