// The service's traditions, and its descriptions of the house rules, read once in each language.
import { bobing } from "../service.js";
import { language } from "../words/language.js";
import { BackgroundRead } from "./background-read.js";

/** @type {Map<string, V1.Rulesets>} */
const byLanguage = new Map();
/** @type {V1.Rulesets | undefined} */
let lastShown;
const reading = new BackgroundRead();

export async function loadRulesets() {
  const spoken = language;
  const reply = await bobing.rulesets();
  byLanguage.set(spoken, reply);
  lastShown = lastShown ?? reply;
  return reply.rulesets;
}

/** Until the page's language arrives, which redraws the page, the one before it stands in. */
function known() {
  if (byLanguage.has(language)) lastShown = byLanguage.get(language);
  else reading.start(loadRulesets);
  return lastShown;
}

/** null until they have arrived. */
export const knownRulesets = () => known()?.rulesets ?? null;

/** Empty until they have arrived. */
export const describedRules = () => known()?.rules ?? [];

export const rulesetsUnreachable = () => !lastShown && reading.hasFailed;
