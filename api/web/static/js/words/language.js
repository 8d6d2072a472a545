import { keep, recall } from "../storage.js";
import { en } from "./en.js";
import { scoreSheet as scoreSheetEn } from "./score-sheet/en.js";
import { scoreSheet as scoreSheetHans } from "./score-sheet/zh-hans.js";
import { scoreSheet as scoreSheetHant } from "./score-sheet/zh-hant.js";
import { zhHans } from "./zh-hans.js";
import { zhHant } from "./zh-hant.js";

export const LANGUAGES = {
  en: { ...en, ...scoreSheetEn },
  "zh-Hans": { ...zhHans, ...scoreSheetHans },
  "zh-Hant": { ...zhHant, ...scoreSheetHant },
};

/** @typedef {keyof typeof LANGUAGES} Language */

/** @returns {Language} */
function preferred() {
  const chosen = recall("language");
  if (chosen in LANGUAGES) return chosen;
  const tag = navigator.languages.find((tag) => /^(en|zh|yue|nan)\b/i.test(tag)) ?? "en";
  if (/^en/i.test(tag)) return "en";
  return !/hans/i.test(tag) && /hant|yue|-(tw|hk|mo)/i.test(tag) ? "zh-Hant" : "zh-Hans";
}

export let language = preferred();
/** The page's words in the current language. */
export let t = LANGUAGES[language];

/** @param {Language} chosen */
export function speak(chosen) {
  language = chosen;
  t = LANGUAGES[chosen];
  keep("language", chosen);
}

/** "A, B and C". @param {string[]} items */
export function listed(items) {
  // Optional API: Safari has it from 14.1.
  if (Intl.ListFormat) return new Intl.ListFormat(language).format(items);
  return items.join(language === "en" ? ", " : "、");
}

/**
 * The words for a value from the service, which may be newer than this page.
 * @param {Record<string, string>} phrases
 * @param {string | boolean | null} value
 */
export const phraseFor = (phrases, value) => phrases[String(value)] ?? "";
