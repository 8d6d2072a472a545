// Setting up a banquet: the roster, the seating, and then the game and its time to stop.
import { keepBanquetKey } from "../../client/banquet-keys.js";
import { Outbox, sending } from "../../client/outbox.js";
import { h, redraw } from "../../dom.js";
import { attempt, report, tell } from "../../table/attempt.js";
import { rulesetsUnreachable } from "../../table/rulesets.js";
import { card, form, go, submit } from "../../views/controls.js";
import { localWarning, onlyThisComputer } from "../../views/share.js";
import { t } from "../../words/language.js";
import { banquetFields } from "../settings.js";
import { stopFields } from "../stop-time.js";
import { w } from "../words.js";
import { SetupDraft } from "./draft.js";
import { readFile, rosterCard, takeDroppedFiles } from "./roster.js";
import { seatingCard } from "./tables.js";

/** @import { BanquetDraft } from "../settings.js" */

let draft = new SetupDraft();
/** @type {Outbox<V1.BanquetReply> | null} */
let openings = null;

/** @param {V1.BanquetReply} reply */
function opened({ banquet, token }) {
  if (token) keepBanquetKey(banquet, token, { onlyCopy: true });
  SetupDraft.discardSaved();
  draft = new SetupDraft();
}

/** @param {V1.BanquetReply | undefined} reply */
const enter = (reply) => reply && go(`/b/${reply.banquet.code}`);

export function enterSetup() {
  if (openings) return;
  openings = new Outbox("/banquets", opened, redraw);
  for (const reply of openings.resume()) reply.then(enter, report);
  takeDroppedFiles((file) => readFile(draft.seating, file));
}

export function leaveSetup() {
  openings?.close();
  openings = null;
  takeDroppedFiles(null);
}

/** @param {BanquetDraft} settings */
async function open(settings) {
  // An opening from before a reload may still be on its way, and this would open a second banquet.
  if (sending()) return;
  const { seating, stop } = draft;
  if (seating.tables.length === 0) return tell(() => w.noTables);
  if (stop.fault) return tell(stop.fault);
  const fields = { ...settings.fields(), ...stop.fields(), tables: seating.fields() };
  enter(await attempt(async () => openings?.send({ method: "POST", fields })));
}

/** @param {BanquetDraft} settings */
function gameForm(settings) {
  const { seating, stop } = draft;
  const seats = Math.round(seating.guests / Math.max(1, seating.tables.length));
  return form(
    () => open(settings),
    banquetFields(settings, seats, stopFields(stop)),
    submit(w.openBanquet),
  );
}

export function setupPage() {
  const { seating, settings } = draft;
  // Saving here catches every change, because each one redraws the page.
  draft.save();
  return h(
    "main.setup",
    h("div.page-head", h("h1", t.hostBanquet), h("p", w.setupIntro)),
    h(
      "div.column",
      onlyThisComputer && h("div.card", localWarning()),
      rosterCard(seating),
      seatingCard(seating),
    ),
    card(
      w.gameStep,
      settings ? gameForm(settings) : h("p", rulesetsUnreachable() ? t.offline : t.loading),
    ),
  );
}
