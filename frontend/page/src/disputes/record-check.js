// One record being checked: a file, or what this service has for a room or a banquet.
import { redraw } from "../dom.js";
import { bobing } from "../service.js";
import { report } from "../table/attempt.js";
import { language } from "../words/language.js";

/** @import { LogCheck, Room } from "bobing-client" */
/** @typedef {{ file: Blob, name: string } | { room: string } | { banquet: string }} Source */

/** The file that an alarm saves has the room's export inside it. @param {Blob} file */
const exportInEvidence = (file) =>
  new Response(file).json().then(
    (saved) => (typeof saved?.export === "string" ? saved.export : null),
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

  /** Whether this device found the room's log sound, and it is the one that the service judged. */
  get isConfirmed() {
    const { room, verification } = this;
    const judged = verification && room?.own.entries[verification.version - 1];
    return Boolean(judged && judged.hash === verification.hash && !room?.own.alarm);
  }

  /** @returns the export, or null if it is a banquet's and this browser may not have it */
  async _fetch() {
    const { source } = this;
    if ("file" in source) return (await exportInEvidence(source.file)) ?? source.file;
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
