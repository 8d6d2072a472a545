// One record being checked: a file, or what this service has for a room or a banquet.
import { redraw } from "../dom.js";
import { bobing } from "../service.js";
import { report } from "../table/attempt.js";
import { language } from "../words/language.js";

/** @import { LogCheck, Room } from "bobing-client" */
/** @typedef {{ file: Blob, name: string } | { room: string } | { banquet: string }} Source */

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
      const { file, room } = await this._fetch();
      const verification = await bobing.verify(file, { story: true });
      if (asked === this._language) [this.verification, this.room] = [verification, room];
    } catch (error) {
      this.failed = true;
      report(error);
    }
    redraw();
  }

  async _fetch() {
    const { source } = this;
    if ("file" in source) return { file: source.file, room: null };
    if ("banquet" in source) {
      const banquet = await bobing.banquet(source.banquet, { live: false });
      return { file: (await banquet.download("export")).text, room: null };
    }
    const log = await bobing.room(source.room, { live: false });
    const [{ text }, own, review] = await Promise.all([
      log.download("export"),
      log.checkLog(),
      log.review(),
    ]);
    return { file: text, room: { log, own, review } };
  }
}
