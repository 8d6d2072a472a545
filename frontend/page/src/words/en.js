// The page's words in English. The other languages are type-checked against these.
// Hands, prizes, house rules, the story and refusals are worded by the service.

/** @typedef {(...texts: string[]) => string} Phrase */
/** @typedef {(...numbers: number[]) => string} Count */

/** @type {Count} */
const tableCount = (count) => (count === 1 ? "1 table" : `${count} tables`);
/** @type {Count} */
const guestCount = (count) => (count === 1 ? "1 guest" : `${count} guests`);

export const words = {
  betweenSentences: " ",
  betweenItems: ", ",
  brand: "Bobing",
  otherBrand: { name: "博饼", lang: "zh-Hans" },
  tagline: "Six dice, one bowl, and everyone together for Mid-Autumn.",
  forFun: "Played for fun, never for money.",
  home: "Bobing home",
  loading: "Setting the table…",
  offline: "Offline. We’ll catch up as soon as we can.",
  noAnswer: "No answer from the table. Check your connection and try again.",
  languageNotLoaded: "That language didn’t load. Check your connection, then reload the page.",
  inDoubt:
    "No answer yet. We’re finding out whether that went through, so there’s no need to do it again.",
  neverArrived: "Your last action never reached the table, so nothing was changed.",
  absent: {
    expired: "This room has expired",
    deleted: "The host has deleted this room",
    unknown: "This room was deleted or has expired",
  },
  whyExpired: "A room closes by itself when nobody has played in it for a while.",
  noSuchRoom: "No room has this code",
  whyNoSuchRoom:
    "A code has ten letters and digits. Check it with the host. If it is right, the room was deleted or has expired.",
  tryAnotherCode: "Type it again",
  noSuchPage: "There is no page at that address. This is the home page.",
  mute: "Turn the sound off",
  unmute: "Turn the sound on",
  whyUnknown: "A room closes when its host deletes it or nobody has played for a while.",
  openAnother: "Open or join another",
  cancel: "Cancel",
  close: "Close",
  dismiss: "Dismiss",
  save: "Save",

  // Opening a room
  joinRoom: "Been invited?",
  roomCode: "Room code",
  join: "Join",
  yourRooms: "Your rooms",
  olderRooms: "More rooms",
  defaultsWillDo: "The usual rules and prizes are already set. Open these only to change them.",
  chooseTradition: "Whose way do you play?",
  endingTerms:
    "A top hand is four fours or better, and whoever has the best is the champion. The lower prizes are all the others, which are won on the spot.",
  houseRuleTerms:
    "These settle rare cases. A “red” is a four, and “alike” means showing the same face.",
  nothingToPlayFor:
    "With no prize but the top one, the game would end before it began. Add a prize, or play for the top prize alone.",
  numberPrizes: "Call the prizes 1st to 6th",
  wonWith: {
    one_red: "one four",
    two_reds: "two fours",
    four_of_a_kind: "four alike, not fours",
    three_reds: "three fours",
    straight: "one to six",
    top: "the best hand, from four fours up",
  },
  newRoom: "Host a game",
  openRoom: "Open the room",
  roomTitle: "Name of the party",
  titleExample: "Mid-Autumn at Grandma’s",
  whoPlays: "Who is playing?",
  namesHint: "One name a line, or paste a list from a chat. People can also add themselves later.",
  ignored: "Left out",
  ignoredLine: /** @type {Phrase} */ (text, why) => `“${text}”: ${why}`,
  severalTables: /** @type {Count} */ (count) =>
    `This list has ${count} tables. Here, everyone on it will sit at one.`,
  answerFirst: "First settle the questions about the list.",
  goOnAsTicked: "Go on as ticked",
  goOnAsShown: "Go on like this",
  sameAsAbove: "Yes, as above",
  leaveEmpty: "No, they are empty",
  giveRoles: "Or say here what each column is:",
  placeInList: /** @type {(sheet: string, line: number, text: string) => string} */ (
    sheet,
    line,
    text,
  ) => `${sheet}line ${line}: ${text}`,
  includeNamed: /** @type {Phrase} */ (name) => `Include ${name}`,
  nameOnLine: /** @type {Count} */ (line) => `Name on line ${line}`,
  companionOnLine: /** @type {Count} */ (line) => `Another person on line ${line}`,
  addCompanion: /** @type {Count} */ (line) => `Add a person to line ${line}`,
  roleOf: /** @type {Phrase} */ (column) => `What the column ${column} is`,
  columnRoles: {
    name: "Name",
    given_name: "First name",
    middle_name: "Middle name",
    family_name: "Last name",
    suffix: "Jr., Sr.",
    other_name: "Other name",
    plus_one: "Companion",
    party_size: "Party size",
    ref: "ID",
    group: "Department",
    table: "Table",
    attending: "Attending",
    absent: "Not attending",
    unused: "Not used",
  },
  useSheet: /** @type {Phrase} */ (name) => `Use the sheet “${name}”`,
  charset: "If the names look garbled, try another encoding",
  charsets: {
    "utf-8": "Unicode (UTF-8)",
    gb18030: "Simplified Chinese (GBK)",
    big5hkscs: "Traditional Chinese (Big5)",
    cp932: "Japanese (Shift JIS)",
    cp949: "Korean (EUC-KR)",
    cp1252: "Western (Windows)",
    "mac-roman": "Western (Mac)",
    cp437: "Western (DOS)",
    "utf-16": "Unicode (UTF-16)",
  },
  showMoreLines: /** @type {Count} */ (count) => `Show more (${count} left)`,
  chooseFileAgain: "To change its columns or sheets, choose the file again.",
  headingRow: "The headings are in",
  rowNumber: /** @type {Count} */ (row) => `Row ${row}`,
  noHeadings: "No row",
  guestColumn: "Guest",
  listCount: /** @type {Count} */ (ticked, others) =>
    `${guestCount(ticked)} ticked${others ? `, ${others} left out` : ""}`,
  changeList: "Change the list",
  checkList: "Check the list",
  // The service must know these as a roster's headings.
  rosterHeadings: ["Name", "ID", "Department"],
  dice: "Dice",
  diceModes: {
    online: "Roll on the screen",
    real: "Real dice in a real bowl",
    either: "Both: a bowl here, cousins far away",
  },
  ruleset: "Tradition",
  houseRules: "House rules",
  rulesFixed: "The rules are fixed until the next game.",
  howItEnds: "How the game ends",
  topPrizeAlone: "Play for the top prize alone",
  topPrizeAloneHint: "For a final: there are no other prizes.",
  finalClosing: "After the first top hand",
  noLimit: "No limit",
  finalRoundsHint: "With a limit, every round is played, and the best hand wins.",
  moveUp: /** @type {Phrase} */ (name) => `Move ${name} up`,
  moveDown: /** @type {Phrase} */ (name) => `Move ${name} down`,
  prizes: "Prizes",
  prizesHint: "How many of each, and what they are.",
  labelExample: "What is it?",
  countOf: /** @type {Phrase} */ (prize) => `${prize}: how many`,
  labelOf: /** @type {Phrase} */ (prize) => `${prize}: what it is`,
  gameTakes: /** @type {Phrase} */ (throws, time) => `About ${throws}, ${time}`,
  gameHasLeft: /** @type {Phrase} */ (throws, time) => `About ${throws} to go, ${time}`,
  throwCount: /** @type {Count} */ (count) => (count === 1 ? "1 throw" : `${count} throws`),
  minutes: /** @type {Count} */ (count) =>
    count === 1 ? "a minute or so" : `some ${count} minutes`,
  hours: /** @type {Count} */ (count) => `some ${count} hours`,
  access: "Who may roll and join",
  whoRolls: "Who may roll",
  whoRollsChoices: {
    anyone: "Anyone, so one phone can go round",
    own_seat: "Only that player, or the host",
    scorers: "Only the host and helpers",
  },
  lock: "Lock the room: only the host can give out seats",

  // Inviting and joining
  room: "Room",
  invite: "Invite",
  mySeat: "My seat",
  takeSeat: "Join in",
  rulesTab: "Rules",
  bigScreen: "TV",
  host: "Host",
  qrCode: "QR code of the room’s link",
  roomLink: "Link",
  copy: "Copy",
  copied: "Copied",
  send: "Send the link…",
  scanOrType: /** @type {Phrase} */ (site) => `Scan, or open ${site} and type`,
  localOnly: (/** @type {import("../dom.js").View} */ command) => [
    "This address works on this computer only. Phones need the Wi-Fi address that ",
    command,
    " prints.",
  ],
  whoAreYou: "Which one is you?",
  tapYourName: "Tap your name.",
  yourName: "Your name",
  notListed: "Or add your name",
  iAm: /** @type {Phrase} */ (name) => `I am ${name}`,
  seatTaken: /** @type {Phrase} */ (name) => `${name}: taken`,
  notMe: /** @type {Phrase} */ (name) => `Not ${name}? Choose again`,
  seatIsInUse: /** @type {Phrase} */ (name) =>
    `${name} has this seat on another phone or browser, which is showing the game now.`,
  seatIsElsewhere: /** @type {Phrase} */ (name) =>
    `${name} took this seat on another phone or browser, such as WeChat’s.`,
  howToGetSeatBack:
    "If that is you, open the game there, tap “My seat”, and then “Use this seat in another browser”. Or ask the host to free it, under Seats.",
  seatIsFree: "The seat is free now.",
  moveSeatHere: "Move the seat to this phone",
  seatInAnotherBrowser: "Use this seat in another browser",
  ownSeatLinkHint: "Open this link there. Keep it to yourself: whoever opens it plays as you.",
  seatNumber: /** @type {Count} */ (number) => `seat ${number}`,
  sitDown: "Sit down",
  justWatch: "Just watch",
  onlyHost: "I’m only hosting",
  lockedRoom:
    "The host has locked the seats, but you are welcome to watch. To play, ask the host for your seat’s link.",
  gathering: "Gather round",
  waitingForHost: "The host will start the game.",
  start: "Start the game",
  game: /** @type {Count} */ (number) => `Game ${number}`,
  player: "Player",
  players: "Players",
  nobodyYet: "Nobody has sat down yet. Show the invitation, and each guest adds their name.",
  playerCount: /** @type {Count} */ (count) => (count === 1 ? "1 player" : `${count} players`),
  you: "you",
  statuses: { away: "away", left: "left" },

  // Playing
  round: /** @type {Count} */ (number) => `Round ${number}`,
  roundOf: /** @type {Count} */ (number, limit) => `Round ${number} of ${limit}`,
  lastRound: "Last round",
  endsAfterRound: /** @type {Count} */ (number) => `Round ${number} is the last`,
  stillOwed: /** @type {Phrase} */ (names) => `Last turns: ${names}`,
  sittingOut: /** @type {Phrase} */ (names) => `Sitting out a turn: ${names}`,
  playingOn: "Playing on until someone throws a top hand",
  markedAway: /** @type {Phrase} */ (names) => `Out of time, so marked away: ${names}`,
  throwNumber: /** @type {Count} */ (number) => `Throw ${number}`,
  onesDontCount: /** @type {Phrase} */ (shape) => `${shape}; ones don’t count`,
  gameIsOn: /** @type {Count} */ (game) => `Game ${game} is on`,
  andOthers: (/** @type {string[]} */ first, /** @type {number} */ all) =>
    `${first.join(", ")} and ${all - first.length} more`,
  satOut: "Sat out",
  voidResults: {
    turn: "The turn passes",
    none: "Throws again",
    next_turn_too: "Loses the next turn too",
  },
  corrected: "corrected",
  yourTurn: "Your turn",
  everyoneAway: "Waiting for a player",
  turnOf: /** @type {Phrase} */ (name) => `${name}’s turn`,
  playMode: "How will you play?",
  playModes: {
    in_turn: "Round the table",
    at_once: "Everyone at once",
    daily: "A few throws a day",
    top_hands: "Tables report only top hands",
  },
  playModeHints: {
    at_once: "Nobody waits for a turn. A new round begins when everyone has used their throws.",
    daily:
      "Everyone throws whenever it suits them. New throws come every 24 hours from the start, and unused ones lapse. The game ends early if the lower prizes run out.",
    top_hands:
      "Each table hands out its own small prizes. When someone throws a top hand, its captain taps their name and the six dice.",
  },
  throwsARound: "Throws each in a round",
  throwsADay: "Throws each day",
  daysToPlay: "Days to play",
  hourCount: (/** @type {number} */ count) => `${count} h`,
  youHaveThrows: (/** @type {number} */ count) =>
    `You have ${count} ${count === 1 ? "throw" : "throws"} left`,
  noThrowsLeft: "No throws left this round",
  throwAnyTime: "Throw whenever you like",
  reportTopHands: "Report top hands here",
  whoThrows: "Who throws",
  tapAName: "Tap a name first",
  throwForOthers: "Roll for someone else",
  yourLastThrow: "Your last throw",
  leftInRound: "left in this round",
  nextThrowsAt: (/** @type {string} */ time) => `Next round: ${time}`,
  gameEndsAt: (/** @type {string} */ time) => `The game ends: ${time}`,
  meanwhile: "While you were away",
  thrownMeanwhile: (/** @type {number} */ count, /** @type {string} */ names) =>
    `${count} ${count === 1 ? "throw" : "throws"}, by ${names}.`,
  gotIt: "Got it",
  addToCalendar: "Add the rounds to my calendar",
  howToThrowFreely: "Throw six dice whenever you like: there are no turns. A “red” is a four.",
  throwsEachRule: (/** @type {number} */ count) =>
    `Each round gives every player ${count} ${count === 1 ? "throw" : "throws"}. Unused ones lapse.`,
  roundLengthRule: (/** @type {string} */ length) => `A round lasts ${length}.`,
  roundEndsWhenUsed: "A round ends when everyone at the table has used their throws.",
  voidCostsAThrow: "If a die jumps out, that throw is lost.",
  hostEndsIt: "The game goes on until the host ends it.",
  roundIsOneThrow: "A round is one throw each.",
  dayOf: (/** @type {number} */ day, /** @type {number} */ days) => `Day ${day} of ${days}`,
  prizesLastDays: (/** @type {number} */ days) =>
    `If everyone uses their throws, the prizes run out and the game ends on about day ${days}. To play longer, add prizes or give fewer throws.`,
  throwsLeft: (/** @type {number} */ count) => `${count} left`,
  throwsUsed: "You have used your throws",
  throwLost: "The throw is lost",
  notATopHand: "Not a top hand. Check the dice",
  waitForLastHands:
    "No throw can be entered afterwards. Ask the tables to enter their last ones first.",
  captainSteps: [
    "Scan this with your phone.",
    "Hand out the small prizes yourselves. For a top hand, tap the name and the six dice, and record them.",
    "After a mistake, tap “Undo throw”.",
  ],
  roll: "Roll the dice",
  rollFor: /** @type {Phrase} */ (name) => `Roll for ${name}`,
  waitingFor: /** @type {Phrase} */ (name) => `Waiting for ${name}`,
  rolling: /** @type {Phrase} */ (name) => `${name} throws…`,
  emptyBowl: "The bowl is ready.",
  diceShow: (/** @type {number[]} */ dice) => `Dice: ${dice.join(", ")}`,
  wins: /** @type {Phrase} */ (prizes) => `Wins ${prizes}`,
  winsPrize: "Wins a prize",
  missed: /** @type {Phrase} */ (prizes) => `${prizes}: none left`,
  topHand: "A top hand",
  takesLead: "Leads for the top prize",
  lastThrowBy: /** @type {Phrase} */ (name) => `Last throw: ${name}`,
  outOfBowl: "Out of the bowl",
  skipped: "Skipped",
  turnPasses: "The turn passes",
  undone: "Undone",
  keypad: "Keypad for real dice",
  erase: "Erase the last die",
  diceToGo: /** @type {Count} */ (count) =>
    count === 6 ? "Tap the six dice in the bowl" : count ? `${count} to go` : "…",
  recordFor: /** @type {Phrase} */ (name) => `Record for ${name}`,
  sixAlready: "There are six dice already. Record them, or erase one.",
  useRealDice: "Use real dice",
  useOnlineDice: "Roll on the screen",
  onTheTable: "Prizes on the table",
  leftOf: /** @type {Count} */ (left, count) => `${left} of ${count} left`,
  champion: "Champion so far",
  bestHands: "Best hands",
  noChampionYet: /** @type {Phrase} */ (hand) => `Nobody yet. ${hand} or better takes the lead.`,
  handToBeat: /** @type {Phrase} */ (hand) => `To beat: ${hand}`,
  behindOn: {
    hand: "a lower hand",
    tiebreak: "behind on the tiebreak",
    order: "equal, but thrown later",
  },
  scores: "Scores",
  recentThrows: "Recent throws",
  showing: /** @type {Count} */ (from, to, all) => `Players ${from}–${to} of ${all}`,
  backToTable: "Back to the table",
  fullScreen: "Full screen",

  // Seats and the host's tools
  name: "Name",
  rename: "Rename",
  stepAway: "Away for a while",
  comeBack: "Back at the table",
  freeSeat: "Free the seat for another phone",
  leave: "Leave the game",
  leaveHint: /** @type {Phrase} */ (name) => `${name} gives up the seat, and keeps any prizes won.`,
  hostTools: "Host’s tools",
  settings: "Settings",
  seats: "Seats",
  seatsHint: "Turns go from top to bottom. Tap a name for more.",
  addPlayers: "Add players",
  add: "Add",
  changeSeat: /** @type {Phrase} */ (name) => `Seat of ${name}`,
  undo: "Undo throw",
  skip: "Skip turn",
  undoHint: (/** @type {string} */ name, /** @type {string} */ hand) =>
    `Take back ${name}’s throw (${hand})? Anything it won returns to the table, and ${name} throws again.`,
  undoHintAbsent: /** @type {Phrase} */ (name, hand) =>
    `Take back ${name}’s throw (${hand})? Anything it won returns to the table. ${name} isn’t at the table, so the next player throws.`,
  skipHint: /** @type {Phrase} */ (name) => `${name} misses this turn.`,
  end: "End the game",
  endHint: "The best top hand takes the top prize now. You can resume afterwards.",
  resume: "Resume the game",
  playOnForChampion: "Play on for a champion",
  rematch: "Play again",
  rematchHint:
    "The same seats and a full table of prizes. This game stays under “Earlier games”, and can no longer be changed.",
  neverHandedOut: /** @type {Phrase} */ (prizes) =>
    `Still on the table: ${prizes}. To hand these out, do it first.`,
  wouldHaveNoChampion: "Nobody has a top hand, so there would be no champion.",
  lastRoundIsOver: "The last round has just ended. To play on, resume the game.",
  callLastRound: "Make this the last round",
  lastRoundHint:
    "The game ends when this round is over, or sooner if the last prize is won first. You can take this back.",
  cancelLastRound: "Take back the last-round call",
  playItOut: "Play it out",
  playItOutHint:
    "This device throws for everyone, one turn after another, until you stop it or the game ends. Keep this page on show.",
  playingItOut: "Throwing for everyone…",
  stop: "Stop",
  handOutLeftovers: "Hand out what is left",
  handOut: "Hand out",
  choosePlayer: "Choose a player",
  prizeLeft: (/** @type {string} */ prize, /** @type {number} */ left) => `${prize} (${left} left)`,
  leftoversHint: "These go back on the table if you resume the game or undo a throw.",
  nothingLeft: "Nothing is left on the table.",
  correct: "Retype",
  correctThrow: "Correct a throw",
  correctThrowOf: (/** @type {string} */ name, /** @type {number} */ round) =>
    `Retype ${name}’s throw in round ${round}`,
  whoseThrow: "Whose throw?",
  everyone: "Everyone",
  earlierThrows: "Earlier throws",
  nothingToCorrect:
    "Only real dice can be corrected, and this game has no such throw. To take back the last throw, use “Undo throw”.",
  sameDice: "Those are the dice already recorded.",
  confirmCorrection: "Confirm the correction",
  seeChanges: "See what changes",
  overtaken: "The game moved on meanwhile, so nothing was changed. Check this again, then confirm.",
  correctionMade: "The throw is corrected, and later throws stand.",
  done: "Done",
  handsTo: /** @type {Phrase} */ (giver, prize, taker) => `${giver} hands ${prize} to ${taker}`,
  putsBack: /** @type {Phrase} */ (name, prize) => `${name} puts ${prize} back on the table`,
  takesFromTable: /** @type {Phrase} */ (name, prize) => `${name} takes ${prize} from the table`,
  nothingChangesHands: "No prize changes hands now.",
  endingChanges: {
    ends: "This ends the game.",
    reopens: "The game is no longer over, and play goes on.",
    staysOver: "The game is still over.",
    closes: "The game goes into its last turns.",
  },
  titlePasses: /** @type {Phrase} */ (loser, taker) =>
    `The title passes from ${loser} to ${taker}.`,
  takesTitle: /** @type {Phrase} */ (name) => `${name} takes the title.`,
  losesTitle: /** @type {Phrase} */ (name) => `${name} loses the title, and nobody has it.`,
  correctedSince: "corrected later",
  correctedLaterTo: /** @type {Phrase} */ (dice, hand) =>
    `This throw was later corrected to ${dice} (${hand}). It is shown here as it was first recorded.`,
  correctedLater: "A throw was corrected later. Everything here is as it stood before that.",
  recordGift: "Record a gift",
  nothingToGive:
    "A gift needs two players and a prize that has been won. Come back once someone has one.",
  gift: { giver: "From", receiver: "To", prize: "Prize", count: "How many", note: "Note" },
  handOver: "Pass hosting to another device",
  hostLink: "Host’s link",
  handOverHint:
    "Open this link on the other device. It works once, and this device then stops hosting. Helpers stay. Don’t post it to the group.",
  handedOver: "Done. The other device is now the host.",
  takeOver: "Become the host",
  takeOverHint: "This device will host the room, in place of the one that sent the link.",
  deleteRoom: "Delete the room",
  deleteHint: "The room and its scores close for everyone. This can’t be undone.",

  // Results and the rule book
  whatMoved: "How the title and prizes moved",
  earlierMoves: "Earlier",
  undoneLater: "Undone later",
  areChampions: /** @type {Phrase} */ (names) => `${names} are the champions!`,
  topPrizeWith: /** @type {Phrase} */ (names) => `The top prize is now with ${names}`,
  topPrizeEach: "A top prize each",
  winsTopPrize: "wins a top prize",
  sweptWith: /** @type {Phrase} */ (hand) => `${hand} swept the table`,
  beatenBySweep: "beaten by the sweep",
  replayOf: /** @type {Count} */ (game) => `Replay of game ${game}`,
  leads: /** @type {Phrase} */ (name) => `${name} leads`,
  nobodyLeads: "Nobody leads yet",
  titleMarks: "Tap a ◆ for a top hand, or a change of champion",
  earlierGames: "Earlier games",
  earlierGamesHint: "Their results, replays and downloads.",
  backFromGame: /** @type {Count} */ (game) => `← This is game ${game}. Back to the table`,
  storyFile: "The whole game in words (text)",
  filesForPrograms: "For checking, and for programs",
  headingsInEnglish: "Their headings are in English, whatever the page’s language.",
  results: "Results",
  endings: {
    rounds: "Game over: every round has been played",
    cleared: "Game over: the table is cleared",
    sweep: "Game over: one throw swept the table",
    host: "The host ended the game",
  },
  endedByClock: "Game over: time ran out",
  endedByLastRound: "Game over: the last round has been played",
  endedByOrganiser: "The organiser stopped play",
  theStart: "The start",
  showInReplay: "See it",
  replayNotLoaded:
    "The replay hasn’t arrived yet. It will appear by itself, or you can reload the page.",
  downloadsInApp:
    "WeChat and other apps can’t save these files. Tap ··· at the top, then “Open in Browser”, and download them there.",
  printingInApp:
    "WeChat and other apps can’t print. Tap ··· at the top, then “Open in Browser”, and print there.",
  topPrizeIs: /** @type {Phrase} */ (name) => `The top prize is called ${name}.`,
  isChampion: /** @type {Phrase} */ (name) => `${name} is the champion!`,
  endedWithoutChampion: "No champion this time",
  replay: "Replay the game",
  stepBack: "One step back",
  stepForward: "One step forward",
  downloads: "Downloads",
  scoresFile: "Scores (spreadsheet)",
  throwsFile: "Every throw (spreadsheet)",
  prizesFile: "Prizes to hand out (spreadsheet)",
  logFile: "The sealed record",
  print: "Print",
  scoreSheet: "Score sheet",
  handsBestFirst: "Hands, best first",
  rulebookOf: /** @type {Phrase} */ (title) => `${title}: the rules`,
  traditionIs: /** @type {Phrase} */ (name) => `Tradition: ${name}`,
  severalTopPrizes: /** @type {Count} */ (count) =>
    `There are ${count} top prizes. At the end, the ${count} players with the best top hands take one each. Of two equal hands, the earlier wins.`,
  noPrizeFor: /** @type {Phrase} */ (hands) => `This game has no prize for ${hands}.`,
  withAFour: /** @type {Phrase} */ (prize) => `+ ${prize} if the sixth die is a four`,
  howToThrow: "Take turns to throw six dice into the bowl. A “red” is a four.",
  howLowerHandsWin: "A lower hand wins its prize at once, for as long as any are left.",
  onlyTopHands: "This game is for the top prize alone, so only top hands count.",
  howTopHandsWin:
    "The best top hand takes the top prize at the end. Of two equal hands, the earlier wins.",
  closingRule: {
    usual: /** @type {Phrase} */ (then) =>
      `When the lower prizes are gone, champion or not: ${then}`,
    champion: /** @type {Phrase} */ (then) =>
      `When the lower prizes are gone and there is a champion: ${then}`,
    final: /** @type {Phrase} */ (then) => `After the first top hand: ${then}`,
  },
  finalRoundsRule: /** @type {Count} */ (round) =>
    `The game is played to the end of round ${round}.`,
  handColumns: ["Hand", "Example", "Wins", "Chance"],
  contends: "Top hand",
  oneIn: /** @type {Phrase} */ (number) => `1 in ${number}`,
  handShapes: {
    nothing: "no fours",
    one_red: "one four",
    two_reds: "two fours",
    three_reds: "three fours",
    four_reds: "four fours",
    five_reds: "five fours",
    six_reds: "six fours",
    six_ones: "six ones",
    straight: "one to six",
    four_of_a_kind: "four alike, not fours",
    five_of_a_kind: "five alike, not fours",
    six_of_a_kind: "six alike",
    four_of_a_kind_one_red: "four alike and a four",
    four_of_a_kind_two_reds: "four alike and two fours",
    five_of_a_kind_one_red: "five alike and a four",
    two_triples: "three alike, twice",
    golden_flowers: "four fours and two ones",
  },

  // What the page finds wrong without asking the service
  noCode: "Type the room’s code, or paste its link.",
  noName: "Type a name first.",
  playerGone: "That player has left. The host can bring them back, under Seats.",
  helperGone: "That helper has already been removed.",

  // The service words refusals. These are the codes for which it speaks to a programmer.
  plainRefusals: {
    token_invalid:
      "That link was cancelled, or has passed to another device. Ask the host for a new one.",
    body_too_large: "That is too much text. Shorten it, and try again.",
  },

  // Running a room: helpers, links, namesakes, presence and the timer.
  // Helpers
  helpers: "Helpers",
  roles: { scorer: "Scorer", cohost: "Cohost" },
  roleTools: { scorer: "Scorer’s tools", cohost: "Cohost’s tools" },
  scorerThrows: "The host or a helper throws",
  helperRole: "Add a helper",
  roleChoices: {
    scorer: "Scorer: throws for anyone, mends mistakes and adds players",
    cohost: "Cohost: also changes settings, gives out seats and ends the game",
  },
  helperLabel: "Their name (optional)",
  addHelper: "Make their link",
  helperLink: "Helper’s link",
  helperLinkHint: /** @type {Phrase} */ (name) =>
    `Let ${name} scan this, or send it to them alone. Anyone who has it can help, until you remove the helper.`,
  linkAsQr: "QR code of this link",
  linkOf: /** @type {Phrase} */ (name) => `Link for ${name}`,
  removeHelper: "Remove",
  removeNamed: /** @type {Phrase} */ (name) => `Remove ${name}`,
  removeHelperHint: /** @type {Phrase} */ (name) =>
    `${name}’s link stops working at once. What they recorded stands.`,
  removeCohostHint: /** @type {Phrase} */ (name) =>
    `${name}’s link stops working at once, as do those of any scorers they added.`,
  stopHelping: "Stop helping",
  stopHelpingHint: "Your link stops working. You can still watch or play.",
  noLongerHelper:
    "You are no longer a helper here: your link was cancelled. To help again, ask the host for a new one.",
  alreadyHost: "This device is already the host. Open the link on the helper’s phone.",
  deadLink: {
    helper: "This helper’s link no longer works. Ask the host for a new one.",
    seat: "This seat’s link no longer works. Ask the host for a new one.",
    spare: "This spare link no longer works. Hosting may have been passed on since it was made.",
  },

  // The spare host link
  spareLink: "Spare host link",
  spareLinkOffer: "Only this browser can host. Keep a spare link in case the phone dies.",
  keepSpareLink: "Keep a spare link",
  notNow: "Not now",
  spareLinkHint:
    "Send this to yourself, never to the group: whoever opens it is the host too. It works until you pass hosting to another device.",

  // Seats and namesakes
  giveSeat: "Give this seat to a phone",
  seatLinkHint: /** @type {Phrase} */ (name) =>
    `Let ${name} scan this, or send it to them alone. Whoever opens it plays as ${name}.`,
  seatArrived: /** @type {Phrase} */ (name) => `${name}’s phone is at the table.`,
  replaceSeatHint: /** @type {Phrase} */ (name) =>
    `${name}’s seat is already on a phone. With a new link, that phone loses it.`,
  makeNewLink: "Make a new link",
  swapSeat: "Change seats",
  swapSeatHint: "This link is for another seat. The one that this phone has now will be freed.",
  groupAndRef: "Group and number",
  group: "Department or family",
  ref: "Number, such as a staff number",
  refHint:
    "Players can share a name if each has a number. Everyone in the room can see these, so don’t use a phone or ID number.",
  namesake: /** @type {Phrase} */ (name, distinction) => `${name} (${distinction})`,
  nameInUse: "Someone here has that name.",
  namesakesNeedRefs:
    "Someone here has that name. To share it, each needs a number, under “Group and number”.",
  addNamesake: /** @type {Phrase} */ (name) => `Add another ${name}`,
  comeBackAs: /** @type {Phrase} */ (name) => `Come back as ${name}`,
  leftEarlier: /** @type {Phrase} */ (name) =>
    `${name} left earlier. Coming back keeps what ${name} won.`,
  askToComeBack: /** @type {Phrase} */ (name) =>
    `Ask the host to bring ${name} back, under Seats. Then tap below.`,
  someoneElse: "I’m someone else",
  addSomeoneElse: /** @type {Phrase} */ (name) => `Add a different ${name}`,
  isBack: /** @type {Phrase} */ (name) => `${name} is back`,
  moveSeat: "Move the seat",
  missesThisRound: /** @type {Phrase} */ (names) => `${names} would miss this round’s turn.`,
  throwsTwice: /** @type {Phrase} */ (names) => `${names} would get a second turn in this round.`,
  bringBack: "Bring back",
  bringBackNamed: /** @type {Phrase} */ (name) => `Bring back ${name}`,
  nameTakenSince: "Someone else now has that name. Rename them first.",

  // Who is here
  presence: { here: "Here now", absent: "Has a seat, but the page isn’t open" },
  seatsTaken: /** @type {Count} */ (taken, all) => `${taken} of ${all} seated by phone`,
  hereCount: /** @type {Count} */ (count) => `${count} here now`,
  absentCount: /** @type {Count} */ (count) => `${count} offline`,

  // The turn timer
  turnTimer: "Turn timer",
  timeForTurn: "Time for each turn",
  secondCount: /** @type {Count} */ (count) => `${count} s`,
  minuteCount: /** @type {Count} */ (count) => `${count} min`,
  whenTimeIsUp: "When time is up",
  timeoutChoices: {
    roll: "Roll for them",
    skip: "Skip their turn",
    away: "Mark them away until they come back",
  },
  thenWhat: {
    roll: "until the dice roll by themselves",
    skip: "until the turn is skipped",
    away: "until marked away",
  },
  timerHint:
    "If everyone runs out of time in a row, the timer pauses until a player restarts it. If the last turn runs out, the game ends.",
  timerSuggestion: "If a player wanders off, everyone waits. A timer keeps the game moving.",
  addTimer: /** @type {Phrase} */ (time) => `Give each turn ${time}`,
  timerIsSet: /** @type {Phrase} */ (time, then) => `Each turn has ${time} ${then}.`,
  timeIsUp: "Time is up",
  timedOut: "timed out",
  imBack: "I’m back",
  timerAsleep: "Timer paused until a player restarts it.",
  wakeTimer: "Restart the paused timer",
  stillPlaying: "We’re still playing",
  untilIdleEnd: "until the game ends, if nobody plays",
  timerAwaitsPlayer: "Timer paused until someone is back at the table.",

  // Throws that a scorer has entered, and that the table doesn't have yet.
  noConnection: "Offline. ",
  throwsWaiting: /** @type {Count} */ (count) =>
    count === 1 ? "1 throw is waiting." : `${count} throws are waiting.`,
  nextUp: /** @type {Phrase} */ (name) => ` Next: ${name}`,
  waitingToSend: "Waiting to be sent",
  keptHere: "Carry on. This phone keeps them, and sends them in order when it can.",
  takeBackLast: "Take back the last one",
  mayHaveArrived: "That throw may have reached the table. Undo it once it has stopped waiting.",
  clearDiceFirst: "Delete the dice that you have begun to enter, then take the throw back.",
  throwsGoFirst: "That wasn’t done, as throws are still waiting to be sent.",
  heldThrows: /** @type {Count} */ (count) =>
    count === 1 ? "1 throw isn’t recorded. See why" : `${count} throws aren’t recorded. See why`,
  notRecordedYet: "Not recorded",
  tableIsAt: /** @type {Phrase} */ (name) => `The table has moved on. It is now ${name}’s turn.`,
  gameNotInPlay: "The game ended before this was recorded.",
  enteredFor: /** @type {Phrase} */ (name, what) => `${name}: ${what}`,
  recordNowFor: /** @type {Phrase} */ (name) => `Record it for ${name}`,
  reassignHint: /** @type {Phrase} */ (line, name) =>
    `You entered “${line}”. It will count as ${name}’s turn instead.`,
  discard: "Discard it",
  discardHint: /** @type {Phrase} */ (line) => `“${line}” will not be recorded.`,
  discardAll: "Discard them all",
  discardAllHint: /** @type {Count} */ (count) => `None of these ${count} will be recorded.`,
  sixNeeded: "Not recorded yet: a throw needs six dice.",
  voidHint: /** @type {Phrase} */ (name) =>
    `That tap came just after the last throw. Did ${name}’s dice leave the bowl?`,
  rolledJustNow: "You had only just rolled, so that tap wasn’t counted. Tap again if you meant it.",

  // Banquets, as the home page and a table's page speak of them.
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

  // How to play, and what to buy
  howToPlay: "How to play",
  whatBobingIs:
    "Bobing is a Mid-Autumn game from Xiamen, for all ages. It is pure luck, and nearly everyone goes home with something.",
  gameInBrief: [
    "Put the prizes on the table: many small ones, a few bigger ones, and one top prize.",
    "Take turns to throw six dice into a bowl. Fours are what you want, and are called “reds”. Ones are painted red too, but don’t count as reds.",
    "One, two or three fours, four of another face, or one to six wins its prize at once, while any are left.",
    "Four fours or better is a “top hand”. Whoever has the best is the champion, until someone beats it.",
    "When the other prizes are gone, the game ends, and the champion takes the top prize.",
  ],
  practiceBowl: "Practice bowl",
  practiceRoll: "Try a throw",
  practiceHint: "This bowl is for practice. Nothing is recorded.",
  practiceWins: /** @type {Phrase} */ (prizes) => `That would win: ${prizes}`,
  practiceMiss: "No prize. The bowl would pass on.",
  practiceTopHand: "A top hand! It could win the top prize.",
  twoTraditions: "Two traditions",
  traditions: {
    xiamen:
      "As it is played in Xiamen. Each prize is named after its hand, and four fours with two ones is the best hand of all. If in doubt, choose this.",
    pua_tiong_chiu:
      "As Chinese-Filipino families play it. The prizes have the Hokkien titles of the imperial examinations, and the top prize is the Tsiong Guan.",
  },
  topPrizeFor: /** @type {Phrase} */ (name) =>
    `The marked dice are the ones that count. The shaded rows are the top hands, and the best of them wins the ${name}.`,
  finerPoints: "The finer points",
  questions: "Questions",
  answers: [
    [
      "Are the dice on the screen fair?",
      "Yes. Before each throw the service seals a secret number, and your phone adds one of its own. The dice come from both, so neither can choose them. The game’s record has the proof, for anyone to check.",
    ],
    [
      "Who can see our names?",
      "Anyone who has the room’s link or code, and whoever runs this service. There are no accounts, adverts or trackers. A room is deleted by itself, normally 7 days after it was last used.",
    ],
    [
      "Is it gambling?",
      "No. The host gives the prizes, and nobody stakes anything. Bobing has no place for money.",
    ],
    [
      "Does everyone need a phone?",
      "No. One phone can go round the table. With a real bowl, one person taps in the dice, and the page keeps the score.",
    ],
  ],
  whatToBuy: "What to buy",
  howManyPlay: "How many players",
  howManyMinutes: "How many minutes",
  partyLimits: /** @type {Count} */ (players, minutes) =>
    `Type whole numbers: up to ${players} players, and up to ${minutes} minutes.`,
  shoppingList: /** @type {Count} */ (total) => `Shopping list: ${total} prizes`,
  suggestedGame: /** @type {Phrase} */ (throws, usual, slow) =>
    `A game takes about ${throws}, ${usual}. One in ten takes more than ${slow}, and the host can then call the last round.`,
  oftenNoChampion: /** @type {Count} */ (percent) =>
    `About ${percent}% of games this short end before anyone throws a top hand. You can then play on for a champion.`,
  seatThemAt: /** @type {Count} */ (tables) =>
    `Seat everyone at ${tables} tables, which play at the same time.`,
  atEachTable: /** @type {Count} */ (count) => `${count} for each table`,
  prizeIdeas: {
    one_red: ["tiny", "A sweet, a biscuit, a pack of tissues"],
    two_reds: ["small", "A bag of crisps, a bar of soap, a mini mooncake"],
    four_of_a_kind: ["medium", "A box of biscuits, toothpaste, a mooncake"],
    three_reds: ["large", "A tin of tea, a towel, a pomelo"],
    straight: ["very large", "A bag of rice, cooking oil, a box of mooncakes"],
    top: ["the best", "A hamper, a rice cooker, the biggest mooncake"],
  },
  mooncakeSet:
    "Make each size about twice as good as the one below. By tradition they are all mooncakes, and some bakeries sell the usual 63 as a set.",
  forRealDice: "To play with real dice",
  bowlsToBuy: /** @type {Count} */ (count) =>
    `${count} × a deep porcelain bowl, 20 cm or more across, so that the dice ring and stay in`,
  diceToBuy: /** @type {Count} */ (count) =>
    `${count} × six dice, with red fours if you can find them, and a spare`,
  hostWithThese: "Host a game with these prizes",
  prizeTags: "Tags for the prizes",
  prizeTagsHint: /** @type {Count} */ (tables) =>
    `Cut along the dashes, and put each on its pile.${tables > 1 ? ` Print this page ${tables} times.` : ""}`,

  // A banquet's own pages.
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
  banquetTitleExample: "Our Mid-Autumn dinner",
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
    after_round: "Each table finishes its round, unless its last prize is won first.",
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
  banquetStatuses: {
    lobby: "Waiting to start",
    playing: "The tables are playing",
    between: "The tables have finished",
    final: "The final is on",
    finished: "The final is over",
  },
  finalIsNext: "The final is about to start",
  progress: /** @type {Count} */ (playing, finished) => `${playing} playing, ${finished} finished`,
  waiting: "Waiting",
  finished: "Finished",
  leftCount: /** @type {Count} */ (count) =>
    count === 1 ? "1 prize left" : `${count} prizes left`,
  banquetAbsent: {
    expired: "This banquet has expired",
    deleted: "The organiser has deleted this banquet",
    unknown: "No banquet has this code",
  },
  banquetWhyUnknown: "It may have expired or been deleted. If it is new, check the code.",

  // Finding a table
  findYourTable: "Find your table",
  wholeName: "Your full name",
  partOfName: "Name or number, or part of one",
  find: "Find",
  nobodyNamed: /** @type {Phrase} */ (name) =>
    `“${name}” isn’t on the list. Type your whole name as the organiser has it, or ask them.`,
  nobodyLike: /** @type {Phrase} */ (name) => `Nobody matches “${name}”.`,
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
  banquetNextUp: "Get ready",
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
  nobodySeated: "No table has a guest yet. Open a table to add some, or let guests scan its card.",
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
  banquetNoChampionYet: "No champion yet",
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
  moveHint:
    "Choose their new table. What they have won stays theirs, and their phone follows them.",
  movesOnTurn: /** @type {Phrase} */ (name) =>
    `It is ${name}’s turn. They lose that throw, and the bowl passes on.`,
  movesOnLastTurn: /** @type {Phrase} */ (name) =>
    `It is ${name}’s turn, and their table’s game is about to end. They lose that throw, and if nobody is left to throw, the game ends.`,
  notMovedYet:
    "Not moved yet: things have changed at their table. Read the note below, and choose the table again.",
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
  banquetDownloadsInApp:
    "WeChat and other apps may block downloads. Open your spare link in a browser, and download there.",
  deleteBanquet: "Delete the banquet",
  banquetDeleteHint:
    "Every table and its scores close for everyone. This can’t be undone, so download the prize list first.",

  // Cohosts and links
  banquetSpareLink: "Spare organiser’s link",
  banquetSpareLinkHint:
    "Send this to yourself, never to the group: whoever opens it is the organiser too.",
  banquetKeepSpareLink: "Keep your spare link",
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
  banquetRemoveCohostHint: /** @type {Phrase} */ (name) =>
    `${name}’s link stops working at once, and so do any scorers’ cards that they made. What was recorded stands.`,
  resign: "Stop being a cohost",
  resignHint: "Your link stops working, and so do any scorers’ cards that you made.",
  dismissed:
    "This device can no longer run the banquet: its link was cancelled. Ask the organiser for a new one.",
  banquetDeadLink: "This link no longer works. Ask the organiser for a new one.",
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

  // Guests
  guests: "Guests",
  whoIsHere: "Who is here",
  whoIsHereHint: "Tick, move, add or remove a guest.",
  hereOf: /** @type {Count} */ (here, all) => `${here} of ${all} are here`,
  arrivalsHint:
    "Anyone who has taken their seat on a phone, or has thrown, stays ticked. If most are here, tick everyone and then untick the rest.",
  tickEveryone: "Tick everyone",
  isHere: "Here",
  tickWhoIsHere: "Tick whoever is here.",
  forGuest: /** @type {Phrase} */ (action, name) => `${action}: ${name}`,
  removed: "Removed",
  showMore: /** @type {Count} */ (count) => `Show more (${count})`,
  addGuest: "Add a guest",
  seatAt: "Table",
  emptiestTable: "The emptiest",
  showOnList: /** @type {Phrase} */ (name) => `Show ${name} on the list`,
  finishedTableOption: /** @type {Phrase} */ (table) => `${table} (finished: no more throws)`,
  listLine: /** @type {Phrase} */ (line) => `line ${line} of the list`,
  tableNameInUse: /** @type {Phrase} */ (table) => `There is already a ${table}.`,
  addTableAnyway: "Change that, or add the table again to have two.",
  chooseNewList: "Choose a changed list",
  newListHint: "Or drop it here. You see what would change before anything does.",
  newList: "The changed list",
  useNewList: "Use the new list",
  guestChanges: {
    removed: /** @type {Count} */ (count) => `${count} gone`,
    added: /** @type {Count} */ (count) => `${count} new`,
    moved: /** @type {Count} */ (count) => `${count} moved`,
    changed: /** @type {Count} */ (count) => `${count} with new details`,
  },
  betweenChanges: ", ",
  newListEffect:
    "Nobody loses a prize. Printed cards still work, but print them again to show the new names.",
  listUnchanged: "That list changes nothing.",
  listReplaced: "The new list is in use.",
  guestsChangedMeanwhile:
    "Nothing was changed yet: someone has edited the guests meanwhile. Read the changes again.",
  startWithoutAbsent: /** @type {Count} */ (count) => `Start with the ${count} who are here`,
  absentJoinLater: /** @type {Count} */ (count) =>
    `Whoever isn’t here (${count}) joins on being ticked, or on taking their seat.`,
  startWithEveryoneHint: "Everyone on the list then gets a turn, here or not.",
  thinTables: /** @type {Count} */ (count) =>
    `Some tables are thin. Moving ${guestCount(count)} would even them out.`,
  whoWouldMove: "Who would move",
  evenOut: "Even out the tables",
  evenedOut: "Done. Ask these guests to move.",
  startsAfterStop:
    "Play has been stopped, but these tables will play a whole game. To end it sooner, choose “Stop play” again.",
  bestHandsOnly: "Only the best so many hands",
  bestHandsOnlyHint:
    "Leave it empty for every champion. Equal hands at the cut are taken in table order.",
  personalLinks: "Download a personal link for each guest",
  personalLinksHint:
    "For remote guests. Each link seats its guest with no search, so send it to them alone.",
  asWorkbook: "As an Excel workbook, with totals",
  workbookHeldBack: "At this address, Chrome asks before it saves a workbook. Choose “Keep”.",
  workbookFile: "Download the workbook",
  prizeDesk: "Prize desk",
  yetToCollect: /** @type {Count} */ (count) => `${guestCount(count)} still to collect`,
  deskHint: "Tick first, and then hand the prizes over, so that no other desk does too.",
  tickCollected: "Tick as collected",
  nowHandOut: /** @type {Phrase} */ (name) => `Ticked. Now settle up with ${name}.`,
  untickCollected: "Untick",
  untickCollectedHint: /** @type {Phrase} */ (name) =>
    `${name} will be owed all of their prizes again.`,
  toCollect: "To collect",
  moreToCollect: /** @type {Count} */ (count) => `${count} more to collect`,
  toHandBack: /** @type {Count} */ (count) => `${count} to hand back`,
  collected: "Collected",
  nothingWon: "No prizes so far.",
  myEvening: "My evening",
  myPrizes: "What I have won",
  showAtDesk: "Show this screen at the prize desk.",
  goToMyTable: "Go to my table",
  youSitAt: /** @type {Phrase} */ (table) => `You now sit at ${table}`,
  youAreOffTheList: "You have no seat now. The organiser can bring you back.",
  youAreInTheFinal: "You are in the final!",
  finalSeatWaits: "Your seat there is waiting for this phone.",
  noLongerSeated: "No longer seated there. Any prizes are still theirs.",
  isListedAt: /** @type {Phrase} */ (table) => `is listed at ${table}.`,
  wasListedAt: /** @type {Phrase} */ (table) => `was removed from ${table}.`,
  moveHere: /** @type {Phrase} */ (name) => `Move ${name} here`,
  tableRemoved: "This table is no longer in use",
  areDiceFair: "Are the dice fair?",
  checkedHere: "Checked on this phone",
  checking: "Checking…",
  howDiceAreDrawn:
    "Before each online roll, the server locks in a secret number. Your phone then adds a random number of its own, and the two decide the dice. So neither side can choose them.",
  /** @type {Count} */
  ownRollsChecked: (count) =>
    `This phone made ${count === 1 ? "1 roll" : `${count} rolls`}, and checked the secret, its own number and the dice each time.`,
  /** @type {Count} */
  logChecked: (entries, rolls) =>
    `This device went through the whole record itself. Entries: ${entries}. Online rolls worked out again: ${rolls}. Nothing that it saw earlier has changed.`,
  /** @type {Count} */
  yourFaces: (rolls) => `Your dice, in ${rolls === 1 ? "1 throw" : `${rolls} throws`}`,
  /** @type {Count} */
  facesByChance: (mean, least, most) =>
    `By chance, each face comes up about ${mean} times, and usually from ${least} to ${most}.`,
  whatCannotBeChecked:
    "What can’t be checked: real dice that someone typed in, whether a roll from another phone or the timer was left to chance, and a roll that the server refused or dropped. This page itself also comes from the server.",
  checkFailed: "A check on this game has failed",
  failedChecks: {
    seed: "A roll was not made from the secret that the server had locked in.",
    entropy: "The server did not use the random number that this phone sent.",
    dice: "The dice shown are not the ones that the roll’s numbers give.",
    chain: "An entry in the record does not follow from the one before it.",
    history:
      "The record no longer has what this phone saw earlier. That also happens if the service is restored from a backup.",
  },
  alarmAdvice: "Save the evidence, and show it to the host.",
  savedFromWarning: "The phone that saved this file reported:",
  twoHistories: "The record that the service sealed is not the one that it showed this phone.",
  sealSettlesNothing: "This service sealed the record, but that doesn’t answer the warning above.",
  saveEvidence: "Save the evidence",
  dismissAlarm: "Clear this warning",
  dismissAlarmHint:
    "The evidence is then deleted from this phone. Save it first if you may need it.",
  checkRecord: "Check a record",
  verifyIntro:
    "Find out whether a game’s sealed record is genuine, and read the game throw by throw. A file still works after its room has expired. It is checked by this service, and not stored.",
  chooseRecord: "Choose a record’s file",
  orRoomLink: "Or a room’s link or code",
  checkLink: "Check this room",
  checkAnother: "Check another",
  checkAgain: "Check again",
  /** @type {Phrase} */
  linkOfAnotherSite: (host) => `That link is for ${host}. Open ${host}/verify to check it.`,
  recordTooLarge:
    "That file is over 16 MB, the most that can be checked here. Check one table’s record, or ask the operator to run “bobing verify”.",
  whatWasChecked: "What was checked",
  whichLog: "Show",
  shownAsFarAsItHolds: "What follows is only what the file says, as far as it keeps the rules.",
  recordResults: "Results",
  throwByThrow: "Throw by throw",
  review: "Review",
  reviewBanquet: "Review the scoring",
  reviewHint:
    "Every undo, correction and hand-out at every table, and any luck that is too good for chance.",
  madeBy: "Who made changes",
  madeFor: "Whose throws were changed",
  /** @type {Count} */
  changesMade: (undos, corrections, handOuts) =>
    `undos ${undos}, corrections ${corrections}, hand-outs ${handOuts}`,
  /** @type {Count} */
  changesFor: (gains, losses, handOuts) =>
    `better ${gains}, worse ${losses}, hand-outs ${handOuts}`,
  effects: { gain: "Better", loss: "Worse" },
  showThrow: "Show in the game",
  /** @type {Count} */
  andMore: (count) => `${count} more`,
  nameHelper: "Name",
  nameScorer: "Name the scorer",
  helperNameHint: "The game’s story and the review then say who entered and changed each throw.",
  saveHelperName: "Save the name",
  banquetRecordIsPrivate:
    "A whole banquet’s record names every guest, so it needs the organiser’s or a cohost’s link. To check your own table, give that table’s link or code.",
  /** @type {Phrase} */
  whichFileToCheck: (name) =>
    `Only “${name}” can be checked. It is among a game’s downloads, and is not the prize list.`,
  openingKey: "Key for opening games",
  openingKeyHint:
    "This site lets only some people open a game. Ask whoever runs it for the key. This browser will remember it, and your guests won’t need it.",
  openingKeyLater:
    "Opening a game here needs a key from whoever runs this service. Go on, and you will be asked for it.",
  openingKeyWrong: "That key doesn’t work here. Check it with whoever runs this site.",
  openingKeyLabel: "Key",
  useOpeningKey: "Use this key",
};
