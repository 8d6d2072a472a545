// Taking a file that is chosen or dropped.
import { h } from "./dom.js";
import { tell } from "./table/attempt.js";
import { button } from "./views/controls.js";
import { t } from "./words/language.js";

/**
 * @typedef {object} Wanted
 * @property {number} maxBytes The service's limit. It would refuse more only after a long upload.
 * @property {() => string} tooLarge
 * @property {(file: Blob, name: string) => unknown} take
 */

/** @param {File | undefined} file @param {Wanted} wanted */
async function readFile(file, { maxBytes, tooLarge, take }) {
  if (!file) return;
  if (file.size > maxBytes) return tell(tooLarge);
  // A copy, as a browser can't read a file again once it has been saved over.
  const bytes = await new Response(file).arrayBuffer().catch(() => null);
  if (bytes) take(new Blob([bytes]), file.name);
  else tell(() => t.fileUnreadable);
}

/**
 * The whole window takes a file, as the browser would leave the page to open one that missed.
 * @param {Wanted | null} wanted null stops taking them.
 */
export function takeDroppedFiles(wanted) {
  window.ondragover =
    wanted &&
    ((event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
  window.ondrop =
    wanted &&
    ((event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      readFile(file, wanted);
    });
}

/** @param {string} label @param {Wanted} wanted @param {import("./dom.js").Props} [props] */
export function fileButton(label, wanted, props) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    readFile(target.files?.[0], wanted);
    // Or choosing the same file again, once it is mended, would do nothing.
    target.value = "";
  };
  return [
    h("input", { id: "chosen-file", type: "file", hidden: true, onchange }),
    button(label, () => document.getElementById("chosen-file")?.click(), props),
  ];
}
