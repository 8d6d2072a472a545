// localStorage, or this tab's memory in a browser that refuses it.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name @returns {any} null if nothing readable is kept under that name */
export function recall(name) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(`bobing.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function keep(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(`bobing.${name}`, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}
