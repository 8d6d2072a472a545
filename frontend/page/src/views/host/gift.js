// Recording that one player gave a prize to another.
import { h } from "../../dom.js";
import { t } from "../../words/language.js";
import { bound, choiceField, field, form, submit } from "../controls.js";
import { closeAfter, openSheet } from "../sheet.js";

/** @import { Visit } from "../../table/visit.js" */

/** @param {Visit} visit */
export function openGift(visit) {
  const draft = { giver: "", receiver: "", prize: "", count: "1", note: "" };
  const give = () =>
    closeAfter(
      visit.send((room) =>
        room.give(/** @type {V1.Schemas["GiftBody"]} */ ({ ...draft, count: Number(draft.count) })),
      ),
    );
  /** @param {"giver" | "receiver" | "prize"} name @param {[string, string][]} options */
  const choice = (name, options) => choiceField(t.gift[name], draft, name, options);
  openSheet(t.recordGift, (table) => {
    const { players } = table.room;
    const held = (/** @type {V1.Player | undefined} */ player) =>
      table.prizes.filter((prize) => player?.holds[prize]);
    const givers = players.filter((player) => held(player).length > 0);
    if (givers.length === 0 || players.length < 2) return h("p", t.nothingToGive);
    return form(
      give,
      h(
        "div",
        { oninput: () => Object.assign(draft, { prize: "", count: "1" }) },
        choice("giver", table.named(givers)),
      ),
      choice("receiver", table.named(players.filter(({ id }) => id !== draft.giver))),
      choice(
        "prize",
        held(table.player(draft.giver)).map((prize) => [prize, table.prizeLabel(prize)]),
      ),
      field(
        t.gift.count,
        h("input", { type: "number", min: 1, max: 500, required: true, ...bound(draft, "count") }),
      ),
      field(t.gift.note, h("input", bound(draft, "note"))),
      submit(t.recordGift),
    );
  });
}
