import { redraw } from "../dom.js";
import { bobing } from "../service.js";

/** A forecast of settings is charged like opening a room, so it waits for a pause in typing. */
const DEBOUNCE_MS = 600;

/** The service's forecast for settings that are being edited. */
export class Forecast {
  /** null until it arrives, or if it failed. @type {V1.Forecast | null} */
  figures = null;
  _opening = "";
  _timer = 0;

  /** Views call this each time they are drawn. @param {V1.Schemas["OpenRoomBody"]} opening */
  follow(opening) {
    const text = JSON.stringify(opening);
    if (text === this._opening) return;
    [this._opening, this.figures] = [text, null];
    clearTimeout(this._timer);
    this._timer = setTimeout(async () => {
      // A forecast is an extra, so its failure is not worth a notice.
      const figures = await bobing.forecast(opening).catch(() => null);
      if (text === this._opening) this.figures = figures;
      redraw();
    }, DEBOUNCE_MS);
  }
}
