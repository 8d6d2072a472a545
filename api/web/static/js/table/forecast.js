import { redraw } from "../dom.js";

/** A forecast of settings is charged like opening a room, so it waits for a pause in typing. */
const DEBOUNCE_MS = 600;
/** Every phone in a hall asks, and one throw hardly changes the answer. */
const REFRESH_MS = 5000;

/** The service's forecast for a game that keeps changing. */
export class Forecast {
  /** null until it arrives, or if it failed. @type {V1.Forecast | null} */
  figures = null;
  _setup = "";
  _version = 0;
  _timer = 0;
  _requests = 0;

  /**
   * Views call this each time they are drawn, so a forecast that isn't on show is never asked for.
   * @param {unknown} setup The rules and prizes. A change to them is followed promptly.
   * @param {() => Promise<V1.Forecast>} read
   * @param {number} [version] The room's. A change to it alone is followed now and then.
   */
  follow(setup, read, version = 0) {
    const text = JSON.stringify(setup);
    if (text !== this._setup) this._schedule(read, DEBOUNCE_MS);
    else if (version !== this._version && !this._timer) this._schedule(read, REFRESH_MS);
    [this._setup, this._version] = [text, version];
  }

  /** @param {() => Promise<V1.Forecast>} read @param {number} delay */
  _schedule(read, delay) {
    clearTimeout(this._timer);
    this._timer = setTimeout(async () => {
      this._timer = 0;
      const request = ++this._requests;
      // A forecast is an extra, so its failure is not worth a notice.
      const figures = await read().catch(() => null);
      if (request === this._requests) this.figures = figures;
      redraw();
    }, delay);
  }
}
