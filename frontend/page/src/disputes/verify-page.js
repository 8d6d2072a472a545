// "/verify": the verdict on a record, then its results and its story. The address may name a
// "?room=" or a "?banquet=", and a "&seq=" to show.
import { addressOf, codeIn } from "../codes.js";
import { h, redraw } from "../dom.js";
import { fileButton, takeDroppedFiles } from "../file-picker.js";
import { bobing } from "../service.js";
import { attempt, tell } from "../table/attempt.js";
import { byCommand } from "../table/story.js";
import {
  bound,
  button,
  card,
  choiceField,
  field,
  fold,
  form,
  go,
  link,
  submit,
} from "../views/controls.js";
import { framePage } from "../views/frame.js";
import { phraseFor, t } from "../words/language.js";
import { alarmCard } from "./fair-dice.js";
import { RecordCheck } from "./record-check.js";
import { reviewCards } from "./review.js";

/** @typedef {NonNullable<V1.Schemas["Verification"]["account"]>} Account */

/** @type {import("../file-picker.js").Wanted} */
const RECORD = {
  maxBytes: 16 * 1024 * 1024,
  tooLarge: () => t.recordTooLarge,
  take(file, name) {
    if (location.search) go("/verify");
    check = new RecordCheck({ file, name });
    redraw();
  },
};

const draft = { link: "" };
/** @type {RecordCheck | null} */
let check = null;
/** The entry to scroll to, once it is drawn. */
let wantedSeq = 0;

const query = () => new URLSearchParams(location.search);

/** Call this whenever the address has changed to one of this page's. */
export function enterVerifyPage() {
  const [room, banquet] = [query().get("room"), query().get("banquet")];
  const source = room ? { room } : banquet ? { banquet } : null;
  wantedSeq = Number(query().get("seq"));
  const isSame = wantedSeq && JSON.stringify(source) === JSON.stringify(check?.source);
  if (!isSame) check = source && new RecordCheck(source);
  takeDroppedFiles(RECORD);
}

async function checkLink() {
  const host = draft.link.match(/https?:\/\/([^/\s]+)/i)?.[1];
  const elsewhere = host && host.toLowerCase() !== location.host;
  const address = await attempt(() => addressOf(codeIn(draft.link)));
  const token = draft.link.match(/#.*token=([\w-]+)/)?.[1];
  if (token && address?.startsWith("/b/")) {
    const banquet = await attempt(() => bobing.banquet(address.slice(3), { live: false }));
    if (!banquet || !(await attempt(() => banquet.useToken(token)))) return;
  }
  if (address) go(`/verify?${address.startsWith("/b/") ? "banquet" : "room"}=${address.slice(3)}`);
  else if (elsewhere) tell(() => t.linkOfAnotherSite(host));
}

const chooser = () => [
  fileButton(t.chooseRecord, RECORD, { class: !check && "main" }),
  form(
    checkLink,
    field(t.orRoomLink, h("input", { required: true, ...bound(draft, "link") })),
    submit(t.checkLink, ""),
  ),
];

/** @param {RecordCheck} check @param {Account} account */
function verdictCard({ verification, room, source, isDisputed }, { verdict, facts }) {
  const holds = verification?.verdict === "sound" && !isDisputed;
  const isOverruled = isDisputed && verification?.verdict === "sound";
  return h(
    "section.card.stack",
    { class: !holds && "alarm" },
    h("div", { role: "status" }, h("h2", isOverruled ? t.sealSettlesNothing : verdict)),
    verification?.verdict === "unreadable" && h("p", t.whichFileToCheck(t.logFile)),
    "name" in source && h("p.hint", source.name),
    room &&
      holds &&
      !room.own.alarm &&
      h("ul.checked", h("li", t.logChecked(room.own.entries.length, room.own.proofs))),
    facts.length > 0 &&
      fold(
        t.whatWasChecked,
        facts.map((fact) => h("p.fact", fact)),
      ),
    room && link(`/r/${room.log.code}`, t.backToTable),
    "banquet" in source && link(`/b/${source.banquet}`, t.toConsole),
  );
}

/** @param {RecordCheck} check */
function warningCard({ savedFailure, hasTwoHistories }) {
  if (!savedFailure && !hasTwoHistories) return null;
  return h(
    "section.card.stack.alarm",
    { role: "alert" },
    h("h2", savedFailure ? t.savedFromWarning : t.checkFailed),
    h("p", savedFailure ? phraseFor(t.failedChecks, savedFailure) : t.twoHistories),
  );
}

/** @param {Account["logs"][number]} log */
const resultsCard = ({ title, results }) =>
  card(
    `${title} · ${t.recordResults}`,
    results.map(({ text, players }) => [
      h("p", h("b", text)),
      players.length > 0 &&
        h(
          "ul.story",
          players.map(({ name, prizes }) =>
            h("li", h("b", name), " ", prizes.join(t.betweenItems) || "—"),
          ),
        ),
    ]),
  );

/** @param {Element} row */
function scrollToRow(row) {
  if (wantedSeq) row.scrollIntoView({ block: "center" });
  wantedSeq = 0;
}

/** @param {Account["logs"][number]} log */
function storyCard({ lines }) {
  const marked = Number(query().get("seq"));
  const rows = byCommand(lines).map((command) => {
    const [{ seq, undone }] = command;
    const props = seq === marked ? { "aria-current": true, drawn: scrollToRow } : {};
    const text = command.map((line) => line.text).join(t.betweenSentences);
    return h(
      "li",
      { key: seq, ...props },
      h("small.seq", seq),
      h("p", text, undone && h("small.tag", t.undone)),
    );
  });
  return card(t.throwByThrow, h("ol.story.by-throw", rows));
}

/** @param {RecordCheck} check */
function findings(check) {
  check.update();
  const { room, verification } = check;
  const account = verification?.account;
  const alarm = alarmCard(room?.log ?? null) ?? warningCard(check);
  if (check.needsOrganiser) return h("p.card", { role: "status" }, t.banquetRecordIsPrivate);
  if (check.failed && !account)
    return [alarm, button(t.checkAgain, () => check.run(), { class: "main" })];
  if (!account) return h("p.card", { role: "status" }, t.checking);
  const { logs } = account;
  /** @type {[string, string][]} */
  const titles = logs.map(({ title }, index) => [String(index), title]);
  const picker = logs.length > 1 && h("div.card", choiceField(t.whichLog, check, "shown", titles));
  const log = logs[Number(check.shown)];
  return [
    alarm,
    verdictCard(check, account),
    picker,
    log && verification.verdict === "unsound" && h("p.card", t.shownAsFarAsItHolds),
    log && resultsCard(log),
    room && reviewCards(room.review, (_, seq) => `/verify?room=${query().get("room")}&seq=${seq}`),
    log && storyCard(log),
  ];
}

export function verifyPage() {
  document.title = `${t.checkRecord} · ${t.brand}`;
  const intro = check ? fold(t.checkAnother, chooser()) : [h("p", t.verifyIntro), chooser()];
  const page = h(
    "main.rulebook",
    h("div.card.stack", h("h1", t.checkRecord), intro),
    check && findings(check),
  );
  return framePage({ title: null, offline: false, table: null }, page);
}
