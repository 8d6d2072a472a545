// Words in Simplified Chinese for the rule book's prizes, pasted lists and WeChat's browser.

/** @type {typeof import("./en.js").reading} */
export const reading = {
  traditionIs: (name) => `玩法：${name}`,
  severalTopPrizes: (count) =>
    `状元奖品有 ${count} 份，结束时掷得最大的 ${count} 人各得一份；一样大时，先掷出的获胜。`,
  noPrizeFor: (hands) => `本局${hands}不设奖品。`,
  withAFour: (prize) => `第六颗是四点时，另得${prize}`,

  ignored: "没有算作名字的内容",
  ignoredLine: (text, why) => `“${text}”：${why}`,
  severalTables: (count) => `这份名单分了 ${count} 桌。在这里，所有人会坐在同一桌。`,
  rosterHeadings: ["姓名", "工号", "部门"],

  downloadsInWeChat: "微信里无法保存这些文件。请点右上角的 ···，选“在浏览器打开”，再下载。",
};
