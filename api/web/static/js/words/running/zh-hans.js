// Words for running a room, in Simplified Chinese: helpers, links, namesakes, presence and the timer.

/** @type {typeof import("./en.js").running} */
export const running = {
  // Helpers
  helpers: "帮手",
  roles: { scorer: "记分员", cohost: "副主持" },
  roleTools: { scorer: "记分员工具", cohost: "副主持工具" },
  scorerThrows: "由主持人或帮手来掷",
  helperRole: "添加帮手",
  roleChoices: {
    scorer: "记分员：替大家掷、记骰子、改错、添加玩家",
    cohost: "副主持：还能改设置、发座位、结束本局",
  },
  helperLabel: "帮手的名字（可不填）",
  addHelper: "生成二维码和链接",
  helperLink: "帮手链接",
  helperLinkHint: (name) =>
    `请${name}扫码，或把链接单独发给对方。拿到链接的人都能操作，请勿发到群里。`,
  linkAsQr: "这个链接的二维码",
  linkOf: (name) => `${name}的链接`,
  removeHelper: "移除",
  removeNamed: (name) => `移除${name}`,
  removeHelperHint: (name) => `${name}的链接会立即失效，已记的成绩不变。`,
  removeCohostHint: (name) => `${name}的链接会立即失效，其添加的记分员也一并移除。`,
  stopHelping: "不再当帮手",
  stopHelpingHint: "您的帮手链接将失效，但仍可旁观或参加。",
  noLongerHelper: "您已不是帮手：链接已被取消。如需继续帮忙，请向主持人要新的链接。",
  alreadyHost: "本设备已是主持人。请在帮手的手机上打开这个链接。",
  deadLink: {
    helper: "这个帮手链接已失效，请向主持人要新的。",
    seat: "这个座位链接已失效，请向主持人要新的。",
    spare: "这个备用链接已失效，主持可能已交给另一台设备。",
  },

  // The spare host link
  spareLink: "备用主持链接",
  spareLinkOffer: "现在只有这个浏览器能主持。存一个备用链接，手机没电也不怕。",
  keepSpareLink: "保存备用链接",
  notNow: "暂时不用",
  spareLinkHint:
    "请发给自己或截图保存，切勿发到群里：谁打开它，谁就能主持。把主持交给另一台设备后，它就失效。",

  // Seats and namesakes
  giveSeat: "把座位发到手机上",
  seatLinkHint: (name) => `请${name}扫码，或把链接单独发给对方。谁打开它，谁就坐这个座位。`,
  seatArrived: (name) => `${name}的手机已连上。`,
  replaceSeatHint: (name) =>
    `${name}的座位已在一部手机上。生成新链接后，那部手机就不能再用这个座位。`,
  makeNewLink: "生成新链接",
  swapSeat: "换座位",
  swapSeatHint: "这是另一个座位的链接。换过去后，本手机就不能再用原来的座位。",
  groupAndRef: "分组和编号",
  group: "部门或家庭",
  ref: "编号（如工号）",
  refHint: "同名的人要各有一个编号。房间里的人都看得到，请勿填手机号或身份证号。",
  namesake: (name, distinction) => `${name}（${distinction}）`,
  nameInUse: "已经有人用这个名字。",
  namesakesNeedRefs: "已经有人用这个名字。如果确实同名，请在“分组和编号”里给两人各填一个编号。",
  addNamesake: (name) => `是另一位${name}，照样添加`,
  differentPeople: "同名的不是同一个人，给他们编号",
  comeBackAs: (name) => `以${name}的身份回来`,
  leftEarlier: (name) => `${name}之前离开了。回到原座位，已得的奖品都还在。`,
  askToComeBack: (name) => `请主持人在“座位”里把${name}请回来，再点下面的按钮。`,
  someoneElse: "我是另一个人",
  addSomeoneElse: (name) => `添加另一位${name}`,
  isBack: (name) => `${name}回来了`,
  moveSeat: "调换座位",
  missesThisRound: (names) => `${names}这一轮就轮不到了。`,
  throwsTwice: (names) => `${names}这一轮会多掷一次。`,
  bringBack: "请回来",
  bringBackNamed: (name) => `把${name}请回来`,
  nameTakenSince: "这个名字已有别人在用，请先给那一位改名。",

  // Who is here
  presence: { here: "在线", absent: "已入座，不在线" },
  seatsTaken: (taken, all) => `${taken}/${all} 位已用手机入座`,
  hereCount: (count) => `${count} 位在线`,
  absentCount: (count) => `${count} 位不在线`,

  // The turn timer
  turnTimer: "限时",
  timeForTurn: "每人限时多久",
  secondCount: (count) => `${count} 秒`,
  minuteCount: (count) => `${count} 分钟`,
  whenTimeIsUp: "时间到了怎么办",
  timeoutChoices: { roll: "自动替这一位掷", skip: "跳过这一位", away: "设为暂离，回来再掷" },
  thenWhat: { roll: "后自动掷", skip: "后跳过", away: "后设为暂离" },
  timerHint: "如果所有人接连超时，计时会暂停，有人再掷就继续。",
  timerSuggestion: "有人走开，全桌都得等。建议加上限时。",
  addTimer: (time) => `每人限时 ${time}`,
  timerIsSet: (time, then) => `已设限时：${time}${then}。`,
  timeIsUp: "时间到",
  timedOut: "超时",
  imBack: "我回来了",
  timerAsleep: "计时已暂停，掷一次或跳过就继续。",
  timerAwaitsPlayer: "计时已暂停，有人回到座位就继续。",
};
