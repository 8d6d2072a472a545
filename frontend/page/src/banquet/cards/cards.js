// What is printed: a poster for the door, a card for each table, and a card for each scorer.
import { holderOf } from "bobing-client";
import { h } from "../../dom.js";
import { distinctions } from "../../table/namesakes.js";
import { tableName } from "../../table/table-names.js";
import { fitting, widthOf } from "../../views/controls.js";
import { keyLink } from "../../views/host/key-links.js";
import { qrCode } from "../../views/qr-code.js";
import { onlyThisComputer, roomLink, scanOrType } from "../../views/share.js";
import { reportsTopHands } from "../../table/table.js";
import { t } from "../../words/language.js";
import { banquetInvitation } from "../key-links.js";

/** @param {string} code @param {string} token */
export const scorerLink = (code, token) => keyLink(code, "helper", holderOf(token), token);

/** @param {V1.Banquet} banquet */
const occasion = ({ title }) => h("p.occasion", title ?? t.brand);

/** @param {V1.Banquet} banquet */
export const poster = (banquet) =>
  h(
    "article.printed.poster",
    occasion(banquet),
    h("h2", t.findYourTable),
    banquetInvitation(banquet.code),
    h("p", t.posterHint),
  );

/** @param {V1.Banquet} banquet @param {V1.TableDetail} table @param {V1.Player[]} players */
export function tableCard(banquet, table, players) {
  const [name, namesakes] = [tableName(table), distinctions(players)];
  const seats = players.map(({ id, name, group }) => {
    const note = namesakes.get(id) ?? group;
    return h("li", name, note && [" ", h("small", note)]);
  });
  const exceeded = [24, 12, 10].find((most) => seats.length > most);
  return h(
    "article.printed.table-card",
    { key: table.id },
    h(
      "div",
      occasion(banquet),
      h("h2", { class: fitting(name, 12) || (widthOf(name) <= 8 && "short") }, name),
      h("ol.seats", { class: exceeded && `over-${exceeded}` }, seats),
    ),
    h(
      "div",
      scanOrType(qrCode(roomLink(table.code)), table.code),
      h("p.purpose", banquet.settings.who_rolls === "scorers" ? t.scanToWatch : t.scanToPlay),
    ),
  );
}

/** @param {V1.Banquet} banquet @param {V1.TableDetail} table
 * @param {import("../../dom.js").View} naming The way to name the scorer, which isn't printed. */
export const scorerCard = (banquet, table, naming) =>
  h(
    "article.printed.scorer-card",
    { key: table.id },
    h(
      "div",
      occasion(banquet),
      h("h2", t.scorerOf(tableName(table))),
      h("p.scorer-name", h("b", table.scorer?.label), " ", naming),
      h(
        "ol.steps",
        (reportsTopHands(banquet.settings) ? t.captainSteps : t.scorerSteps).map((step) =>
          h("li", step),
        ),
      ),
      h("p", h("b", t.scorerWarning)),
    ),
    table.scorer_token && !onlyThisComputer && qrCode(scorerLink(table.code, table.scorer_token)),
  );
