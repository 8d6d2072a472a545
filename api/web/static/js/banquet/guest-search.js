import { read } from "../client/requests.js";
import { h } from "../dom.js";
import { attempt } from "../table/attempt.js";
import { bound, field, form, submit } from "../views/controls.js";
import { w } from "./words.js";

/** @import { View } from "../dom.js" */
/** @import { BanquetVisit } from "./visit.js" */

/** A search for guests by name or ref, and its form. */
export class GuestSearch {
  /** @param {BanquetVisit} visit */
  constructor(visit) {
    this._visit = visit;
    this.typed = "";
    /** @type {{ asked: string, guests: V1.Guest[] } | null} */
    this._found = null;
  }

  async run() {
    const visit = this._visit;
    const asked = this.typed.trim();
    if (!asked) return;
    await attempt(async () => {
      const path = `${visit.path}/guests?q=${encodeURIComponent(asked)}`;
      const { guests } = await visit.asHolder((token) => read(path, { token }));
      this._found = { asked, guests };
    });
  }

  /** @param {(guest: V1.Guest) => View} row @param {(guest: V1.Guest) => boolean} wanted */
  view(row, wanted) {
    const byPart = Boolean(this._visit.token);
    const input = h("input", { required: true, maxlength: 64, ...bound(this, "typed") });
    const guests = this._found?.guests.filter(wanted) ?? [];
    const nobody = byPart ? w.nobodyLike : w.nobodyNamed;
    return [
      form(
        () => this.run(),
        h("div.inline", field(byPart ? w.partOfName : w.wholeName, input), submit(w.find)),
      ),
      h(
        "div",
        { role: "status" },
        this._found && guests.length === 0 && h("p.callout", nobody(this._found.asked)),
        guests.length > 0 &&
          h(
            "ul.ruled",
            guests.map((guest) => h("li", { key: `${guest.table} ${guest.player}` }, row(guest))),
          ),
      ),
    ];
  }
}

/** @param {{ name: string, group?: string | null }} person */
export const personLabel = ({ name, group }) => [h("b", name), group && [" ", h("small", group)]];
