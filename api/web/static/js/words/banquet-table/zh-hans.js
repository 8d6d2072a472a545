// What the home page and a table's page say of banquets, in Simplified Chinese.

/** @type {typeof import("./en.js").banquetTable} */
export const banquetTable = {
  banquet: "宴会",
  hostBanquet: "办多桌宴会",
  manyTables: "有很多桌？",
  banquetOffer: "适合公司、学校和宗亲会：导入名单，打印桌卡，大屏看全场，最后决出王中王。",
  numberedTable: (number) => `${number} 号桌`,
  theFinal: "王中王决赛",
  finalIsOpen: "王中王决赛已开",
  finalSeatFollows: "您若是决赛选手，进入后这部手机会自动入座。其他人可以观看。",
  goToFinal: "进入决赛",
  finalistsOnly: "您正在观看决赛",
  finalistsOnlyHint:
    "您是选手？请用刚才博饼的那部手机、同一个应用打开本页。也可以请主办人把座位链接发给您，或替您掷。",
  iAmAFinalist: "我是决赛选手",
  notAFinalistsPhone: "这部手机坐的不是决赛选手的座位。您若是选手，请找主办人。",
  winsBanquet: (name) => `恭喜${name}博得王中王！`,
  winBanquet: (names) => `${names}同为王中王！`,
  toBanquet: "全场",
  toConsole: "控制台",
  rulesOfBanquet: "各桌统一使用宴会的规则。",
};
