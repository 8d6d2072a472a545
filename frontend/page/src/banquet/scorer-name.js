import { bobing } from "../service.js";
import { button } from "../views/controls.js";
import { openHelperName } from "../views/host/helper-name.js";
import { t } from "../words/language.js";

/** @param {import("./visit.js").BanquetVisit} visit @param {V1.TableDetail | undefined} table */
export function nameScorerButton(visit, table) {
  if (!table?.scorer) return null;
  const { code, scorer } = table;
  const title = t.scorerOf(visit.tableName(table.id));
  const save = (/** @type {string | null} */ label) =>
    visit.send(async () => {
      await (await bobing.room(code, { live: false })).renameHelper(scorer.id, label);
      visit.details.refresh();
      return true;
    });
  const label = t.forGuest(t.nameScorer, title);
  return button(t.nameScorer, () => openHelperName(title, scorer.label, save), {
    class: "small",
    "aria-label": label,
  });
}
