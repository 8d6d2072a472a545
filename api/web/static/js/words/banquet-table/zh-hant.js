// What the home page and a table's page say of banquets, in Traditional Chinese.

/** @type {typeof import("./en.js").banquetTable} */
export const banquetTable = {
  banquet: "宴會",
  hostBanquet: "辦多桌宴會",
  manyTables: "有很多桌？",
  banquetOffer: "適合公司、學校和宗親會：匯入名單，列印桌卡，大螢幕看全場，最後決出王中王。",
  numberedTable: (number) => `${number} 號桌`,
  theFinal: "王中王決賽",
  winsBanquet: (name) => `恭喜${name}博得王中王！`,
  winBanquet: (names) => `${names}同為王中王！`,
  toBanquet: "全場",
  toConsole: "控制台",
  rulesOfBanquet: "各桌統一使用宴會的規則。",
};
