// How to play: round the table, or one of the kinds of free turns.
import { h } from "../../dom.js";
import { playsByTheDay } from "../../table/table.js";
import { t } from "../../words/language.js";
import { field, radios } from "../controls.js";

/** @import { SettingsDraft } from "../../table/settings-draft.js" */

const MOST_DAYS = 90;

/** @param {string} label @param {string} value @param {(text: string) => void} type @param {object} limits */
function numberField(label, value, type, limits) {
  const oninput = (/** @type {any} */ { target }) => type(target.value);
  const props = { type: "number", inputmode: "numeric", min: 1, autocomplete: "off" };
  return field(label, h("input", { ...props, ...limits, value, oninput }));
}

/** @param {SettingsDraft} draft @param {boolean} forBanquet */
export function playModeFields(draft, forBanquet) {
  const { mode } = draft;
  const free = draft.rules.free_turns;
  const { top_hands, ...inAnyRoom } = t.playModes;
  const modes = forBanquet || mode === "top_hands" ? { ...inAnyRoom, top_hands } : inAnyRoom;
  // Another frontend may have set rounds of another length.
  const inDays = playsByTheDay(draft.rules);
  return [
    radios(t.playMode, modes, mode, (chosen) => draft.chooseMode(chosen)),
    mode !== "in_turn" && h("p.hint", t.playModeHints[mode]),
    free &&
      mode !== "top_hands" &&
      h(
        "div.inline",
        numberField(
          inDays ? t.throwsADay : t.throwsARound,
          String(free.throws_each ?? ""),
          (text) => draft.typeThrowsEach(text),
          { max: 1000, placeholder: t.noLimit },
        ),
        inDays &&
          numberField(
            t.daysToPlay,
            draft.typedNumber("max_rounds"),
            (text) => draft.typeNumber("max_rounds", text),
            { max: MOST_DAYS, required: true },
          ),
      ),
  ];
}
