import { NoAnswer, Refusal } from "bobing-client";
import { redraw } from "../dom.js";

export const RETRY_MS = 3000;

/**
 * A read that a view starts each time it is drawn without its data. So a failed one is repeated,
 * after a pause, but only while that view is on show.
 */
export class BackgroundRead {
  constructor() {
    this.hasFailed = false;
    this._running = false;
  }

  /** Does nothing while an earlier read or its pause lasts. @param {() => Promise<unknown>} read */
  async start(read) {
    if (this._running) return;
    this._running = true;
    try {
      await read();
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
      this.hasFailed = true;
      redraw();
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    this._running = false;
    redraw();
  }
}
