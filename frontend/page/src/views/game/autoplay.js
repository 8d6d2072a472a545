// Starting and stopping "Play it out".
import { h } from "../../dom.js";
import { t } from "../../words/language.js";
import { button } from "../controls.js";
import { confirmFirst } from "../sheet.js";

/** @import { Autoplay } from "../../table/autoplay.js" */

/** @param {Autoplay} autoplay */
export function offerAutoplay(autoplay) {
  const start = async () => {
    autoplay.start();
    return true;
  };
  confirmFirst(t.playItOut, t.playItOutHint, start, ({ room }) => room.status === "playing");
}

/** It floats over every view, so that the host can always stop. @param {Autoplay} autoplay */
export const autoplayBar = (autoplay) =>
  autoplay.running &&
  h(
    "aside.autoplay.card",
    { "aria-label": t.playItOut },
    h("p", t.playingItOut),
    button(t.stop, () => autoplay.stop(), { class: "main" }),
  );
