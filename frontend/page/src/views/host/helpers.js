// Scorers and cohosts: the host's list of them, and what their own page tells them.
import { holderOf } from "bobing-client";
import { h } from "../../dom.js";
import { phraseFor, t } from "../../words/language.js";
import { bound, button, field, form, radios, submit } from "../controls.js";
import { openHelperName } from "./helper-name.js";
import { keyLink, keyPanel } from "./key-links.js";
import { confirmFirst, openSheet } from "../sheet.js";

/** @import { Visit } from "../../table/visit.js" */

/** @param {V1.Helper} helper */
const helperName = ({ id, role, label }) => label ?? `${phraseFor(t.roles, role)} ${id.slice(1)}`;

/** @param {Visit} visit @param {string} id */
function showLink(visit, id) {
  openSheet(t.helperLink, ({ room }) => {
    const helper = room.helpers.find((helper) => helper.id === id);
    const token = visit.access.issuedLinks.get(id)?.token;
    if (!helper || !token) return h("p", t.helperGone);
    return [
      h("p", t.helperLinkHint(helperName(helper))),
      keyPanel(t.roomLink, keyLink(visit.code, "helper", id, token)),
      button(t.done, () => openHelpers(visit)),
    ];
  });
}

/** @param {Visit} visit @param {V1.Helper} helper */
function helperRow(visit, helper) {
  const { id, role, label } = helper;
  const name = helperName(helper);
  const hint = role === "cohost" ? t.removeCohostHint(name) : t.removeHelperHint(name);
  const remove = () =>
    confirmFirst(t.removeHelper, hint, () => visit.send((room) => room.removeHelper(id)));
  const rename = () =>
    openHelperName(name, label, (given) => visit.send((room) => room.renameHelper(id, given)));
  return h(
    "li.row",
    { key: id },
    h("p", h("b", name), label && h("small.tag", phraseFor(t.roles, role))),
    visit.access.issuedLinks.has(id) &&
      button(t.roomLink, () => showLink(visit, id), {
        class: "small",
        "aria-label": t.linkOf(name),
      }),
    (visit.access.role === "host" || role === "scorer") && [
      button(t.nameHelper, rename, {
        class: "small",
        "aria-label": t.forGuest(t.nameHelper, name),
      }),
      button(t.removeHelper, remove, { class: "small", "aria-label": t.removeNamed(name) }),
    ],
  );
}

/** @param {Visit} visit */
export function openHelpers(visit) {
  const draft = { role: "scorer", label: "" };
  async function add() {
    const fields = {
      role: /** @type {V1.Helper["role"]} */ (draft.role),
      label: draft.label.trim() || null,
    };
    const token = (await visit.send((room) => room.addHelper(fields)))?.token;
    if (token) showLink(visit, holderOf(token));
  }
  openSheet(t.helpers, ({ room: { helpers } }) => [
    helpers.length > 0 &&
      h(
        "ul.stack.tight.helpers",
        helpers.map((helper) => helperRow(visit, helper)),
      ),
    form(
      add,
      visit.access.isHost
        ? radios(t.helperRole, t.roleChoices, draft.role, (role) => (draft.role = role))
        : h("p.hint", t.roleChoices.scorer),
      field(t.helperLabel, h("input", { maxlength: 120, ...bound(draft, "label") })),
      submit(t.addHelper),
    ),
  ]);
}

/** @param {Visit} visit */
export function confirmResigning(visit) {
  confirmFirst(t.stopHelping, t.stopHelpingHint, () =>
    visit.send((room) => room.removeHelper(holderOf(room.tokens.helper ?? ""))),
  );
}

/** Stays until it is read, as the phone may have been in a pocket. @param {Visit} visit */
export const dismissalCard = (visit) =>
  visit.access.notes.dismissed &&
  !visit.access.role &&
  h(
    "div.arrival.card.stack",
    h("p", { role: "alert" }, t.noLongerHelper),
    button(t.dismiss, () => visit.access.note({ dismissed: false })),
  );
