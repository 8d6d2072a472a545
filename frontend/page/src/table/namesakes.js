// Players who share a name. The service seats them only if each has a `ref`.
import { t } from "../words/language.js";

/** @param {string} name */
export const folded = (name) => name.normalize("NFKC").toLowerCase().replace(/\s/gu, "");

/** The roster reader gives namesakes who have no ref one such as "line-10". @param {string} ref */
export const refInWords = (ref) => (/^line-\d+(-\d+)?$/.test(ref) ? t.listLine(ref.slice(5)) : ref);

/** @param {V1.Player[]} players @returns {Map<string, string>} what tells each namesake apart, by id */
export function distinctions(players) {
  const names = players.map(({ name }) => folded(name));
  const found = new Map();
  players.forEach(({ id, ref, group }, index) => {
    const others = players.filter((_, at) => at !== index && names[at] === names[index]);
    if (others.length === 0) return;
    const groupIsEnough = group && others.every((other) => other.group !== group);
    // Someone who has left can share a name without a ref.
    found.set(id, groupIsEnough ? group : ref ? refInWords(ref) : t.seatNumber(index + 1));
  });
  return found;
}

/** Joining under this player's name would make a second one, without the first's prizes.
 * @param {V1.Room} room @param {string} name */
export function leaverNamed({ players }, name) {
  const named = players.filter((player) => folded(player.name) === folded(name));
  return named.every(({ status }) => status === "left") ? named[0] : undefined;
}

/** The lowest number that is nobody's ref. @param {(string | null)[]} taken */
export function freeRef(taken) {
  let number = 1;
  while (taken.includes(String(number))) number += 1;
  return String(number);
}

/** An opening's `players`, with the namesakes numbered.
 * @param {import("../roster/pasted-list.js").Person[]} people */
export function numberNamesakes(people) {
  const taken = people.map(({ ref }) => ref);
  return people.map(({ repeated, ...player }) => {
    if (repeated) taken.push((player.ref = freeRef(taken)));
    return player;
  });
}
