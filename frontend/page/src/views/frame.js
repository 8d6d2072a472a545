// What surrounds every page: the name, the language, the connection and the small print.
import icon from "../../art/icon.svg";
import { h, redraw } from "../dom.js";
import { bobing, sending } from "../service.js";
import { soundButton } from "../sound/button.js";
import { busy, tell, translateNotice } from "../table/attempt.js";
import { roomTitle } from "../table/table-names.js";
import { LANGUAGES, language, speak, t } from "../words/language.js";
import { autoplayBar } from "./game/autoplay.js";
import { waitingBanner, waitingThrows } from "./game/waiting-throws.js";
import { link } from "./controls.js";
import { covered } from "./modal.js";
import { noticeBar, sheetView } from "./sheet.js";

/** @import { View } from "../dom.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Visit } from "../table/visit.js" */

function languagePicker() {
  const options = Object.entries(LANGUAGES).map(([value, { name }]) =>
    h("option", { value, lang: value }, name),
  );
  const oninput = (/** @type {any} */ { target }) =>
    speak(target.value).then(
      () => {
        bobing.language = language;
        translateNotice();
        redraw();
      },
      () => tell(() => t.languageNotLoaded),
    );
  return h("select.language", { "aria-label": "Language 语言", value: language, oninput }, options);
}

/** @param {Visit | null} visit @param {View} page
 * @param {{ layout?: string, call?: View }} [options] `call` floats over the page. */
export function frame(visit, page, { layout, call } = {}) {
  const table = visit ? (visit.table ?? undefined) : null;
  const title = table ? roomTitle(table.room) : null;
  const bar = visit && autoplayBar(visit.autoplay);
  // The big screen may be another window of the scorer's laptop.
  const scorer = layout === "screen" ? null : visit;
  const banner = (scorer && waitingBanner(scorer)) || (!visit?.offline && call);
  // During play the list is under the keypad.
  const waiting =
    scorer && table && table.room.status !== "playing" && waitingThrows(scorer, table);
  const around = {
    title,
    offline: Boolean(visit?.offline),
    table,
    bar,
    banner,
    sounds: Boolean(visit),
  };
  return framePage(around, [waiting, page], layout);
}

/**
 * @param {{ title: string | null, offline: boolean, table?: Table | null, bar?: View,
 *   banner?: View, sounds?: boolean }} around `table` is as for `sheetView`. `banner` replaces the word on being offline.
 * @param {View} page
 * @param {string} [layout]
 */
export function framePage({ title, offline, table, bar, banner, sounds }, page, layout) {
  const sheet = sheetView(table);
  const framed = h(
    "div.frame",
    { class: layout, ...covered(sheet.open) },
    h(
      "header.masthead",
      link("/", h("img", { src: icon, alt: t.home }), { class: "brand" }),
      h("p.room-title", title),
      languagePicker(),
      sounds && soundButton(),
    ),
    h("div.connection", { role: "status" }, banner || (offline && h("p", t.offline))),
    (busy || sending()) && h("div.working"),
    page,
    h("footer", h("p", t.forFun)),
    bar,
    !sheet.open && noticeBar(),
  );
  return [framed, sheet.view];
}
