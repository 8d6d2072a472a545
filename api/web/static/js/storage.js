// localStorage, or this tab's memory in a browser that refuses it.
import { BASE_PATH } from "./base-path.js";

/** Services under different paths of one site share its storage, but not their rooms. */
const NAMESPACE = `bobing${BASE_PATH}`;

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name @returns {any} null if nothing readable is kept under that name */
export function recall(name) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(`${NAMESPACE}.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function keep(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(`${NAMESPACE}.${name}`, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}
