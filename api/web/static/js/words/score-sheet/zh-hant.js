// What a scorer is told of throws that the table doesn't have yet, in Traditional Chinese.

/** @type {typeof import("./en.js").scoreSheet} */
export const scoreSheet = {
  noConnection: "網路已中斷。",
  throwsWaiting: (count) => `${count} 擲等待傳送。`,
  nextUp: (name) => `下一位：${name}`,
  waitingToSend: "等待傳送",
  keptHere: "請繼續記。這些都存在本機，連上後會依序傳送。",
  takeBackLast: "收回最後一筆",
  throwsGoFirst: "還有幾擲等待傳送，所以剛才的操作沒有執行。",
  mayHaveArrived: "這一擲可能已經送到了。請等它傳送完，再撤回。",
  clearDiceFirst: "請先刪掉正在輸入的點數，再收回上一擲。",
  heldThrows: (count) => `有 ${count} 擲沒記下，查看`,
  notRecordedYet: "沒有記下",
  tableIsAt: (name) => `桌上的進度變了，現在輪到${name}。`,
  gameNotInPlay: "還沒記下，這一局就結束了。",
  enteredFor: (name, what) => `${name}：${what}`,
  recordNowFor: (name) => `把這一擲記給${name}`,
  reassignHint: (line, name) => `您輸入的是「${line}」。這一擲將改算${name}的。`,
  discard: "刪除這一擲",
  discardHint: (line) => `「${line}」將不會記下。`,
  discardAll: "全部刪除",
  discardAllHint: (count) => `這 ${count} 擲都不會記下。`,
  sixNeeded: "還沒有記下：一擲要有六顆骰子。",
  voidHint: (name) => `上一擲才剛記下。${name}的骰子確實出碗了嗎？`,
  rolledJustNow: "剛剛才擲過，所以這一下沒有算。確實要擲，請再按一次。",
};
