import { t } from "../words/language.js";
import { busy, lastProblem, reword, tell } from "./attempt.js";
import { listedAs, takeIn } from "./listed-elsewhere.js";
import { freeRef, leaverNamed } from "./namesakes.js";
import { PastedList } from "../roster/pasted-list.js";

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
    this.list = new PastedList({ withoutKey: true });
    /** For those to whom the list gives none. */
    this.details = { group: "", ref: "" };
    /** @type {{ player: string | null, text: string } | null} */
    this._clash = null;
    /** @type {{ guests: V1.Guest[], text: string } | null} */
    this._listed = null;
  }

  /** The guests elsewhere in the banquet who have the next name. Editing the list forgets them. */
  get listedElsewhere() {
    return this._listed?.text === this.list.text ? this._listed.guests : [];
  }

  /** The player who has the next name, or had it until they left. Editing the list forgets them. */
  get clashesWith() {
    return this._clash?.text === this.list.text ? this._clash.player : null;
  }

  /** Whoever is refused stays in the list, with those after them.
   * @param {boolean} [isNamesake] The first is not the leaver, or the listed guest, of that name. */
  async add(isNamesake) {
    if (busy) return;
    const { visit, list, details } = this;
    let people = await list.settledPeople();
    if (!people) return;
    if (people.length === 0) return tell(() => t.noName);
    this._clash = this._listed = null;
    for (const { name, ref, group } of people) {
      const leaver = visit.room && leaverNamed(visit.room, name);
      if (leaver && !isNamesake) return this._stopAt(leaver.id);
      const added = await visit.send((room) =>
        room.addPlayer({
          name,
          namesake: isNamesake,
          ref: ref ?? (details.ref.trim() || null),
          group: group ?? (details.group.trim() || null),
        }),
      );
      if (lastProblem?.code === "name_taken") return this._stopAt(lastProblem.player);
      if (lastProblem?.code === "guest_listed") return this._offerMove(name);
      if (!added) return;
      isNamesake = false;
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
    const taken = [...[...room.players, ...list.people].map(({ ref }) => ref), typed];
    const ref = first.ref ?? freeRef(taken);
    if (!(await visit.send((log) => log.changePlayer(first.id, { ref })))) return;
    details.ref = typed || freeRef([...taken, ref]);
    await this.add();
  }

  /** In place of adding the next name. @param {V1.Player} leaver */
  async bringBack({ id, name }) {
    if (await bringBack(this.visit, id)) this._dropFirst();
    else if (lastProblem?.code === "guest_listed") await this._offerMove(name);
  }

  /** In place of adding the next name. @param {V1.Guest} guest */
  async moveHere(guest) {
    if (await takeIn(this.visit, guest)) this._dropFirst();
  }

  _dropFirst() {
    this.list.keepOnly(this.list.people.slice(1));
  }

  /** @param {string} name */
  async _offerMove(name) {
    const guests = await listedAs(this.visit, name);
    if (guests) [this._listed, this._clash] = [{ guests, text: this.list.text }, null];
  }

  /** @param {string | null} player */
  _stopAt(player) {
    this._clash = { player, text: this.list.text };
    // The service's refusal speaks to a guest. The form offers the host a choice instead.
    tell(null);
  }
}
