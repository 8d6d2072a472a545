// Chooses the page from the address: "/b/new", "/b/CODE", and that with a "?view=" of "screen",
// "find" or "evening" or, for the organiser, "cards", "guests", "desk" or "review".
import { currentPath } from "../base-path.js";
import { setBigScreen } from "../big-screen.js";
import { codeIn } from "../codes.js";
import { h } from "../dom.js";
import { notesOn } from "../notes.js";
import { bobing } from "../service.js";
import { link } from "../views/controls.js";
import { framePage } from "../views/frame.js";
import { t } from "../words/language.js";
import { cardsPage } from "./cards/page.js";
import { consolePage } from "./console/page.js";
import { forgetReview, reviewPage } from "./console/review.js";
import { findPage } from "./find.js";
import { arrivalsPage } from "./guests/arrivals.js";
import { deskPage } from "./guests/desk.js";
import { eveningPage } from "./guests/evening.js";
import { offerNewList } from "./guests/new-list.js";
import { hallPage } from "./hall/page.js";
import { acceptKeyLink } from "./key-links.js";
import { atBanquet } from "./load.js";
import { takeDroppedFiles } from "../file-picker.js";
import { rosterFile } from "../roster/file.js";
import { enterSetup, leaveSetup, setupPage } from "./setup/page.js";
import { keepLinkPage } from "./spare-link.js";
import { BanquetVisit } from "./visit.js";

/** @type {BanquetVisit | null} */
let visit = null;

const query = () => new URLSearchParams(location.search);
const view = () => query().get("view")?.match(/^\w+/)?.[0];

/** Call this whenever the address changes, also to one that isn't a banquet's. */
export function route() {
  const settingUp = /^\/b\/new\/?$/.test(currentPath());
  const code = atBanquet() && !settingUp ? codeIn(currentPath().replace("%20", "")) : undefined;
  if (visit?.code !== code) {
    visit?.close();
    visit = code ? new BanquetVisit(code) : null;
  }
  if (settingUp) enterSetup();
  else leaveSetup();
  if (!visit) return;
  visit.showsFinal(view() === "screen");
  visit.rosters.forget();
  visit.guests.reset();
  visit.evening.refresh();
  forgetReview();
  takeDroppedFiles(rosterFile((list) => visit?.token && offerNewList(visit, list)));
  acceptKeyLink(visit);
}

/** @param {import("bobing-client").GoneReason} reason */
const absentPage = (reason) =>
  h(
    "main.message",
    h("div.moon"),
    h("h1", t.banquetAbsent[reason] ?? t.banquetAbsent.unknown),
    reason === "unknown" && h("p", t.banquetWhyUnknown),
    link("/", t.home, { class: "button main" }),
  );

export function page() {
  const banquet = visit?.gone ? null : visit?.banquet;
  const title = banquet ? (banquet.title ?? t.banquet) : null;
  const around = {
    title,
    table: null,
    offline: Boolean(banquet && (visit?.offline || visit?.final?.offline)),
  };
  document.title = [title, t.brand].filter(Boolean).join(" · ");
  setBigScreen(view() === "screen" && Boolean(banquet));
  if (!visit) return framePage(around, setupPage());
  if (visit.gone) return framePage(around, absentPage(visit.gone));
  if (!banquet) {
    return framePage(around, h("main.message", h("h1", visit.offline ? t.offline : t.loading)));
  }
  if (view() === "screen")
    return framePage({ ...around, sounds: true }, hallPage(visit, banquet), "screen");
  if (view() === "evening" && bobing.isGuestAt(visit.code))
    return framePage(around, eveningPage(visit, banquet));
  if (!visit.token || view() === "find") return framePage(around, findPage(visit, banquet));
  if (visit.isOrganiser && notesOn(visit.code).onlyCopy) {
    return framePage(around, keepLinkPage(visit, banquet));
  }
  if (view() === "cards") return framePage(around, cardsPage(visit, banquet, query().get("table")));
  if (view() === "guests") return framePage(around, arrivalsPage(visit));
  if (view() === "desk") return framePage(around, deskPage(visit));
  if (view() === "review") return framePage(around, reviewPage(visit));
  return framePage(around, consolePage(visit, banquet));
}
