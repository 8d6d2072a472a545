import { t } from "../words/language.js";

/**
 * What the file picker needs to take a guest list.
 * @param {(list: Blob, name: string) => unknown} take
 * @returns {import("../file-picker.js").Wanted}
 */
export const rosterFile = (take) => ({
  maxBytes: 2 * 1024 * 1024,
  tooLarge: () => t.fileTooLarge,
  take,
});
