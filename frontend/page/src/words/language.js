// The page's language. Only the chosen one's words are loaded.
import { keep, recall } from "../storage.js";

export const LANGUAGES = {
  en: { name: "English", load: () => import("./en.js") },
  "zh-Hans": { name: "简体中文", load: () => import("./zh-hans.js") },
  "zh-Hant": { name: "繁體中文", load: () => import("./zh-hant.js") },
};

/** @typedef {keyof typeof LANGUAGES} Language */

/** @param {string} tag One of the browser's. */
function ours(tag) {
  if (!/^(zh|yue|nan)\b/i.test(tag)) return tag.split("-")[0].toLowerCase();
  return !/hans/i.test(tag) && /hant|yue|-(tw|hk|mo)/i.test(tag) ? "zh-Hant" : "zh-Hans";
}

/** @type {Language} */
export let language =
  [recall("language"), ...navigator.languages.map(ours)].find((tag) => tag in LANGUAGES) ?? "en";
/** The page's words, once `loadWords` has finished. @type {typeof import("./en.js").words} */
export let t;
let wanted = language;

export async function loadWords() {
  const asked = wanted;
  const { words } = await LANGUAGES[asked].load();
  if (asked === wanted) [language, t] = [asked, words];
}

/** The choice is kept even if its words can't be loaded, for a reload. @param {Language} chosen */
export function speak(chosen) {
  keep("language", (wanted = chosen));
  return loadWords();
}

/** "A, B and C". @param {string[]} items */
export function listed(items) {
  // Optional API: Safari has it from 14.1.
  if (Intl.ListFormat) return new Intl.ListFormat(language).format(items);
  return items.join(t.betweenItems);
}

/**
 * The words for a value from the service, which may be newer than this page.
 * @param {Record<string, string>} phrases
 * @param {string | boolean | null} value
 */
export const phraseFor = (phrases, value) => phrases[String(value)] ?? "";
