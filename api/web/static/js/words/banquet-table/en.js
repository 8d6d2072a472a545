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
  finalIsOpen: "The final is open",
  finalSeatFollows:
    "If you are a finalist, this phone takes your seat there. Everyone else can watch.",
  goToFinal: "Go to the final",
  finalistsOnly: "You are watching the final",
  finalistsOnlyHint:
    "A finalist? Open this page on the phone that you played on, in the same app. Or ask the organiser, who can send you your seat’s link or throw for you.",
  iAmAFinalist: "I am a finalist",
  notAFinalistsPhone:
    "This phone didn’t hold a finalist’s seat. If you are one, ask the organiser.",
  winsBanquet: /** @type {Phrase} */ (name) => `${name} is the champion of champions!`,
  winBanquet: /** @type {Phrase} */ (names) => `${names} are the champions of champions!`,
  toBanquet: "Hall",
  toConsole: "Console",
  rulesOfBanquet: "Every table plays by the banquet’s rules.",
};
