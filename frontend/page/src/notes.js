// What the page remembers of each room and banquet. The library keeps their tokens.
import { keep, recall } from "./storage.js";

/** Longer than a banquet can be planned ahead, and then last. */
const KEPT_FOR_MS = 120 * 24 * 3600 * 1000;

/**
 * @typedef {object} Notes
 * @property {boolean} [watching] This browser's owner chose to take no seat.
 * @property {boolean} [dismissed] A helper's token was revoked, and its holder is yet to read so.
 * @property {boolean} [spareOffered] The host has been offered a spare link.
 * @property {boolean} [onlyCopy] The organiser has yet to keep their spare link.
 * @property {number} [seen] The last version on show, in a room with timed rounds.
 */

/** @returns {Record<string, Notes & { at: number }>} */
const all = () => recall("notes") ?? {};

/** @param {string} code @returns {Notes} */
export const notesOn = (code) => all()[code] ?? {};

/** @param {string} code @param {Notes} change */
export function note(code, change) {
  const recent = Object.entries(all()).filter(([, { at }]) => at + KEPT_FOR_MS > Date.now());
  const notes = { ...notesOn(code), ...change, at: Date.now() };
  keep("notes", { ...Object.fromEntries(recent), [code]: notes });
}
