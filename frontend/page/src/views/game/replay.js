// The replay of a finished game: its headline, its bowl and its slider.
import { h } from "../../dom.js";
import { stepsOf } from "../../table/replay.js";
import { t } from "../../words/language.js";
import { button, fitting } from "../controls.js";
import { explanation } from "./story.js";
import { lastThrow } from "./throws.js";

/** @import { Replay } from "../../table/replay.js" */
/** @import { Table } from "../../table/table.js" */

/** Who led at that moment, which is what a replay is mostly watched for. @param {Table} moment */
export function replayHeadline(moment) {
  const { game, status, round, contenders } = moment.room;
  const [leader] = contenders;
  const words = leader ? t.leads(moment.playerName(leader.player)) : t.nobodyLeads;
  return h(
    "div.headline",
    h("p", [t.replayOf(game), status === "playing" && t.round(round)].filter(Boolean).join(" · ")),
    h("h1", { class: fitting(words, 30) }, words),
  );
}

/** @param {Replay} replay @param {Table} finished */
export function replayBowl({ moment, correctedRoll }, finished) {
  if (!moment) return lastThrow(finished);
  const step = stepsOf(finished).find(([{ seq }]) => seq === moment.seq);
  return lastThrow(moment.table, explanation(step ?? []), correctedRoll);
}

/** @param {Replay} replay */
function correctionNote({ moment, laterCorrections }) {
  if (!moment || laterCorrections.length === 0) return null;
  const own = laterCorrections.filter(({ throw_seq }) => throw_seq === moment.seq).pop();
  if (!own) return h("p.hint", t.correctedLater);
  const hand = moment.table.handName(own.rescored[0].hand);
  return h("p.hint", t.correctedLaterTo(own.dice.join("\u00a0"), hand));
}

/** Brings the bowl into view, at one command. @param {Replay} replay @param {Table} finished */
export const showInReplay = (replay, finished) => (/** @type {number} */ seq) => {
  if (seq === stepsOf(finished).pop()?.[0].seq) replay.stop();
  else replay.seek(finished, seq);
  scrollTo(0, 0);
};

/** @param {Replay} replay @param {Table} finished */
export function replaySlider(replay, finished) {
  const steps = stepsOf(finished);
  const last = Math.max(0, steps.length - 1);
  // Asked at each tap, as two can come between draws.
  const current = () =>
    replay.seq === null ? last : steps.findIndex(([{ seq }]) => seq === replay.seq);
  const seek = (/** @type {number} */ step) =>
    step >= last ? replay.stop() : replay.seek(finished, steps[Math.max(0, step)][0].seq);
  /** @param {string} arrow @param {number} by @param {string} label */
  const stepper = (arrow, by, label) =>
    button(arrow, () => seek(current() + by), {
      class: "round",
      "aria-label": label,
      off: last === 0,
    });
  const { players } = (replay.moment?.table ?? finished).room;
  const thrown = players.reduce((sum, { throws }) => sum + throws, 0);
  const position = thrown > 0 ? t.throwNumber(thrown) : t.theStart;
  const slider = h("input", {
    type: "range",
    id: "replay",
    min: 0,
    max: last,
    value: current(),
    disabled: last === 0,
    "aria-valuetext": position,
    oninput: (/** @type {any} */ { target }) => seek(target.valueAsNumber),
  });
  // A throw that only a correction made a top hand has no line about the title.
  const claims = finished.room.contenders.map(({ roll_seq }) => roll_seq);
  const marks = steps.flatMap((lines, step) =>
    lines.some(({ kind, seq }) => kind === "title" || claims.includes(seq))
      ? h("button", {
          type: "button",
          vars: { at: step / last },
          "aria-label": lines[0].throw ? t.throwNumber(lines[0].throw) : t.showInReplay,
          onclick: () => seek(step),
        })
      : [],
  );
  return h(
    "div.replay",
    { "data-holds-still": true },
    h("p", h("label", { for: "replay" }, t.replay), h("span", position)),
    h(
      "div.row",
      stepper("←", -1, t.stepBack),
      h("div.track", h("div.marks", marks), slider),
      stepper("→", 1, t.stepForward),
    ),
    steps.length === 0 && h("p.hint", { role: "status" }, t.replayNotLoaded),
    marks.length > 0 && h("p.hint", t.titleMarks),
    correctionNote(replay),
  );
}
