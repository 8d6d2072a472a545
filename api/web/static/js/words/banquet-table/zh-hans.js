// What the home page and a table's page say of banquets, in Simplified Chinese.

/** @type {typeof import("./en.js").banquetTable} */
export const banquetTable = {
  banquet: "宴会",
  hostBanquet: "办多桌宴会",
  manyTables: "有很多桌？",
  banquetOffer: "适合公司、学校和宗亲会：导入名单，打印桌卡，大屏看全场，最后决出王中王。",
  numberedTable: (number) => `${number} 号桌`,
  theFinal: "王中王决赛",
  winsBanquet: (name) => `恭喜${name}博得王中王！`,
  winBanquet: (names) => `${names}同为王中王！`,
  toBanquet: "全场",
  toConsole: "控制台",
  rulesOfBanquet: "各桌统一使用宴会的规则。",
};
