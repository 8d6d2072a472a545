// The service's traditions, which are read once.
import { readRulesets } from "../client/requests.js";
import { BackgroundRead } from "./background-read.js";

/** @type {V1.Ruleset[] | null} */
let rulesets = null;
const reading = new BackgroundRead();

/** null until they have arrived, which redraws the page. */
export function knownRulesets() {
  if (!rulesets) reading.start(async () => ({ rulesets } = await readRulesets()));
  return rulesets;
}

export const rulesetsUnreachable = () => !rulesets && reading.hasFailed;
