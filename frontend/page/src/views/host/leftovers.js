// After the game, the host hands out the prizes that are still on the table.
import { h } from "../../dom.js";
import { busy } from "../../table/attempt.js";
import { t } from "../../words/language.js";
import { bound, choiceField, field, form, submit } from "../controls.js";
import { openSheet } from "../sheet.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Visit } from "../../table/visit.js" */

/** @param {Table} table */
export const leftovers = ({ prizes, room }) => prizes.filter((id) => room.prizes[id].left > 0);

/** The sheet stays open, as there is usually more than one to hand out. @param {Visit} visit */
export function openLeftovers(visit) {
  const draft = { prize: "", player: "", count: "1" };
  /** @type {V1.Entry["event"] | undefined} */
  let latest;
  async function handOut() {
    if (busy) return;
    const reply = await visit.send((room) =>
      room.handOut(
        /** @type {V1.Schemas["AwardBody"]} */ ({ ...draft, count: Number(draft.count) }),
      ),
    );
    latest = reply?.entries[0]?.event;
    // The next prize needs a name of its own, so a second tap can't hand out another by accident.
    if (reply) Object.assign(draft, { player: "", count: "1" });
  }
  openSheet(t.handOutLeftovers, (table) => {
    const { prizes, players } = table.room;
    const left = leftovers(table);
    const receipt =
      latest?.type === "PrizeAwarded" &&
      t.takesFromTable(
        table.playerName(latest.player),
        `${table.prizeLabel(latest.prize)} ×${latest.count}`,
      );
    const receivers = table.named(players);
    const count = { type: "number", min: 1, max: 500, required: true, inputmode: "numeric" };
    return [
      h("div", { role: "status" }, receipt && h("p.callout", receipt)),
      left.length === 0
        ? h("p", t.nothingLeft)
        : form(
            handOut,
            choiceField(
              t.gift.prize,
              draft,
              "prize",
              left.map((id) => [id, t.prizeLeft(table.prizeLabel(id), prizes[id].left)]),
            ),
            choiceField(t.gift.receiver, draft, "player", [["", t.choosePlayer], ...receivers]),
            field(t.gift.count, h("input", { ...count, ...bound(draft, "count") })),
            h("p.hint", t.leftoversHint),
            submit(t.handOut),
          ),
    ];
  });
}
