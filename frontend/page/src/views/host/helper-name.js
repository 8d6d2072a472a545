// Giving a scorer or a cohost a name, for the story and the review.
import { h } from "../../dom.js";
import { t } from "../../words/language.js";
import { bound, field, form, submit } from "../controls.js";
import { closeAfter, openSheet } from "../sheet.js";

/**
 * @param {string} title
 * @param {string | null} label
 * @param {(label: string | null) => Promise<unknown>} save
 */
export function openHelperName(title, label, save) {
  const draft = { label: label ?? "" };
  openSheet(title, () =>
    form(
      () => closeAfter(save(draft.label.trim() || null)),
      field(t.helperLabel, h("input", { maxlength: 120, ...bound(draft, "label") })),
      h("p.hint", t.helperNameHint),
      submit(t.saveHelperName),
    ),
  );
}
