import { isRefusal } from "bobing-client";
import { bobing } from "./service.js";

/** Ten letters and digits, which may be split in two. It looks ahead, so that matches can overlap. */
const CODE = /\b(?=([a-z0-9]{5}[\s-]?[a-z0-9]{5})\b)/gi;

/**
 * The code in a link or a message, without the words and punctuation round it. The service itself
 * forgives case and look-alike letters.
 * @param {string} pasted
 */
export function codeIn(pasted) {
  const text = pasted.normalize("NFKC");
  const bare = (/** @type {string} */ part) => part.replace(/[^a-z0-9]/gi, "");
  const linked = text.match(/\/[rb]\/([\w-]+)/)?.[1];
  if (linked || bare(text).length === 10) return bare(linked ?? text);
  const found = [...text.matchAll(CODE)].map((match) => match[1]);
  // A word can be as long, but the page shows codes in capitals, and most have a digit.
  const score = (/** @type {string} */ code) =>
    Number(code === code.toUpperCase()) + Number(/\d/.test(code));
  return bare(found.reverse().sort((a, b) => score(b) - score(a))[0] ?? text);
}

/** The page of the room or the banquet that has a code. A failure is thrown. @param {string} code */
export async function addressOf(code) {
  try {
    return `/r/${(await bobing.readRoom(code)).code}`;
  } catch (noRoom) {
    if (!isRefusal(noRoom, "room_not_found")) throw noRoom;
    const banquet = await bobing.readBanquet(code).catch((error) => {
      throw isRefusal(error, "banquet_not_found") ? noRoom : error;
    });
    return `/b/${banquet.code}`;
  }
}
