// Taking a guest list from a file that is chosen or dropped.
import { h } from "../dom.js";
import { tell } from "../table/attempt.js";
import { button } from "../views/controls.js";
import { t } from "../words/language.js";

/** @typedef {(list: Blob | string, fileName: string) => unknown} Take */

/** The service's limit. A larger upload would only be refused after a long wait. */
const MAX_BYTES = 2 * 1024 * 1024;

/** @param {File | undefined} file @param {Take} take */
async function readFile(file, take) {
  if (!file) return;
  if (file.size > MAX_BYTES) return tell(() => t.fileTooLarge);
  // A copy, as a browser can't read a file again once it has been saved over.
  const bytes = await new Response(file).arrayBuffer().catch(() => null);
  if (bytes) take(new Blob([bytes]), file.name);
  else tell(() => t.fileUnreadable);
}

/**
 * The whole window takes a file, as the browser would leave the page to open one that missed.
 * @param {Take | null} take null stops taking them.
 */
export function takeDroppedFiles(take) {
  window.ondragover =
    take &&
    ((event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
  window.ondrop =
    take &&
    ((event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      readFile(file, take);
    });
}

/** @param {string} label @param {Take} take @param {import("../dom.js").Props} [props] */
export function fileButton(label, take, props) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    readFile(target.files?.[0], take);
    // Or choosing the same file again, once it is mended, would do nothing.
    target.value = "";
  };
  return [
    h("input", { id: "roster-file", type: "file", hidden: true, onchange }),
    button(label, () => document.getElementById("roster-file")?.click(), props),
  ];
}
