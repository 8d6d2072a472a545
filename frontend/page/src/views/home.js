// The home page: join a room by its code, go back to one, or open a new one.
import { addressOf, codeIn } from "../codes.js";
import { h, redraw } from "../dom.js";
import { bobing } from "../service.js";
import { attempt, report, tell } from "../table/attempt.js";
import { numberNamesakes } from "../table/namesakes.js";
import { PastedList } from "../table/pasted-list.js";
import { knownRulesets, rulesetsUnreachable } from "../table/rulesets.js";
import { SettingsDraft } from "../table/settings-draft.js";
import { t } from "../words/language.js";
import { bowl } from "./bowl.js";
import { bound, card, field, form, go, link, submit, tick } from "./controls.js";
import { settingsFields, titleField } from "./host/settings.js";
import { listPreview } from "./pasted-list.js";
import { spacedCode } from "./share.js";

const typed = { code: "" };
const list = new PastedList();
/** @type {SettingsDraft | null} */
let draft = null;
/** A name is more often pasted twice than shared, so the host has to say. */
let namesakesMeant = false;

export function enterHome() {
  // A room whose opening was in doubt appears under "Your rooms".
  for (const opening of bobing.resumeOpenings("rooms")) opening.then(redraw, report);
}

export const leaveHome = () => bobing.postponeOpenings("rooms");

async function join() {
  // People paste the whole link, too. The service forgives case and look-alike letters.
  const text = typed.code.normalize("NFKC");
  const code = codeIn(text);
  if (!code) return tell(() => t.noCode);
  const address = await attempt(() => addressOf(code));
  if (address) go(`${address}${text.match(/#(host|spare|helper|seat)=\S+/)?.[0] ?? ""}`);
}

/** @param {SettingsDraft} settings */
async function open(settings) {
  const reading = await attempt(() => list.read());
  if (!reading) return;
  const repeated = reading.people.filter((person) => person.repeated).pop();
  if (repeated && !namesakesMeant) return tell(() => t.nameTwice(repeated.name));
  const players = numberNamesakes(reading.people);
  const fields = { ...settings.changes(), players };
  const room = await attempt(() => bobing.openRoom(fields, { live: false }));
  if (room) go(`/r/${room.code}`);
}

/** @param {SettingsDraft} settings */
function openingForm(settings) {
  const { people } = list.shown;
  return form(
    () => open(settings),
    titleField(settings),
    field(
      t.whoPlays,
      h("textarea", { rows: 3, "aria-describedby": "names-hint", ...bound(list, "text") }),
    ),
    h("p.hint", { id: "names-hint" }, t.namesHint),
    listPreview(list),
    people.some(({ repeated }) => repeated) &&
      h(
        "div.callout",
        tick(t.differentPeople, namesakesMeant, (on) => (namesakesMeant = on)),
      ),
    settingsFields(settings, people.length),
    submit(t.openRoom),
  );
}

function yourRooms() {
  const rooms = bobing.remembered("rooms").slice(0, 4);
  const links = rooms.map(({ code, title }) => link(`/r/${code}`, title ?? spacedCode(code)));
  const banquets = bobing
    .remembered("banquets")
    .map(({ code, title }) => link(`/b/${code}`, `${t.banquet} · ${title ?? spacedCode(code)}`));
  return rooms.length + banquets.length > 0 && card(t.yourRooms, banquets, links);
}

export function homePage() {
  const rulesets = knownRulesets();
  if (rulesets && !draft) draft = new SettingsDraft(rulesets);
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
    card(
      t.newRoom,
      draft ? openingForm(draft) : h("p", rulesetsUnreachable() ? t.offline : t.loading),
    ),
    card(t.manyTables, h("p.hint", t.banquetOffer), link("/b/new", t.hostBanquet)),
  );
}
