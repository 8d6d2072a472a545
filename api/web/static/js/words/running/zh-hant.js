// Words for running a room, in Traditional Chinese: helpers, links, namesakes, presence and the timer.

/** @type {typeof import("./en.js").running} */
export const running = {
  // Helpers
  helpers: "幫手",
  roles: { scorer: "記分員", cohost: "副主持" },
  roleTools: { scorer: "記分員工具", cohost: "副主持工具" },
  scorerThrows: "由主持人或幫手來擲",
  helperRole: "新增幫手",
  roleChoices: {
    scorer: "記分員：替大家擲、記骰子、改錯、新增玩家",
    cohost: "副主持：還能改設定、發座位、結束本局",
  },
  helperLabel: "幫手的名字（可不填）",
  addHelper: "產生 QR 碼和連結",
  helperLink: "幫手連結",
  helperLinkHint: (name) =>
    `請${name}掃描，或把連結單獨傳給對方。拿到連結的人都能操作，請勿發到群組裡。`,
  linkAsQr: "這個連結的 QR 碼",
  linkOf: (name) => `${name}的連結`,
  removeHelper: "移除",
  removeNamed: (name) => `移除${name}`,
  removeHelperHint: (name) => `${name}的連結會立即失效，已記的成績不變。`,
  removeCohostHint: (name) => `${name}的連結會立即失效，其新增的記分員也一併移除。`,
  stopHelping: "不再當幫手",
  stopHelpingHint: "您的幫手連結將失效，但仍可旁觀或參加。",
  noLongerHelper: "您已不是幫手：連結已被取消。如需繼續幫忙，請向主持人要新的連結。",
  alreadyHost: "本裝置已是主持人。請在幫手的手機上開啟這個連結。",
  deadLink: {
    helper: "這個幫手連結已失效，請向主持人要新的。",
    seat: "這個座位連結已失效，請向主持人要新的。",
    spare: "這個備用連結已失效，主持可能已交給另一台裝置。",
  },

  // The spare host link
  spareLink: "備用主持連結",
  spareLinkOffer: "現在只有這個瀏覽器能主持。存一個備用連結，手機沒電也不怕。",
  keepSpareLink: "儲存備用連結",
  notNow: "暫時不用",
  spareLinkHint:
    "請傳給自己或截圖儲存，切勿發到群組裡：誰開啟它，誰就能主持。把主持交給另一台裝置後，它就失效。",

  // Seats and namesakes
  giveSeat: "把座位傳到手機上",
  seatLinkHint: (name) => `請${name}掃描，或把連結單獨傳給對方。誰開啟它，誰就坐這個座位。`,
  seatArrived: (name) => `${name}的手機已連上。`,
  replaceSeatHint: (name) =>
    `${name}的座位已在一部手機上。產生新連結後，那部手機就不能再用這個座位。`,
  makeNewLink: "產生新連結",
  swapSeat: "換座位",
  swapSeatHint: "這是另一個座位的連結。換過去後，本手機就不能再用原來的座位。",
  groupAndRef: "分組和編號",
  group: "部門或家庭",
  ref: "編號（如員工編號）",
  refHint: "同名的人要各有一個編號。房間裡的人都看得到，請勿填手機號碼或身分證字號。",
  namesake: (name, distinction) => `${name}（${distinction}）`,
  nameInUse: "已經有人用這個名字。",
  namesakesNeedRefs: "已經有人用這個名字。如果確實同名，請在「分組和編號」裡給兩人各填一個編號。",
  addNamesake: (name) => `是另一位${name}，照樣新增`,
  differentPeople: "同名的不是同一個人，給他們編號",
  comeBackAs: (name) => `以${name}的身分回來`,
  leftEarlier: (name) => `${name}之前離開了。回到原座位，已得的獎品都還在。`,
  askToComeBack: (name) => `請主持人在「座位」裡把${name}請回來，再按下面的按鈕。`,
  someoneElse: "我是另一個人",
  addSomeoneElse: (name) => `新增另一位${name}`,
  isBack: (name) => `${name}回來了`,
  moveSeat: "調換座位",
  missesThisRound: (names) => `${names}這一輪就輪不到了。`,
  throwsTwice: (names) => `${names}這一輪會多擲一次。`,
  bringBack: "請回來",
  bringBackNamed: (name) => `把${name}請回來`,
  nameTakenSince: "這個名字已有別人在用，請先給那一位改名。",

  // Who is here
  presence: { here: "在線上", absent: "已入座，不在線上" },
  seatsTaken: (taken, all) => `${taken}/${all} 位已用手機入座`,
  hereCount: (count) => `${count} 位在線上`,
  absentCount: (count) => `${count} 位不在線上`,

  // The turn timer
  turnTimer: "限時",
  timeForTurn: "每人限時多久",
  secondCount: (count) => `${count} 秒`,
  minuteCount: (count) => `${count} 分鐘`,
  whenTimeIsUp: "時間到了怎麼辦",
  timeoutChoices: { roll: "自動替這一位擲", skip: "跳過這一位", away: "設為暫離，回來再擲" },
  thenWhat: { roll: "後自動擲", skip: "後跳過", away: "後設為暫離" },
  timerHint: "如果所有人接連逾時，計時會暫停，有人再擲就繼續。",
  timerSuggestion: "有人走開，全桌都得等。建議加上限時。",
  addTimer: (time) => `每人限時 ${time}`,
  timerIsSet: (time, then) => `已設限時：${time}${then}。`,
  timeIsUp: "時間到",
  timedOut: "逾時",
  imBack: "我回來了",
  timerAsleep: "計時已暫停，擲一次或跳過就繼續。",
  timerAwaitsPlayer: "計時已暫停，有人回到座位就繼續。",
};
