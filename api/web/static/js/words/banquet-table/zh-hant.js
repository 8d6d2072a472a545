// What the home page and a table's page say of banquets, in Traditional Chinese.

/** @type {typeof import("./en.js").banquetTable} */
export const banquetTable = {
  banquet: "宴會",
  hostBanquet: "辦多桌宴會",
  manyTables: "有很多桌？",
  banquetOffer: "適合公司、學校和宗親會：匯入名單，列印桌卡，大螢幕看全場，最後決出王中王。",
  numberedTable: (number) => `${number} 號桌`,
  theFinal: "王中王決賽",
  finalIsOpen: "王中王決賽已開",
  finalSeatFollows: "您若是決賽選手，進入後這支手機會自動入座。其他人可以觀看。",
  goToFinal: "進入決賽",
  finalistsOnly: "您正在觀看決賽",
  finalistsOnlyHint:
    "您是選手？請用剛才博餅的那支手機、同一個應用程式打開本頁。也可以請主辦人把座位連結傳給您，或替您擲。",
  iAmAFinalist: "我是決賽選手",
  notAFinalistsPhone: "這支手機坐的不是決賽選手的座位。您若是選手，請找主辦人。",
  winsBanquet: (name) => `恭喜${name}博得王中王！`,
  winBanquet: (names) => `${names}同為王中王！`,
  toBanquet: "全場",
  toConsole: "控制台",
  rulesOfBanquet: "各桌統一使用宴會的規則。",
};
