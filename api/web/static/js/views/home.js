// The home page: join a room by its code, go back to one, or open a new one.
import { codeIn } from "../client/codes.js";
import { issuedKeys, keepKeys, keyring } from "../client/keyring.js";
import { Outbox } from "../client/outbox.js";
import { readRoom, readRulesets } from "../client/requests.js";
import { h, redraw } from "../dom.js";
import { attempt, report, tell } from "../table/attempt.js";
import { readNames } from "../table/names.js";
import { numberNamesakes, repeatedName } from "../table/namesakes.js";
import { SettingsDraft } from "../table/settings-draft.js";
import { t } from "../words/language.js";
import { bowl } from "./bowl.js";
import { bound, card, field, form, go, link, submit, tick } from "./controls.js";
import { settingsFields, titleField } from "./host/settings.js";
import { spacedCode } from "./share.js";

const typed = { code: "", names: "" };
/** @type {SettingsDraft | null} */
let draft = null;
let unreachable = false;
/** A name is more often pasted twice than shared, so the host has to say. */
let namesakesMeant = false;

/** @type {Outbox<V1.Reply> | null} */
let openings = null;

export function enterHome() {
  if (openings) return;
  const opened = (/** @type {V1.Reply} */ reply) => keepKeys(reply.room, issuedKeys(reply, "host"));
  openings = new Outbox("/rooms", opened, redraw);
  // A room whose opening was in doubt appears under "Your rooms".
  for (const reply of openings.resume()) reply.catch(report);
  loadRulesets();
}

export function leaveHome() {
  openings?.close();
  openings = null;
}

async function loadRulesets() {
  try {
    draft = draft ?? new SettingsDraft((await readRulesets()).rulesets);
  } catch {
    unreachable = true;
    setTimeout(loadRulesets, 3000);
  }
  redraw();
}

async function join() {
  // People paste the whole link, too. The service forgives case and look-alike letters.
  const text = typed.code.normalize("NFKC");
  const code = codeIn(text);
  if (!code) return tell(() => t.noCode);
  const room = await attempt(() => readRoom(code));
  if (room) go(`/r/${room.code}${text.match(/#(host|spare|helper|seat)=\S+/)?.[0] ?? ""}`);
}

/** @param {SettingsDraft} settings */
async function open(settings) {
  const names = readNames(typed.names);
  const repeated = repeatedName(names);
  if (repeated && !namesakesMeant) return tell(() => t.nameTwice(repeated));
  const players = numberNamesakes(names);
  const fields = { ...settings.changes(), players };
  const reply = await attempt(async () => openings?.send({ method: "POST", fields }));
  if (reply) go(`/r/${reply.room.code}`);
}

/** @param {SettingsDraft} settings */
function openingForm(settings) {
  const names = readNames(typed.names);
  return form(
    () => open(settings),
    titleField(settings),
    field(
      t.whoPlays,
      h("textarea", { rows: 3, "aria-describedby": "names-hint", ...bound(typed, "names") }),
    ),
    h("p.hint", { id: "names-hint" }, t.namesHint),
    names.length > 0 &&
      h(
        "ol.chips",
        { "aria-label": t.players },
        names.map((name) => h("li", name)),
      ),
    Boolean(repeatedName(names)) &&
      h(
        "div.callout",
        tick(t.differentPeople, namesakesMeant, (on) => (namesakesMeant = on)),
      ),
    settingsFields(settings, names.length),
    submit(t.openRoom),
  );
}

function yourRooms() {
  const rooms = Object.entries(keyring())
    .filter(([, { expires = "", missing }]) => !missing && Date.parse(expires) > Date.now())
    .sort(([, a], [, b]) => String(b.expires).localeCompare(String(a.expires)))
    .slice(0, 4);
  const links = rooms.map(([code, { title }]) => link(`/r/${code}`, title ?? spacedCode(code)));
  return rooms.length > 0 && card(t.yourRooms, links);
}

export function homePage() {
  const code = { required: true, autocapitalize: "characters", spellcheck: false };
  return h(
    "main.home",
    h(
      "div.column",
      h(
        "div.welcome",
        h("h1", t.brand, h("span", { lang: t.otherBrand.lang }, t.otherBrand.name)),
        h("p", t.tagline),
        bowl([4, 1, 4, 4, 1, 4], 7),
      ),
      card(
        t.joinRoom,
        form(
          join,
          h(
            "div.inline",
            field(t.roomCode, h("input.code-input", { ...code, ...bound(typed, "code") })),
            submit(t.join, ""),
          ),
        ),
      ),
      yourRooms(),
    ),
    card(t.newRoom, draft ? openingForm(draft) : h("p", unreachable ? t.offline : t.loading)),
  );
}
