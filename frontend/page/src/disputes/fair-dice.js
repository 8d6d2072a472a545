// "Are the dice fair?": what this phone has checked, and the alarm if a check fails.
import { h, redraw } from "../dom.js";
import { saveFile } from "../save-file.js";
import { BackgroundRead } from "../table/background-read.js";
import { rescoredRolls } from "../table/history.js";
import { die } from "../views/bowl.js";
import { button, link } from "../views/controls.js";
import { confirmFirst, openSheet } from "../views/sheet.js";
import { phraseFor, t } from "../words/language.js";

/** @import { Alarm, LogCheck, Room } from "bobing-client" */

const FACES = [1, 2, 3, 4, 5, 6];

/** The log is included, as the server may tell it differently later. @param {Room} log @param {Alarm} alarm */
async function saveEvidence(log, alarm) {
  const record = await log.download("export").catch(() => null);
  const text = JSON.stringify({ ...alarm, export: record?.text }, null, 1);
  saveFile({ name: `bobing-evidence-${alarm.seq}.json`, type: "application/json", text });
}

/** @param {Room | null} log @param {{ dismissable?: boolean }} [options] */
export function alarmCard(log, { dismissable = true } = {}) {
  const alarm = log?.alarm;
  if (!log || !alarm) return null;
  const dismiss = () =>
    confirmFirst(t.dismissAlarm, t.dismissAlarmHint, async () => (log.dismissAlarm(), true));
  return h(
    "section.card.stack.alarm",
    h(
      "div.stack.tight",
      { role: "alert" },
      h("h2", t.checkFailed),
      h("p", phraseFor(t.failedChecks, alarm.failure)),
    ),
    h("p.hint", t.alarmAdvice),
    button(t.saveEvidence, () => saveEvidence(log, alarm), { class: "main" }),
    dismissable && button(t.dismissAlarm, dismiss, { class: "small" }),
  );
}

/** Typed dice that were undone were mistakes. Online ones were still drawn.
 * @param {V1.Entry[]} entries @param {(entry: V1.Entry, player: string) => boolean} isOwn */
function ownDice(entries, isOwn) {
  const rescored = rescoredRolls(entries);
  const undone = new Set(
    entries.map(({ event }) => event.type === "ThrowUndone" && event.throw_seq),
  );
  return entries.flatMap((entry) => {
    const { seq, event } = entry;
    if (event.type !== "RollRecorded" || !isOwn(entry, event.player)) return [];
    return event.source === "real" && undone.has(seq) ? [] : (rescored.get(seq) ?? event).dice;
  });
}

/** @param {number[]} dice */
function facesBesideChance(dice) {
  const expected = dice.length / 6;
  // This many standard deviations hold all six counts for about 19 players in 20.
  const spread = 2.6 * Math.sqrt((expected * 5) / 6);
  const usual = [Math.max(0, Math.floor(expected - spread)), Math.ceil(expected + spread)];
  const faces = FACES.map((face) =>
    h("th", { scope: "col" }, die(face, { role: "img", "aria-label": face })),
  );
  const counts = FACES.map((face) => h("td", dice.filter((x) => x === face).length));
  return [
    h(
      "table.faces",
      h("caption", t.yourFaces(dice.length / 6)),
      h("thead", h("tr", faces)),
      h("tbody", h("tr", counts)),
    ),
    h("p.hint", t.facesByChance(expected, usual[0], usual[1])),
  ];
}

/** @param {Room} log */
export function openFairDice(log) {
  /** @type {LogCheck | null} */
  let check = null;
  const reading = new BackgroundRead();
  openSheet(t.areDiceFair, () => {
    if (!check) reading.start(async () => ((check = await log.checkLog()), redraw()));
    const { player, checkedRolls, state, alarm } = log;
    const dice = ownDice(check?.entries ?? [], ({ seq }, thrower) =>
      player ? thrower === player : checkedRolls.has(seq),
    );
    const progress = reading.hasFailed ? t.noAnswer : t.checking;
    return [
      alarmCard(log, { dismissable: false }),
      state.dice_mode !== "real" && h("p", t.howDiceAreDrawn),
      !alarm &&
        h(
          "ul.checked",
          { "aria-live": "polite" },
          checkedRolls.size > 0 && h("li", t.ownRollsChecked(checkedRolls.size)),
          h(
            "li",
            { class: !check && "pending" },
            check ? t.logChecked(check.entries.length, check.proofs) : progress,
          ),
        ),
      dice.length > 0 && facesBesideChance(dice),
      h("p.hint", t.whatCannotBeChecked),
      link(`/verify?room=${log.code}`, t.checkRecord),
    ];
  });
}
