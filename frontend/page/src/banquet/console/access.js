// Who else can run the banquet, and deleting it.
import { holderOf } from "bobing-client";
import { h } from "../../dom.js";
import { bound, button, field, form, submit } from "../../views/controls.js";
import { keyPanel } from "../../views/host/key-links.js";
import { confirmFirst, openSheet } from "../../views/sheet.js";
import { t } from "../../words/language.js";
import { banquetKeyLink } from "../key-links.js";

/** @import { BanquetVisit } from "../visit.js" */

/** @param {{ id: string, label: string | null }} cohost */
const nameOf = ({ id, label }) => label ?? `${t.roles.cohost} ${id.slice(1)}`;

/** @param {BanquetVisit} visit @param {string} name @param {string} token */
function showLink(visit, name, token) {
  openSheet(t.linkOf(name), () => [
    h("p", t.helperLinkHint(name)),
    keyPanel(t.roomLink, banquetKeyLink(visit.code, token)),
    button(t.done, () => openCohosts(visit)),
  ]);
}

/** @param {BanquetVisit} visit @param {V1.Banquet["helpers"][number]} cohost */
function cohostRow(visit, cohost) {
  const [name, token] = [nameOf(cohost), visit.issuedTokens.get(cohost.id)];
  const remove = () =>
    confirmFirst(t.removeHelper, t.banquetRemoveCohostHint(name), () =>
      visit.send((log) => log.removeHelper(cohost.id)),
    );
  return h(
    "li.row",
    { key: cohost.id },
    h("p", h("b", name)),
    token &&
      button(t.roomLink, () => showLink(visit, name, token), {
        class: "small",
        "aria-label": t.linkOf(name),
      }),
    button(t.removeHelper, remove, { class: "small", "aria-label": t.removeNamed(name) }),
  );
}

/** @param {BanquetVisit} visit */
export function openCohosts(visit) {
  const draft = { label: "" };
  async function add() {
    const label = draft.label.trim() || null;
    const token = (await visit.send((log) => log.addCohost({ label })))?.token;
    if (token) showLink(visit, nameOf({ id: holderOf(token), label }), token);
  }
  openSheet(t.cohosts, () => {
    const rows = (visit.banquet?.helpers ?? []).map((cohost) => cohostRow(visit, cohost));
    return [
      h("p", t.cohostsHint),
      rows.length > 0 && h("ul.stack.tight", rows),
      form(
        add,
        field(t.helperLabel, h("input", { maxlength: 120, ...bound(draft, "label") })),
        submit(t.addHelper),
      ),
    ];
  });
}

/** @param {BanquetVisit} visit */
export const confirmResigning = (visit) =>
  confirmFirst(t.resign, t.resignHint, () =>
    visit.send((log) => log.removeHelper(holderOf(log.token ?? ""))),
  );

/** @param {BanquetVisit} visit */
export const confirmDeleting = (visit) =>
  confirmFirst(t.deleteBanquet, t.banquetDeleteHint, () => visit.send((log) => log.delete()));
