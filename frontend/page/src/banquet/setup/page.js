// Setting up a banquet: the roster, the seating, and then the game and its time to stop.
import { h } from "../../dom.js";
import { note } from "../../notes.js";
import { bobing } from "../../service.js";
import { attempt, report, tell } from "../../table/attempt.js";
import { rulesetsUnreachable } from "../../table/rulesets.js";
import { card, form, go, submit } from "../../views/controls.js";
import { localWarning, onlyThisComputer } from "../../views/share.js";
import { t } from "../../words/language.js";
import { banquetFields } from "../settings.js";
import { stopFields } from "../stop-time.js";
import { SetupDraft } from "./draft.js";
import { readFile, rosterCard, takeDroppedFiles } from "./roster.js";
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
  for (const opening of bobing.resumeOpenings("banquets")) opening.then(enter, report);
  takeDroppedFiles((file) => readFile(draft.seating, file));
}

export function leaveSetup() {
  bobing.postponeOpenings("banquets");
  takeDroppedFiles(null);
}

/** @param {BanquetDraft} settings */
async function open(settings) {
  // An opening from before a reload may still be on its way, and this would open a second banquet.
  if (bobing.sending) return;
  const { seating, stop } = draft;
  if (seating.tables.length === 0) return tell(() => t.noTables);
  if (stop.fault) return tell(stop.fault);
  const fields = { ...settings.fields(), ...stop.fields(), tables: seating.fields() };
  const banquet = await attempt(() => bobing.openBanquet(fields, { live: false }));
  if (banquet) enter(banquet.code);
}

/** @param {BanquetDraft} settings */
function gameForm(settings) {
  const { seating, stop } = draft;
  const seats = Math.round(seating.guests / Math.max(1, seating.tables.length));
  return form(
    () => open(settings),
    banquetFields(settings, seats, stopFields(stop)),
    submit(t.openBanquet),
  );
}

export function setupPage() {
  const { seating, settings } = draft;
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
