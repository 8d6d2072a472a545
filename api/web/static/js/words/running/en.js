// Words for running a room, in English: helpers, links, namesakes, presence and the timer.

/** @typedef {(...texts: string[]) => string} Phrase */
/** @typedef {(...numbers: number[]) => string} Count */

export const running = {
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
  swapSeatHint: "This link is for another seat. This phone would lose the one that it has.",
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
  differentPeople: "Those with the same name are different people: number them",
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
};
