// Words in Traditional Chinese for the rule book's prizes, pasted lists and WeChat's browser.

/** @type {typeof import("./en.js").reading} */
export const reading = {
  traditionIs: (name) => `玩法：${name}`,
  severalTopPrizes: (count) =>
    `狀元獎品有 ${count} 份，結束時擲得最大的 ${count} 人各得一份；一樣大時，先擲出的獲勝。`,
  noPrizeFor: (hands) => `本局${hands}不設獎品。`,
  withAFour: (prize) => `第六顆是四點時，另得${prize}`,

  ignored: "沒有算作名字的內容",
  ignoredLine: (text, why) => `「${text}」：${why}`,
  severalTables: (count) => `這份名單分了 ${count} 桌。在這裡，所有人會坐在同一桌。`,
  rosterHeadings: ["姓名", "工號", "部門"],

  downloadsInWeChat: "微信裡無法儲存這些檔案。請點右上角的 ···，選「在瀏覽器開啟」，再下載。",
};
