// A referee's review of a room or a banquet. The service words each finding.
import { h } from "../dom.js";
import { card, fold, link } from "../views/controls.js";
import { t } from "../words/language.js";

/** @typedef {V1.Schemas["Review"]} Review */
/** @typedef {(table: string | null, seq: number) => string | undefined} AddressOf */

/** So that a whole banquet fits on one screen. */
const UNFOLDED = 6;

/** @param {Review["changes"]} changes @param {AddressOf} addressOf */
const changeList = (changes, addressOf) =>
  h(
    "ol.story",
    changes.map(({ table, seq, throw_seq: thrown, effect, text }) => {
      const address = addressOf(table, thrown ?? seq);
      const tag = effect !== "none" && thrown && h("small.tag", t.effects[effect]);
      return h("li", text, tag, " ", address && link(address, t.showThrow, {}));
    }),
  );

/** @param {{ name: string, table_name: string | null }} person */
const named = ({ name, table_name: table }) => (table ? t.namesake(name, table) : name);

/**
 * Each person opens to show their changes, which are drawn only then: a banquet has thousands.
 * @param {string} title
 * @param {{ label: string, changes: () => import("../dom.js").View }[]} people
 */
function peopleCard(title, people) {
  const rows = people.map(({ label, changes }) => {
    const key = `${title} ${label}`;
    const ontoggle = (/** @type {any} */ { target }) => opened[target.open ? "add" : "delete"](key);
    return h("details", { key, ontoggle }, h("summary", label), opened.has(key) && changes());
  });
  const rest = rows.splice(UNFOLDED);
  return card(title, rows, rest.length > 0 && fold(t.andMore(rest.length), rest));
}

/** @type {Set<string>} */
const opened = new Set();

/** @param {Review} review @param {AddressOf} addressOf Of the page that shows a throw. */
export function reviewCards({ summary, flagged, actors, players, changes }, addressOf) {
  /** @param {"actor" | "player"} role @param {string | null} table @param {string} id */
  const listOf = (role, table, id) =>
    changeList(
      changes.filter((x) => x.table === table && x[role] === id),
      addressOf,
    );
  return [
    card(t.review, h("p", summary)),
    flagged.map((x) =>
      card(
        named(x),
        x.reasons.map(({ text }) => h("p", text)),
        listOf("player", x.table, x.player),
      ),
    ),
    changes.length > 0 && [
      peopleCard(
        t.madeBy,
        actors.map((x) => ({
          label: `${named(x)} · ${t.changesMade(x.undos, x.corrections, x.hand_outs)}`,
          changes: () => listOf("actor", x.table, x.actor),
        })),
      ),
      peopleCard(
        t.madeFor,
        players.map((x) => ({
          label: `${named(x)} · ${t.changesFor(x.gains, x.losses, x.hand_outs)}`,
          changes: () => listOf("player", x.table, x.player),
        })),
      ),
    ],
  ];
}
