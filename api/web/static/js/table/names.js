// Reads names as people paste them: one a line or with commas, numbered, bulleted or @-mentioned.

const NUMBER = /^(?:[(（]?\p{Nd}{1,3}\s*[.)、．）:：]|\d{1,3}\s+|[①-⑳]|\d\uFE0F?\u20E3)\s*/u;
const NEXT_NUMBER = /\s+(?=\p{Nd}{1,3}[.)、．）]\s*\P{Nd})/gu;
const BULLET = /^(?:[-–*•·]\s*)?@?/u;
const HEADING = /^#|[:：]$/u;
/** Chat apps wrap names in these unseen direction marks. */
const MARKS = /[\u200B\u200E\u200F\u202A-\u202E\u2066-\u2069\uFEFF]/gu;

/** @param {string} text @returns {string[]} */
export function readNames(text) {
  return text
    .replace(MARKS, "")
    .replace(NEXT_NUMBER, "\n")
    .split(/[\r\n\u2028\u2029]+/u)
    .map((line) => line.trim())
    .filter((line) => !HEADING.test(line))
    .flatMap((line) => line.replace(NUMBER, "").split(/[,，、;；\t]|\s(?=@)/u))
    .map((name) => name.trim().replace(BULLET, "").trim())
    .filter(Boolean);
}
