// Setting up a banquet: the roster, the seating, and then the game and its time to stop.
import { h } from "../../dom.js";
import { withOpeningKey } from "../../opening-key.js";
import { note } from "../../notes.js";
import { isSettled } from "../../roster/questions.js";
import { bobing } from "../../service.js";
import { attempt, report, tell } from "../../table/attempt.js";
import { opening } from "../../table/opening-draft.js";
import { rulesetsUnreachable } from "../../table/rulesets.js";
import { card, go, longForm, submit } from "../../views/controls.js";
import { localWarning, onlyThisComputer } from "../../views/share.js";
import { t } from "../../words/language.js";
import { takeDroppedFiles } from "../../file-picker.js";
import { rosterFile } from "../../roster/file.js";
import { banquetFields } from "../settings.js";
import { stopFields } from "../stop-time.js";
import { SetupDraft } from "./draft.js";
import { readInto, rosterCard } from "./roster.js";
import { seatingCard } from "./tables.js";

/** @import { BanquetDraft } from "../settings.js" */

let draft = new SetupDraft();

/** @param {string} code */
function enter(code) {
  note(code, { onlyCopy: true });
  SetupDraft.discardSaved();
  draft = new SetupDraft();
  go(`/b/${code}`);
}

export function enterSetup() {
  for (const resumed of bobing.resumeOpenings("banquets")) resumed.then(enter, report);
  takeDroppedFiles(rosterFile((list, fileName) => readInto(draft.seating)(list, fileName)));
}

export function leaveSetup() {
  bobing.postponeOpenings("banquets");
}

/** @param {BanquetDraft} settings */
async function open(settings) {
  // An opening from before a reload may still be on its way, and this would open a second banquet.
  if (bobing.sending) return;
  const { seating, stop } = draft;
  if (!isSettled(seating.review)) return;
  seating.follow();
  if (seating.tables.length === 0) return tell(() => t.noTables);
  const fault = stop.fault ?? settings.fault;
  if (fault) return tell(fault);
  const fields = { ...settings.fields(), ...stop.fields(), tables: seating.fields() };
  const banquet = await attempt(() =>
    withOpeningKey(() => bobing.openBanquet(fields, { live: false })),
  );
  if (banquet) enter(banquet.code);
}

/** @param {BanquetDraft} settings */
function gameForm(settings) {
  const { seating, stop } = draft;
  const seats = Math.round(seating.guests / Math.max(1, seating.tables.length));
  return longForm(
    () => open(settings),
    banquetFields(settings, seats, stopFields(stop)),
    submit(t.openBanquet),
  );
}

/** "What to buy" leaves its choices in the draft of a room. @param {BanquetDraft} settings */
function takeSuggestedPrizes(settings) {
  const suggested = opening.settings;
  if (!suggested || location.search !== "?prizes=suggested") return;
  history.replaceState(history.state, "", location.pathname);
  settings.prizes.forEach((prize, tier) => (prize.count = suggested.prizes[tier].count));
  settings.numberedPrizes = suggested.numberedPrizes;
  settings.choose(
    settings.rulesets.find(({ id }) => id === suggested.ruleset) ?? settings.rulesets[0],
  );
}

export function setupPage() {
  const { seating, settings } = draft;
  if (settings) takeSuggestedPrizes(settings);
  seating.follow();
  // Saving here catches every change, because each one redraws the page.
  draft.save();
  return h(
    "main.setup",
    h("div.page-head", h("h1", t.hostBanquet), h("p", t.setupIntro)),
    h(
      "div.column",
      onlyThisComputer && h("div.card", localWarning()),
      rosterCard(seating),
      seatingCard(seating),
    ),
    card(
      t.gameStep,
      settings ? gameForm(settings) : h("p", rulesetsUnreachable() ? t.offline : t.loading),
    ),
  );
}
