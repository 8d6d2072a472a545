// A command that can move prizes, the title or the ending: tried in a dry run, then confirmed.
import { t } from "../words/language.js";
import { attempt, lastProblem, tell } from "./attempt.js";

/** @import { CommandOptions, Room } from "bobing-client" */
/** @import { Visit } from "./visit.js" */
/**
 * @typedef {object} Outcome
 * @property {V1.PrizeChange[]} changes
 * @property {{ from?: string, to?: string } | null} title null if it stays where it is.
 * @property {"ends" | "reopens" | "staysOver" | "closes" | null} ending null if it doesn't change.
 */

/** How often a confirmation is sent while other commands keep getting in first. */
const MOST_TRIES = 8;

/** @param {V1.Room} room @returns {string | undefined} */
const titleHolder = ({ ended, winners, contenders }) =>
  ended === "sweep" ? winners[0] : contenders[0]?.player;

/** @param {V1.Room} before @param {V1.Room} after @returns {Outcome["ending"]} */
function endingChange(before, after) {
  if (before.ended === after.ended) return after.closing && !before.closing ? "closes" : null;
  if (!after.ended) return "reopens";
  return before.ended ? "staysOver" : "ends";
}

/** @param {V1.Reply} dryRun @returns {Outcome} */
function outcomeOf({ room, preview, changes }) {
  const after = preview ?? room;
  const [from, to] = [room, after].map(titleHolder);
  return {
    changes: changes ?? [],
    title: from === to ? null : { from, to },
    ending: endingChange(room, after),
  };
}

/** Whether the title and the ending stay as they are. @param {Outcome} outcome */
export const isRoutine = ({ title, ending }) => !title && !ending;

export class Proposal {
  /** What it would do, by the latest dry run. null without one. @type {Outcome | null} */
  outcome = null;
  /** The log's hash at that dry run. */
  _hash = "";
  /** @type {Promise<void> | null} */
  _trying = null;

  /**
   * @param {Visit} visit
   * @param {(room: Room, fields: { dry_run?: boolean }, options?: CommandOptions) => Promise<V1.Reply>} give
   */
  constructor(visit, give) {
    this.visit = visit;
    this.give = give;
  }

  /** Makes a dry run, or waits for the one that is under way. A failure is put on show. */
  tryOut() {
    if (!this._trying) this._trying = this._dryRun().finally(() => (this._trying = null));
    return this._trying;
  }

  /**
   * Carries it out, if it still does what was shown. At a fast table the room has nearly always
   * moved on by then, so the person is asked again only if the outcome is different.
   * @param {Outcome | null} shown With none, it is carried out only if it is routine.
   * @returns {Promise<Outcome | undefined>} undefined if nothing was done
   */
  async confirm(shown) {
    const agreed = (/** @type {Outcome} */ outcome) =>
      shown ? JSON.stringify(outcome) === JSON.stringify(shown) : isRoutine(outcome);
    if (!this.outcome) await this.tryOut();
    for (let tries = 0; this.outcome && tries < MOST_TRIES; tries++) {
      const { visit, give, outcome } = this;
      if (!agreed(outcome)) break;
      const options = { ifMatch: this._hash };
      if (await visit.send((room) => give(room, {}, options))) return outcome;
      if (lastProblem?.code !== "precondition_failed") return undefined;
      await this.tryOut();
    }
    if (this.outcome && shown) tell(() => t.overtaken);
    return undefined;
  }

  async _dryRun() {
    const reply = await attempt(async () => this.give(await this.visit.opened, { dry_run: true }));
    [this.outcome, this._hash] = reply ? [outcomeOf(reply), reply.room.hash] : [null, ""];
  }
}
