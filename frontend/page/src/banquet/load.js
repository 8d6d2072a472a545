// Fetches the banquet's scripts and styles when they are first needed, as a phone at a table never
// needs them. This is the only module of this folder that the rest of the page imports.
import { BASE_PATH, currentPath } from "../base-path.js";
import { showNotLoaded } from "../not-loaded.js";

export const atBanquet = () => /^\/b\/./.test(currentPath());

/** @type {typeof import("./page.js") | null} */
export let banquetPages = null;
/** @type {Promise<void> | null} */
let loading = null;

const loadStyles = () =>
  new Promise((onload, onerror) => {
    const href = `${BASE_PATH}/assets/${BANQUET_STYLES}`;
    const props = { rel: "stylesheet", href, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), props));
  });

/** @param {() => void} loaded */
export function loadBanquetPages(loaded) {
  if (loading) return;
  loading = Promise.all([import("./page.js"), loadStyles()]).then(([pages]) => {
    banquetPages = pages;
    loaded();
  }, showNotLoaded);
}
