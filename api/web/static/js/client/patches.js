// Applies the stream's `patch` frames. They are RFC 6902, but use only add, remove and replace.

/** @typedef {{ op: "add" | "remove" | "replace", path: string, value?: unknown }} Operation */

/** Copies only what lies on the path. @param {any} node @param {string[]} path @param {Operation} operation @returns {any} */
function applied(node, path, operation) {
  if (path.length === 0) return operation.value;
  const [name, ...rest] = path;
  const op = rest.length > 0 ? "replace" : operation.op;
  const values = op === "remove" ? [] : [applied(node[name], rest, operation)];
  if (Array.isArray(node)) {
    const copy = [...node];
    copy.splice(name === "-" ? node.length : Number(name), op === "add" ? 0 : 1, ...values);
    return copy;
  }
  const copy = { ...node, [name]: values[0] };
  if (op === "remove") delete copy[name];
  return copy;
}

/** @param {string} pointer */
const partsOf = (pointer) =>
  pointer
    .split("/")
    .slice(1)
    .map((part) => part.replace(/~1/g, "/").replace(/~0/g, "~"));

/**
 * A new state. The old one is left as it was, since it stays on show while dice tumble.
 * @template State
 * @param {State} state
 * @param {Operation[]} operations
 * @returns {State}
 */
export const patched = (state, operations) =>
  operations.reduce((node, operation) => applied(node, partsOf(operation.path), operation), state);
