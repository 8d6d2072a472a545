// Chooses the page from the address: "/", a guide, "/verify", "/r/CODE", and that with "?view=screen",
// "?view=rules" or "?game=1". Those under "/b/" are chosen by banquet/page.js.
import { atBanquet, banquetPages, loadBanquetPages } from "./banquet/load.js";
import { currentPath } from "./base-path.js";
import { setBigScreen } from "./big-screen.js";
import { codeIn } from "./codes.js";
import { enterVerifyPage, verifyPage } from "./disputes/verify-page.js";
import { h, mount, redraw } from "./dom.js";
import { takeDroppedFiles } from "./file-picker.js";
import { howToPlayPage } from "./guide/how-to-play.js";
import { whatToBuyPage } from "./guide/what-to-buy.js";
import { showNotLoaded } from "./not-loaded.js";
import { tell } from "./table/attempt.js";
import { Visit } from "./table/visit.js";
import { frame } from "./views/frame.js";
import { offerHosting } from "./views/host/handover.js";
import { absentPage } from "./views/home/join.js";
import { enterHome, homePage, leaveHome } from "./views/home/page.js";
import { acceptKeyLink } from "./views/host/key-links.js";
import { callToTable, earlierGamePage, roomPage } from "./views/room.js";
import { rulebookPage } from "./views/rulebook.js";
import { screenPage } from "./views/screen.js";
import { closeSheet } from "./views/sheet.js";
import { language, loadWords, t } from "./words/language.js";

/** @type {Record<string, () => import("./dom.js").View>} */
const PAGES = {
  "/how-to-play": howToPlayPage,
  "/what-to-buy": whatToBuyPage,
  "/verify": verifyPage,
};
const fixedPage = () => PAGES[currentPath().replace(/\/$/, "")];

/** @type {Visit | null} */
let visit = null;

function visitRoomInAddress() {
  // A chat app can run a link into the full stop after it.
  const code = /^\/r\/./.test(currentPath()) ? codeIn(currentPath().replace("%20", "")) : undefined;
  if (visit?.code === code) return;
  visit?.close();
  visit = code ? new Visit(code, closeSheet) : null;
}

function route() {
  closeSheet();
  tell(null);
  takeDroppedFiles(null);
  visitRoomInAddress();
  if (visit) {
    leaveHome();
    offerHosting(visit);
    acceptKeyLink(visit);
  } else if (atBanquet()) {
    leaveHome();
    loadBanquetPages(route);
  } else {
    enterHome();
    if (currentPath().length > 1 && !fixedPage()) tell(() => t.noSuchPage);
  }
  banquetPages?.route();
  if (fixedPage() === verifyPage) enterVerifyPage();
  redraw();
}

function page() {
  document.documentElement.lang = language;
  if (atBanquet())
    return banquetPages?.page() ?? frame(null, h("main.message", h("h1", t.loading)));
  const view = new URLSearchParams(location.search).get("view")?.match(/^\w+/)?.[0];
  setBigScreen(view === "screen" && Boolean(visit?.table) && !visit?.gone);
  if (fixedPage()) return fixedPage()();
  if (!visit) {
    document.title = t.brand;
    return frame(null, homePage());
  }
  visit.cues.showInTab();
  const { table, gone } = visit;
  if (gone) return frame(null, absentPage(visit));
  if (!table) return frame(visit, h("main.message", h("h1", t.loading)));
  if (view === "screen") return frame(visit, screenPage(visit, table), { layout: "screen" });
  if (view === "rules")
    return frame(visit, rulebookPage(table), { call: callToTable(visit, false) });
  const asked = parseInt(new URLSearchParams(location.search).get("game") ?? "");
  const earlier = table.room.earlier_games.some(({ game }) => game === asked);
  if (earlier)
    return frame(visit, earlierGamePage(visit, table, asked), { call: callToTable(visit, true) });
  return frame(visit, roomPage(visit, table));
}

addEventListener("storage", redraw);

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
root.setAttribute("data-started", "");
// The room is read while the words load.
visitRoomInAddress();
loadWords().then(() => {
  addEventListener("popstate", route);
  route();
  mount(root, page);
}, showNotLoaded);
