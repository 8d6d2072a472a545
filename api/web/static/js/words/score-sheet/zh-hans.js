// What a scorer is told of throws that the table doesn't have yet, in Simplified Chinese.

/** @type {typeof import("./en.js").scoreSheet} */
export const scoreSheet = {
  noConnection: "网络已断开。",
  throwsWaiting: (count) => `${count} 掷等待发送。`,
  nextUp: (name) => `下一位：${name}`,
  waitingToSend: "等待发送",
  keptHere: "请继续记。这些都存在本机，连上后会按顺序发送。",
  takeBackLast: "撤回最后一条",
  throwsGoFirst: "还有几掷等待发送，所以刚才的操作没有执行。",
  mayHaveArrived: "这一掷可能已经送到了。请等它发送完，再撤销。",
  clearDiceFirst: "请先删掉正在输入的点数，再撤回上一掷。",
  heldThrows: (count) => `有 ${count} 掷没记下，查看`,
  notRecordedYet: "没有记下",
  tableIsAt: (name) => `桌上的进度变了，现在轮到${name}。`,
  gameNotInPlay: "还没记下，这一局就结束了。",
  enteredFor: (name, what) => `${name}：${what}`,
  recordNowFor: (name) => `把这一掷记给${name}`,
  reassignHint: (line, name) => `您输入的是“${line}”。这一掷将改算${name}的。`,
  discard: "删除这一掷",
  discardHint: (line) => `“${line}”将不会记下。`,
  discardAll: "全部删除",
  discardAllHint: (count) => `这 ${count} 掷都不会记下。`,
  sixNeeded: "还没有记下：一掷要有六颗骰子。",
  voidHint: (name) => `上一掷才刚记下。${name}的骰子确实出碗了吗？`,
  rolledJustNow: "刚刚才掷过，所以这一下没有算。确实要掷，请再点一次。",
};
