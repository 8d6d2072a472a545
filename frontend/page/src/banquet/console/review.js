// The review of a whole banquet. It is read when the page is opened, as it takes every table's log.
import { reviewCards } from "../../disputes/review.js";
import { h } from "../../dom.js";
import { BackgroundRead } from "../../table/background-read.js";
import { button, link } from "../../views/controls.js";
import { language, t } from "../../words/language.js";

/** @type {{ language: string, review: V1.Schemas["Review"] } | null} */
let latest = null;
let reading = new BackgroundRead();

export function forgetReview() {
  [latest, reading] = [null, new BackgroundRead()];
}

/** @param {import("../visit.js").BanquetVisit} visit */
export function reviewPage(visit) {
  const [asked, reader] = [language, reading];
  if (latest?.language !== asked) {
    reader.start(async () => {
      const review = await (await visit.opened).review();
      if (reader === reading) latest = { language: asked, review };
    });
  }
  /** @type {import("../../disputes/review.js").AddressOf} */
  const addressOf = (table, seq) => {
    const code = visit.details.of(table ?? "")?.code;
    return code && `/verify?room=${code}&seq=${seq}`;
  };
  return h(
    "main.rulebook",
    h(
      "div.card.stack",
      h("h1", t.reviewBanquet),
      h("p.hint", t.reviewHint),
      h(
        "div.buttons",
        link(`/b/${visit.code}`, t.toConsole),
        button(t.checkAgain, forgetReview, { off: !latest }),
      ),
    ),
    latest
      ? reviewCards(latest.review, addressOf)
      : h("p.card", { role: "status" }, reading.hasFailed ? t.noAnswer : t.checking),
  );
}
