// Words in English for the rule book's prizes, pasted lists and WeChat's browser.

/** @typedef {(...texts: string[]) => string} Phrase */
/** @typedef {(...numbers: number[]) => string} Count */

export const reading = {
  traditionIs: /** @type {Phrase} */ (name) => `Tradition: ${name}`,
  severalTopPrizes: /** @type {Count} */ (count) =>
    `There are ${count} top prizes. At the end, the ${count} players with the best top hands take one each. Of two equal hands, the earlier wins.`,
  noPrizeFor: /** @type {Phrase} */ (hands) => `This game has no prize for ${hands}.`,
  withAFour: /** @type {Phrase} */ (prize) => `+ ${prize} if the sixth die is a four`,

  ignored: "Left out",
  ignoredLine: /** @type {Phrase} */ (text, why) => `“${text}”: ${why}`,
  severalTables: /** @type {Count} */ (count) =>
    `This list has ${count} tables. Here, everyone on it will sit at one.`,
  // The service must know these as a roster's headings.
  rosterHeadings: ["Name", "ID", "Department"],

  downloadsInWeChat:
    "WeChat can’t save these files. Tap ··· at the top, then “Open in Browser”, and download them there.",
};
