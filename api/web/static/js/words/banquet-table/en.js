// What the home page and a table's page say of banquets, in English.

/** @typedef {(...texts: string[]) => string} Phrase */

export const banquetTable = {
  banquet: "Banquet",
  hostBanquet: "Host a banquet",
  manyTables: "Many tables?",
  banquetOffer:
    "For a company, school or association: start from a spreadsheet, print a card for each table, and end with a final of champions.",
  numberedTable: /** @type {Phrase} */ (number) => `Table ${number}`,
  theFinal: "The final",
  winsBanquet: /** @type {Phrase} */ (name) => `${name} is the champion of champions!`,
  winBanquet: /** @type {Phrase} */ (names) => `${names} are the champions of champions!`,
  toBanquet: "Hall",
  toConsole: "Console",
  rulesOfBanquet: "Every table plays by the banquet’s rules.",
};
