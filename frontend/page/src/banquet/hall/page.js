// The hall screen: every table and the best hands, then the final, and then its winners.
import { h } from "../../dom.js";
import { link } from "../../views/controls.js";
import { fullScreenButton } from "../../views/screen.js";
import { t } from "../../words/language.js";
import { finalView, winnersView } from "./final.js";
import { tablesView } from "./tables.js";

/** @import { BanquetVisit } from "../visit.js" */

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
function stage(visit, banquet) {
  const { final } = visit;
  const table = final?.table;
  // The banquet can know the winners while the last dice still tumble in the final's own room.
  const undecided = table && table.room.status !== "finished" && !final.offline;
  if (banquet.winners.length > 0 && !undecided) return winnersView(visit, banquet);
  return table ? finalView(visit, final, table) : tablesView(visit, banquet);
}

/** @param {BanquetVisit} visit @param {V1.Banquet} banquet */
export const hallPage = (visit, banquet) =>
  h(
    "main.hall",
    stage(visit, banquet),
    h(
      "div.buttons.screen-tools",
      link(`/b/${visit.code}`, visit.token ? t.toConsole : t.findYourTable, {
        class: "button small",
      }),
      fullScreenButton(),
    ),
  );
