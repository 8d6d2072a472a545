// Chooses the page from the address: "/", "/r/CODE", and that with "?view=screen",
// "?view=rules" or "?game=1". Those under "/b/" are chosen by banquet/page.js.
import { atBanquet, banquetPages, loadBanquetPages } from "./banquet/load.js";
import { currentPath } from "./base-path.js";
import { setBigScreen } from "./big-screen.js";
import { codeIn } from "./codes.js";
import { h, mount, redraw } from "./dom.js";
import { showNotLoaded } from "./not-loaded.js";
import { notice, tell } from "./table/attempt.js";
import { Visit } from "./table/visit.js";
import { absentPage, frame } from "./views/frame.js";
import { offerHosting } from "./views/host/handover.js";
import { enterHome, homePage, leaveHome } from "./views/home.js";
import { acceptKeyLink } from "./views/host/key-links.js";
import { earlierGamePage, roomPage } from "./views/room.js";
import { rulebookPage } from "./views/rulebook.js";
import { screenPage } from "./views/screen.js";
import { closeSheet } from "./views/sheet.js";
import { language, loadWords, t } from "./words/language.js";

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
  visitRoomInAddress();
  if (visit) {
    leaveHome();
    offerHosting(visit);
    acceptKeyLink(visit);
  } else if (atBanquet()) {
    leaveHome();
    loadBanquetPages(route);
  } else enterHome();
  banquetPages?.route();
  redraw();
}

function page() {
  document.documentElement.lang = language;
  if (atBanquet())
    return banquetPages?.page() ?? frame(null, h("main.message", h("h1", t.loading)));
  document.title = [visit?.table?.room.title, t.brand].filter(Boolean).join(" · ");
  const view = new URLSearchParams(location.search).get("view")?.match(/^\w+/)?.[0];
  setBigScreen(view === "screen" && Boolean(visit?.table) && !visit?.gone);
  if (!visit) return frame(null, homePage());
  const { table, gone } = visit;
  if (gone) return frame(null, absentPage(gone));
  if (!table) return frame(visit, h("main.message", h("h1", t.loading)));
  if (view === "screen") return frame(visit, screenPage(visit, table), "screen");
  if (view === "rules") return frame(visit, rulebookPage(table));
  const asked = parseInt(new URLSearchParams(location.search).get("game") ?? "");
  const earlier = table.room.earlier_games.some(({ game }) => game === asked);
  if (earlier) return frame(visit, earlierGamePage(visit, table, asked));
  return frame(visit, roomPage(visit, table));
}

addEventListener("storage", redraw);
// A notice has been read once someone starts to put things right. It follows the language, though.
addEventListener("input", ({ target }) => {
  if (notice && !(target instanceof Element && target.matches(".language"))) tell(null);
});

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
root.setAttribute("data-started", "");
// The room is read while the words load.
visitRoomInAddress();
loadWords().then(() => {
  addEventListener("popstate", route);
  route();
  mount(root, page);
}, showNotLoaded);
