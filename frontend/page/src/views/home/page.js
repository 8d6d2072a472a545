// The home page: join a room by its code, go back to one, or open a new one.
import { h, redraw } from "../../dom.js";
import { withOpeningKey } from "../../opening-key.js";
import { bobing } from "../../service.js";
import { attempt, report, tell } from "../../table/attempt.js";
import { numberNamesakes } from "../../table/namesakes.js";
import { discardOpening, opening } from "../../table/opening-draft.js";
import { rulesetsUnreachable } from "../../table/rulesets.js";
import { tableName } from "../../table/table-names.js";
import { t } from "../../words/language.js";
import { bowl } from "../bowl.js";
import { bound, card, field, fold, go, link, longForm, submit } from "../controls.js";
import { settingsFields, titleField } from "../host/settings.js";
import { listPreview } from "../../roster/ticks.js";
import { spacedCode } from "../share.js";
import { joinCard } from "./join.js";

/** @import { SettingsDraft } from "../../table/settings-draft.js" */

const UNFOLDED_ROOMS = 6;

export function enterHome() {
  // A room whose opening was in doubt appears under "Your rooms".
  for (const resumed of bobing.resumeOpenings("rooms")) resumed.then(redraw, report);
}

export const leaveHome = () => bobing.postponeOpenings("rooms");

/** @param {SettingsDraft} settings */
async function open(settings) {
  if (settings.fault) return tell(settings.fault);
  const people = await opening.list.settledPeople();
  if (!people) return;
  const fields = { ...settings.changes(), players: numberNamesakes(people) };
  const room = await attempt(() => withOpeningKey(() => bobing.openRoom(fields, { live: false })));
  if (!room) return;
  discardOpening();
  go(`/r/${room.code}`);
}

/** @param {SettingsDraft} settings */
function openingForm(settings) {
  const { list } = opening;
  return longForm(
    () => open(settings),
    titleField(settings),
    field(
      t.whoPlays,
      h("textarea", { rows: 3, "aria-describedby": "names-hint", ...bound(list, "text") }),
    ),
    h("p.hint", { id: "names-hint" }, t.namesHint),
    listPreview(list),
    settingsFields(settings, list.people.length),
    submit(t.openRoom),
  );
}

/** @param {import("bobing-client").Remembered} room */
function roomName({ code, title, players, table }) {
  if (table) return [tableName(table), table.banquet].filter(Boolean).join(" · ");
  return title ?? (players.join(t.betweenItems) || spacedCode(code));
}

function yourRooms() {
  const links = [
    ...bobing
      .remembered("banquets")
      .map(({ code, title }) => link(`/b/${code}`, `${t.banquet} · ${title ?? spacedCode(code)}`)),
    ...bobing.remembered("rooms").map((room) => link(`/r/${room.code}`, roomName(room))),
  ];
  const older = links.splice(UNFOLDED_ROOMS);
  return (
    links.length > 0 && card(t.yourRooms, links, older.length > 0 && fold(t.olderRooms, older))
  );
}

export function homePage() {
  const { settings } = opening;
  // Saving here catches every change, because each one redraws the page.
  opening.save();
  return h(
    "main.home",
    h(
      "div.column",
      h(
        "div.welcome",
        h("h1", t.brand, h("span", { lang: t.otherBrand.lang }, t.otherBrand.name)),
        h("p", t.tagline),
        bowl([4, 1, 4, 4, 1, 4], 7),
        h("div.buttons", link("/how-to-play", t.howToPlay), link("/what-to-buy", t.whatToBuy)),
      ),
      joinCard(t.joinRoom),
      yourRooms(),
    ),
    card(
      t.newRoom,
      settings ? openingForm(settings) : h("p", rulesetsUnreachable() ? t.offline : t.loading),
    ),
    card(t.manyTables, h("p.hint", t.banquetOffer), link("/b/new", t.hostBanquet)),
    h("p.aside-link", link("/verify", t.checkRecord, {})),
  );
}
