// Fetches the banquet's scripts and styles when they are first needed, as a phone at a table never
// needs them. This is the only module of this folder that the rest of the page imports.
import { BASE_PATH, currentPath } from "../base-path.js";

const STYLES = ["setup", "console", "cards", "hall", "final"];

export const atBanquet = () => /^\/b\/./.test(currentPath());

/** @type {typeof import("./page.js") | null} */
export let banquetPages = null;
/** @type {Promise<void> | null} */
let loading = null;

/** @param {string} name */
const loadStyle = (name) =>
  new Promise((onload, onerror) => {
    const href = `${BASE_PATH}/assets/css/banquet/${name}.css`;
    const props = { rel: "stylesheet", href, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), props));
  });

/** A browser remembers a failed import until the page is reloaded, so that is what it asks for.
 * @param {() => void} loaded */
export function loadBanquetPages(loaded) {
  if (loading) return;
  loading = Promise.all([import("./page.js"), Promise.all(STYLES.map(loadStyle))]).then(
    ([pages]) => {
      banquetPages = pages;
      loaded();
    },
    () => {
      document.getElementById("page")?.setAttribute("hidden", "");
      document.getElementById("not-loaded")?.removeAttribute("hidden");
    },
  );
}
