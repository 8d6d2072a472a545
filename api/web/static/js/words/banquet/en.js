// The words of a banquet's own pages, in English.

/** @typedef {(...texts: string[]) => string} Phrase */
/** @typedef {(...numbers: number[]) => string} Count */

/** @type {Count} */
const tableCount = (count) => (count === 1 ? "1 table" : `${count} tables`);
/** @type {Count} */
const guestCount = (count) => (count === 1 ? "1 guest" : `${count} guests`);

export const en = {
  // Set-up
  setupIntro: "Many tables, one screen, and a final of their champions.",
  rosterStep: "1. The guest list",
  chooseFile: "Choose the spreadsheet",
  chooseAnotherFile: "Choose another file",
  fileHint:
    "Or drop it here: Excel or CSV, just as it is. It needs names, and can have departments, staff numbers and tables.",
  fileTooLarge: "That file is over 2 MB. Copy the cells with the names, and paste them instead.",
  fileUnreadable: "That file couldn’t be opened. Save it to this device, and choose it again.",
  pasteInstead: "Paste a list instead",
  pastedList: "Cells from a sheet, or a list from a chat",
  readList: "Read the list",
  noList: "I have no list",
  noListHint:
    "Start with empty tables. Each table’s scorer adds the names or, with online dice, guests add their own.",
  howManyTables: "How many tables",
  addEmptyTables: "Add empty tables",
  seatingStep: "2. The seating",
  seatingHint: "The tables appear here once the list has been read.",
  headcount: /** @type {Count} */ (tables, guests) =>
    `${tableCount(tables)}, ${guestCount(guests)}`,
  guestCount,
  ignoredCount: /** @type {Count} */ (count) =>
    `Left out: ${count === 1 ? "1 line" : `${count} lines`}`,
  ignoredBecause: /** @type {(sheet: string, line: number, why: string) => string} */ (
    sheet,
    line,
    why,
  ) => `(${sheet}line ${line}: ${why})`,
  tableSize: "Most at a table",
  tableSizeHint: "This is for guests whose table isn’t on the list.",
  dealAgain: "Seat them again",
  dealAgainHint: "The seating starts again from the list, without the changes that you made here.",
  skipSeating: "Go on to step 3 ↓",
  change: "Change",
  changeNamed: /** @type {Phrase} */ (table) => `Change ${table}`,
  tableTitle: "Number or name of the table",
  nextNumber: "The next number",
  addTable: "Add a table",
  removeTable: "Remove the table",
  removeTableHint: /** @type {Count} */ (guests) =>
    guests
      ? `Its ${guestCount(guests)} will be taken off the list. Move anyone who is coming first.`
      : "Nobody sits at it.",
  move: "Move",
  moveNamed: /** @type {Phrase} */ (name) => `Move ${name}`,
  moveTo: "To",
  tableOption: /** @type {(table: string, guests: number) => string} */ (table, guests) =>
    `${table} (${guestCount(guests)})`,
  gameStep: "3. The game",
  banquetTitle: "Name of the banquet",
  titleExample: "Our Mid-Autumn dinner",
  perTable: "Every table gets these rules, and a set of these prizes.",
  realDiceHint: "With real dice, one scorer at each table taps them into a phone.",
  onlineDiceHint: "Guests scan their table’s card, and throw on their own phones.",
  absentGuest: {
    away: /** @type {Count} */ (seconds) =>
      `A guest who doesn’t throw within ${seconds} seconds is marked away, and play passes over them until they are back.`,
    skip: /** @type {Count} */ (seconds) =>
      `A guest who doesn’t throw within ${seconds} seconds misses that turn.`,
    roll: /** @type {Count} */ (seconds) =>
      `If a guest doesn’t throw within ${seconds} seconds, the dice roll for them.`,
  },
  absentGuestUntimed:
    "There is no turn timer, so a table waits for a guest who doesn’t come until you skip them.",
  remoteGuests: "Guests are remote, and can’t scan a table’s card",
  remoteGuestsHint:
    "Finding a name then opens that guest’s table. Anyone with the guests’ link and one name can see that table’s names, departments and staff numbers, and take a free seat there.",
  noTables: "There are no tables yet. Choose or paste the guest list first.",
  openBanquet: "Open the banquet",

  // The time to stop
  timeToStop: "Day and time to stop",
  stopDate: "Day of the banquet",
  stopTime: "Stop play at",
  stopTimeHint: "With no time, tables play until their prizes are gone or you stop them.",
  noStopTime: "Set no time",
  atThatTime: "At that time",
  stopWays: {
    after_round: "Each table finishes its round, so everyone has had as many turns.",
    now: "Every table stops at once, even in mid-round.",
  },
  unreadableTime: "Type the date as 2027-09-15, and the time as 21:00.",
  timeHasPassed: /** @type {Phrase} */ (time) =>
    `${time} has passed. Check the date and the time to stop.`,
  dayHasPassed: /** @type {Phrase} */ (day) => `${day} has passed. Check the day of the banquet.`,
  stopsAt: /** @type {Phrase} */ (time) => `Play stops at ${time}`,
  stopsToday: /** @type {Phrase} */ (time) => `Play stops today at ${time}`,
  moreMinutes: /** @type {Count} */ (count) => `${count} minutes more`,
  laterTimeHint:
    "Play has been stopped. A new time lifts that: tables in their last round play on, and their champions may change. A table that has finished stays finished until you open it and resume.",
  stoppedBeforeStart: "The time to stop has already passed. Set a new one before you start.",
  keptUntil: /** @type {Phrase} */ (time) =>
    `This banquet is kept until ${time}, or longer if it is used. For a later day, set its day on the console.`,
  dayAndKeptUntil: /** @type {Phrase} */ (day, time) =>
    `The banquet is on ${day}, and is kept until ${time}. If that is the wrong day, change it on the console.`,

  // How the banquet stands
  statuses: {
    lobby: "Waiting to start",
    playing: "The tables are playing",
    between: "The tables have finished",
    final: "The final is on",
    finished: "The final is over",
  },
  lastRound: "Last round",
  finalIsNext: "The final is about to start",
  progress: /** @type {Count} */ (playing, finished) => `${playing} playing, ${finished} finished`,
  waiting: "Waiting",
  finished: "Finished",
  leftCount: /** @type {Count} */ (count) =>
    count === 1 ? "1 prize left" : `${count} prizes left`,
  absent: {
    expired: "This banquet has expired",
    deleted: "The organiser has deleted this banquet",
    unknown: "No banquet has this code",
  },
  whyUnknown: "It may have expired or been deleted. If it is new, check the code.",

  // Finding a table
  findYourTable: "Find your table",
  wholeName: "Your full name",
  partOfName: "Name or number, or part of one",
  find: "Find",
  nobodyNamed: /** @type {Phrase} */ (name) =>
    `“${name}” isn’t on the list. Type your whole name as the organiser has it, or ask them.`,
  nobodyLike: /** @type {Phrase} */ (name) =>
    `Nobody matches “${name}”. To add a guest, open their table and use Seats.`,
  goToTable: "Go to this table",
  scanTableCard: "Go to that table, and scan the card on it.",
  notSearched: /** @type {(tables: string[]) => string} */ (tables) =>
    `The guests at ${tables.join(", ")} can’t be looked up.`,

  // The hall screen
  hallScreen: "Hall screen",
  bestInHall: "Best hands in the hall",
  alsoInPlace: /** @type {Count} */ (count, place) => `and ${count} more in place ${place}`,
  takesLeadAt: /** @type {Phrase} */ (name, table) => `${table}: ${name} leads`,
  showingTables: /** @type {Count} */ (from, to, all) => `Tables ${from}–${to} of ${all}`,
  comeUp: /** @type {Count} */ (count) =>
    count === 1 ? "Finalist, please come up" : `${count} finalists, please come up`,
  playingFor: /** @type {Phrase} */ (prize) => `Prize: ${prize}`,
  scanToFollow: "Follow it on your phone",
  finalistsScan: "Finalists: scan with your own phone",
  nextUp: "Get ready",
  championOfChampions: "Champion of champions",

  // Cards
  printCards: "Print the cards",
  printTableCards: "Print its cards",
  cardKinds: {
    tables: "A card for each table, with its names",
    scorers: "A card for each scorer, to be handed to them",
    poster: "A poster for the door: “Find your table”",
  },
  printHint:
    "Print on one side of A4 or Letter, and cut along the dashes. Cards are in the language chosen above.",
  preparingCards: /** @type {Count} */ (read, all) => `Preparing the cards: ${read} of ${all}`,
  makeScorerCards: "Make the scorers’ cards",
  noCardsFor: /** @type {(tables: string[]) => string} */ (tables) =>
    `There are no cards for ${tables.join(", ")}, whose record can’t be read.`,
  posterHint: "Type your full name to find your table. Then scan the card on that table.",
  scanToWatch: "See who has won what",
  scanToPlay: "Tap your name, and play",
  scorerOf: /** @type {Phrase} */ (table) => `Scorer: ${table}`,
  scorerSteps: [
    "Scan this with your phone.",
    "After each throw, tap the six dice and record them. The page says what they win.",
    "After a mistake, tap “Undo throw”.",
  ],
  scorerWarning: "Keep this card to yourself: whoever scans it can keep the score.",

  // The console
  beforeStart: "Before you start",
  printCardsHint: "One for each table, one for each scorer, and a poster for the door.",
  hallScreenHint: /** @type {Phrase} */ (address, code) =>
    `Show it on the projector. On another computer, go to ${address}, type ${code}, and choose “Hall screen”.`,
  play: "Start and stop",
  startAll: "Start every table",
  startRest: "Start the waiting tables",
  startHint: /** @type {Count} */ (count) =>
    `${tableCount(count)} will start. After that, the rules can’t be changed.`,
  startRestHint: /** @type {Count} */ (count) =>
    `${tableCount(count)} will start. The others stay as they are.`,
  nobodySeated: "No table has a guest yet.",
  stopPlay: "Stop play",
  stopHint: /** @type {Count} */ (count) =>
    `The game will end at ${tableCount(count)}, even with prizes left. Whoever then leads a table is its champion.`,
  stopsWithoutChampion: /** @type {Count} */ (count) =>
    `No champion yet at ${tableCount(count)}. A table that ends without one sends nobody to the final.`,
  stopActions: { after_round: "Stop after this round", now: "Stop now" },
  finalComesNext: "The final can be opened once every table has finished.",
  tablesRefused: /** @type {(tables: string[]) => string} */ (tables) =>
    `Done, except at ${tables.join(", ")}. Open those tables to see how they stand.`,
  tables: "Tables",
  otherTables: "The other tables",
  needAttention: /** @type {Count} */ (count) =>
    count === 1 ? "1 table to look at" : `${count} tables to look at`,
  stuck: /** @type {Count} */ (minutes) => `Nothing for ${minutes} min`,
  slow: "Slow",
  noChampion: "No champion",
  noChampionYet: "No champion yet",
  notStarted: "Not started",
  unreadable: "Can’t be read",
  unreadableHint:
    "The service can’t read this table’s record, so nobody can play at it. The other tables aren’t affected, and its last known champion still goes to the final. Tell whoever runs the service. Meanwhile, you can add a table for its guests.",
  removeUnreadableHint:
    "Its guests, their prizes and its champion are taken out of the banquet. This can’t be undone, even if its record could have been repaired.",
  openAsHost: "Open this table",
  openAsHostHint:
    "There you can add a guest, record or correct a throw, and end or resume its game.",
  scorerCard: "Scorer’s card",
  scorerLinkHint:
    "Let the scorer scan this, or send it to them alone. It is the same as their printed card.",
  replaceScorer: "Replace the card",
  replaceScorerHint: /** @type {Phrase} */ (table) =>
    `The scorer’s card of ${table} stops working at once, on every phone that scanned it. What was recorded stands.`,
  scorerReplaced: "The old card no longer works. Let the scorer scan this one.",
  findGuest: "Find or move a guest",
  moveHint:
    "Anything that they have won stays theirs, and is listed at the table where they won it.",
  movesOnTurn: /** @type {Phrase} */ (name) =>
    `It is ${name}’s turn. They lose that throw, and the bowl passes on.`,
  movesOnLastTurn: /** @type {Phrase} */ (name) =>
    `It is ${name}’s turn, and their table’s game is about to end. They lose that throw, and if nobody is left to throw, the game ends.`,
  movesWithPhone: /** @type {Phrase} */ (name) =>
    `${name} must then scan the new table’s card, and tap their name again.`,
  movesToFinished: /** @type {Phrase} */ (name) =>
    `That table has finished, so ${name} won’t throw there.`,
  notMovedYet:
    "Not moved yet: things have changed at their table. Read the note below, and tap “Move” again.",
  namesakeThere: /** @type {Phrase} */ (name, table) =>
    `${table} already has a ${name}. Open each one’s table, give each a number under Seats, and try again.`,
  moved: /** @type {Phrase} */ (name, table) => `${name} now sits at ${table}.`,
  tools: "More",
  titleAndSettings: "Name and settings",
  changePrizes: "Change every table’s prizes",
  countChange: /** @type {Phrase} */ (prize, before, after) =>
    `${prize}: from ${before} to ${after}`,
  changePrizesHint:
    "Play has begun. These counts replace each table’s own, so its game may end sooner or later. Nothing that has been won is taken back: a table that has finished, or has too few left, keeps its counts.",
  guestsLink: "Link for guests",
  guestsLinkHint:
    "This one is safe to post to the group. It tells a guest which table is theirs, and shows the hall screen.",
  remoteGuestsLinkHint:
    "Send this to your guests only. As they are remote, anyone who has it and knows a guest’s name can open that table, see its list and take a free seat.",
  downloadBefore: /** @type {Phrase} */ (time) =>
    `Download both before ${time}, when the banquet is deleted.`,
  downloadsInWeChat:
    "WeChat may block downloads. Open your spare link in a browser, and download there.",
  deleteBanquet: "Delete the banquet",
  deleteHint:
    "Every table and its scores close for everyone. This can’t be undone, so download the prize list first.",

  // Cohosts and links
  spareLink: "Spare organiser’s link",
  spareLinkHint:
    "Send this to yourself, never to the group: whoever opens it is the organiser too.",
  keepSpareLink: "Keep your spare link",
  whyKeepSpareLink:
    "A browser can forget that you are the organiser: Safari does after a week. This link is then your only way back in.",
  spareLinkKept: "I have sent it to myself, or saved it elsewhere",
  goToConsole: "Go to the console",
  areYouOrganiser: "Are you the organiser? Get back in",
  howToGetBackIn:
    "This browser doesn’t know you as the organiser, or has forgotten. Your banquet is safe. Open the spare link that you kept when you set it up, or paste it here.",
  pasteSpareLink: "Your spare link",
  noSpareLink:
    "No link? Try the device and app in which you set it up, or ask a cohost for theirs. Otherwise you must set up a new banquet, and print new cards.",
  notASpareLink: "That isn’t a spare link. Paste all of it: it has “#spare=” in the middle.",
  replaceLinks: "Cancel a leaked link",
  replaceLinksHint:
    "Only this browser stays in charge. The spare link, every cohost’s link and every scorer’s card stop working, and you will have to give out new ones.",
  cohosts: "Cohosts",
  cohostsHint:
    "A cohost can do all that you can, here and at every table, except add cohosts and delete the banquet.",
  removeCohostHint: /** @type {Phrase} */ (name) =>
    `${name}’s link stops working at once, and so do any scorers’ cards that they made. What was recorded stands.`,
  resign: "Stop being a cohost",
  resignHint: "Your link stops working, and so do any scorers’ cards that you made.",
  dismissed:
    "This device can no longer run the banquet: its link was cancelled. Ask the organiser for a new one.",
  deadLink: "This link no longer works. Ask the organiser for a new one.",
  alreadyOrganiser: "This device is already the organiser’s. Open the link on the cohost’s phone.",

  // The final
  openFinal: "Open the final",
  finalistCount: /** @type {Count} */ (count) =>
    `${count} will play. The final takes over the hall screen as soon as it opens, and no table can then play.`,
  tooManyChampions: /** @type {Count} */ (most) =>
    `A final seats ${most}, so the best ${most} hands are ticked. Equal hands at the cut are taken in table order.`,
  withoutChampion: /** @type {(tables: string[]) => string} */ (tables) =>
    `No champion at ${tables.join(", ")}. You can add someone from there.`,
  unreadableInFinal: /** @type {(tables: string[]) => string} */ (tables) =>
    `The record of ${tables.join(", ")} can’t be read. Its last known champion plays, if it had one.`,
  chooseFinalists: "Who plays",
  addFinalist: "Add someone else",
  finalLength: "How long it lasts",
  finalLengths: {
    open: "Until someone throws a top hand. That round is finished, and one more is played.",
    fixed: "Everyone has a set number of throws, and the best top hand wins.",
  },
  throwsEach: "Throws each",
  throwsEachHint: "If nobody has a top hand by then, you can play on for one.",
  finalPrize: "The prize (optional)",
  winnerCount: "How many winners",
  finalReady: /** @type {Count} */ (count) =>
    count === 1 ? "1 finalist is seated." : `${count} finalists are seated.`,
  finalRealHint:
    "Start the game at the final’s table. Record the dice yourself, or give someone the scorer’s card.",
  finalOnlineHint:
    "Each taps “Go to the final” on the phone that they played on. For anyone without it, go to the final’s table: throw for them, or give their seat to a phone under Seats. Start the game there.",
  runFinal: "Go to the final’s table",
  finalUndecided: "The final ended without a champion. Go to its table to play on, or withdraw it.",
  withdrawFinal: "Withdraw the final",
  withdrawUnplayedHint:
    "It hasn’t started. The hall screen goes back to the tables, and you can then open another.",
  withdrawHint:
    "The final has started. Its throws and prizes won’t count, and this can’t be undone. The hall screen goes back to the tables, and you can then open another.",
  withdrawWonHint: /** @type {Phrase} */ (names) =>
    `${names} will lose the title of champion of champions, and the final’s prize. This can’t be undone: a new final starts from nothing.`,
  outdated:
    "A table’s champion has changed since the final was opened. To seat the new one, withdraw the final and open it again.",
};
