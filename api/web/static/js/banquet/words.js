import { en } from "../words/banquet/en.js";
import { zhHans } from "../words/banquet/zh-hans.js";
import { zhHant } from "../words/banquet/zh-hant.js";
import { language } from "../words/language.js";

const LANGUAGES = { en, "zh-Hans": zhHans, "zh-Hant": zhHant };

/** The banquet's words in the current language. They are apart from `t`, to be loaded only here. */
export const w = new Proxy(en, { get: (_, name) => Reflect.get(LANGUAGES[language], name) });
