// One record being checked: a file, or what this service has for a room or a banquet.
import { redraw } from "../dom.js";
import { bobing } from "../service.js";
import { report } from "../table/attempt.js";
import { language } from "../words/language.js";

/** @import { LogCheck, Room } from "bobing-client" */
/** @typedef {{ file: Blob, name: string } | { room: string } | { banquet: string }} Source */

/** @param {Blob} file @returns {Promise<{ failure: string, export: string } | null>} null unless an alarm saved it */
const asEvidence = (file) =>
  new Response(file).json().then(
    (saved) => (typeof saved?.export === "string" ? saved : null),
    () => null,
  );

export class RecordCheck {
  /** @param {Source} source */
  constructor(source) {
    this.source = source;
    /** @type {V1.Schemas["Verification"] | null} */
    this.verification = null;
    /** For a room: the room, this device's own check of it, and its review.
     * @type {{ log: Room, own: LogCheck, review: V1.Schemas["Review"] } | null} */
    this.room = null;
    /** For a file of evidence: what failed on the phone that saved it. @type {string | null} */
    this.savedFailure = null;
    this.failed = false;
    this.needsOrganiser = false;
    /** Which of a banquet's logs is on show. */
    this.shown = "0";
    this._language = "";
  }

  /** Call this while drawing. The service's words are read again if the language changes. */
  update() {
    if (this._language !== language) this.run();
  }

  async run() {
    const asked = (this._language = language);
    this.failed = false;
    try {
      const file = await this._fetch();
      this.needsOrganiser = file === null;
      const verification = file === null ? null : await bobing.verify(file, { story: true });
      if (asked === this._language) this.verification = verification;
    } catch (error) {
      this.failed = true;
      report(error);
    }
    redraw();
  }

  /** Whether the service vouched for another log than the one that it showed this device. */
  get hasTwoHistories() {
    const { room, verification } = this;
    if (!room || verification?.verdict !== "sound") return false;
    return room.own.entries[verification.version - 1]?.hash !== verification.hash;
  }

  /** Whether a device has found something that the service's verdict can't answer. */
  get isDisputed() {
    return Boolean(this.savedFailure || this.room?.log.alarm || this.hasTwoHistories);
  }

  /** @returns the export, or null if it is a banquet's and this browser may not have it */
  async _fetch() {
    const { source } = this;
    if ("file" in source) {
      const evidence = await asEvidence(source.file);
      this.savedFailure = evidence?.failure ?? null;
      return evidence?.export ?? source.file;
    }
    if ("banquet" in source) {
      const banquet = await bobing.banquet(source.banquet, { live: false });
      if (!banquet.token) return null;
      return (await banquet.download("export")).text;
    }
    const log = await bobing.room(source.room, { live: false });
    // First, so that the entries that are checked here reach at least as far.
    const { text } = await log.download("export");
    const [own, review] = await Promise.all([log.checkLog(), log.review()]);
    this.room = { log, own, review };
    return text;
  }
}
