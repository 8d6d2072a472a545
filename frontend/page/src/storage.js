// The browser's storage, or this tab's memory in a browser that refuses it.
import { BASE_PATH } from "./base-path.js";

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** Services under different paths of one site share its storage, but not their rooms. */
const NAMESPACE = `bobing${BASE_PATH}`;

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @param {string} name
 * @param {Area} [area]
 * @returns {any} null if nothing readable is kept under that name
 */
export function recall(name, area = "localStorage") {
  try {
    return JSON.parse(unsaved.get(name) ?? window[area].getItem(`${NAMESPACE}.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value @param {Area} [area] */
export function keep(name, value, area = "localStorage") {
  const text = JSON.stringify(value);
  try {
    window[area].setItem(`${NAMESPACE}.${name}`, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}

/** @param {string} name */
export function forget(name) {
  unsaved.delete(name);
  try {
    localStorage.removeItem(`${NAMESPACE}.${name}`);
  } catch {
    // A browser that refuses storage has nothing in it.
  }
}

/** @param {string} prefix @returns {[name: string, value: any][]} all that is kept under it */
export function recallAll(prefix) {
  const names = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(`${NAMESPACE}.`)) names.add(key.slice(NAMESPACE.length + 1));
    }
  } catch {
    // This tab's memory is all there is.
  }
  return [...names].flatMap((name) => {
    const value = name.startsWith(prefix) && recall(name);
    return value ? [/** @type {[string, any]} */ ([name, value])] : [];
  });
}
