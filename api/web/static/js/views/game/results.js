// A finished game: how it ended, its downloads, and the slider that replays it.
import { BASE_PATH } from "../../base-path.js";
import { h } from "../../dom.js";
import { beforeGame } from "../../table/history.js";
import { language, t } from "../../words/language.js";
import { button, card } from "../controls.js";

/** @import { Replay } from "../../table/replay.js" */
/** @import { Table } from "../../table/table.js" */

/** @param {Table} table */
export function winnerLine(table) {
  const [winner] = table.room.winners;
  return winner ? t.isChampion(table.playerName(winner)) : t.endedWithoutChampion;
}

/** @param {V1.Room} room */
export function downloads({ code, game, earlier_games, status }) {
  /** @param {string} path @param {string} label */
  const file = (path, label) =>
    h("a.button", { href: `${BASE_PATH}/v1/rooms/${code}/${path}`, download: "" }, label);
  return card(
    t.downloads,
    /MicroMessenger/.test(navigator.userAgent) && h("p.callout", t.downloadsInWeChat),
    status !== "lobby" && [
      file(`scores.csv?game=${game}`, t.scoresFile),
      file(`throws.csv?game=${game}`, t.throwsFile),
      file(`prizes.csv?game=${game}&lang=${language}`, t.prizesFile),
    ],
    earlier_games.map(({ game }) => file(`scores.csv?game=${game}`, t.earlierScoresFile(game))),
    file("export", t.logFile),
  );
}

/** @param {Replay} replay @param {V1.Room} finished */
export function replaySlider(replay, finished) {
  const first = beforeGame(finished) + 1;
  const shown = replay.room ?? finished;
  const seek = (/** @type {number} */ seq) => replay.seek(finished, Math.max(first, seq));
  // A throw is several entries, so a step goes to just outside the command on show.
  const back = () => seek((shown.last_throw?.seq ?? first) - 1);
  const forward = () => seek(shown.version + 1);
  /** @type {Record<string, (() => unknown) | undefined>} */
  const steps = { ArrowLeft: back, ArrowDown: back, ArrowRight: forward, ArrowUp: forward };
  const position = t.afterThrows(shown.players.reduce((sum, { throws }) => sum + throws, 0));
  const slider = h("input", {
    type: "range",
    id: "replay",
    min: first,
    max: finished.version,
    value: replay.seq ?? finished.version,
    "aria-valuetext": position,
    oninput: (/** @type {any} */ { target }) => seek(target.valueAsNumber),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (steps[event.key]) event.preventDefault();
      steps[event.key]?.();
    },
  });
  return h(
    "div.replay",
    h("p", h("label", { for: "replay" }, t.replay), h("span", position)),
    h(
      "div.row",
      button("←", back, { class: "round", "aria-label": t.stepBack }),
      slider,
      button("→", forward, { class: "round", "aria-label": t.stepForward }),
    ),
    replay.beforeCorrection && h("p.hint", t.correctedLater),
  );
}
