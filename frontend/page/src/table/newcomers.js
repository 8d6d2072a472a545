import { t } from "../words/language.js";
import { attempt, busy, lastProblem, reword, tell } from "./attempt.js";
import { freeRef, leaverNamed } from "./namesakes.js";
import { PastedList } from "./pasted-list.js";

/** @import { Visit } from "./visit.js" */

/** @param {Visit} visit @param {string} id A player who left. */
export async function bringBack(visit, id) {
  const reply = await visit.send((room) => room.bringBack(id));
  reword("name_taken", () => t.nameTakenSince);
  return reply;
}

/** People whom the host or a helper adds to a room, one command each. */
export class Newcomers {
  /** @param {Visit} visit */
  constructor(visit) {
    this.visit = visit;
    this.list = new PastedList();
    /** For those to whom the list gives none. */
    this.details = { group: "", ref: "" };
    /** @type {{ player: string | null, text: string } | null} */
    this._clash = null;
  }

  /** The player who has the next name, or had it until they left. Editing the list forgets them. */
  get clashesWith() {
    return this._clash?.text === this.list.text ? this._clash.player : null;
  }

  /** Whoever is refused stays in the list, with those after them.
   * @param {string} [despite] A leaver who is not the one being added. */
  async add(despite) {
    if (busy) return;
    const { visit, list, details } = this;
    let people = (await attempt(() => list.read()))?.people;
    if (!people) return;
    if (people.length === 0) return tell(() => t.noName);
    this._clash = null;
    for (const { name, ref, group } of people) {
      const leaver = visit.room && leaverNamed(visit.room, name);
      if (leaver && leaver.id !== despite) return this._stopAt(leaver.id);
      const added = await visit.send((room) =>
        room.addPlayer({
          name,
          ref: ref ?? (details.ref.trim() || null),
          group: group ?? (details.group.trim() || null),
        }),
      );
      if (lastProblem?.code === "name_taken") return this._stopAt(lastProblem.player);
      if (!added) return;
      people = people.slice(1);
      list.keepOnly(people);
      details.ref = "";
    }
    details.group = "";
  }

  /** Numbers whichever of the two has no ref. @param {V1.Room} room @param {V1.Player} first */
  async addNamesake(room, first) {
    const { visit, list, details } = this;
    const typed = details.ref.trim();
    const taken = [...[...room.players, ...list.shown.people].map(({ ref }) => ref), typed];
    const ref = first.ref ?? freeRef(taken);
    if (!(await visit.send((log) => log.changePlayer(first.id, { ref })))) return;
    details.ref = typed || freeRef([...taken, ref]);
    await this.add();
  }

  /** In place of adding the next name. @param {V1.Player} leaver */
  async bringBack({ id }) {
    if (await bringBack(this.visit, id)) this.list.keepOnly(this.list.shown.people.slice(1));
  }

  /** @param {string | null} player */
  _stopAt(player) {
    this._clash = { player, text: this.list.text };
    // The service's refusal speaks to a guest. The form offers the host a choice instead.
    tell(null);
  }
}
