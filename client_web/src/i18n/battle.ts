import { phrases } from "./phrases";

export const text = phrases({
  ice: ["Ice", "冰块", "冰塊"],
  meter: (iced: number, knockout: number, waiting: number, shields: number) => [
    `${iced} of ${knockout} iced, ${waiting} waiting${shields ? `, shields: ${shields}` : ""}`,
    `已冻结 ${iced}/${knockout}，${waiting} 个待落下${shields ? `，护盾 ${shields} 个` : ""}`,
    `已凍結 ${iced}/${knockout}，${waiting} 個待落下${shields ? `，護盾 ${shields} 個` : ""}`,
  ],
  iceCount: (ice: number) => [`${ice} ice`, `${ice} 个冰块`, `${ice} 個冰塊`],
  counter: (ice: number) => [`Counter −${ice}`, `抵消 −${ice}`, `抵銷 −${ice}`],
  blocked: ["Blocked", "已挡下", "已擋下"],
  danger: ["Danger!", "危险！", "危險！"],
  incoming: (ice: number) => [
    `${ice} ice incoming.`,
    `${ice} 个冰块即将落下。`,
    `${ice} 個冰塊即將落下。`,
  ],
  knockedOut: (name: string) => [`${name} is out.`, `${name} 被击倒了。`, `${name} 被擊倒了。`],
  youAreOut: [
    "You are out. Watch how it ends.",
    "你被击倒了，继续观战吧。",
    "你被擊倒了，繼續觀戰吧。",
  ],
  outAt: (time: string) => [`out at ${time}`, `${time} 被击倒`, `${time} 被擊倒`],
  attacksGrow: ["From now on, attacks grow!", "攻击开始增强！", "攻擊開始增強！"],
  tips: {
    meter: (knockout: number) => [
      `The bar above a board counts its ice. ${knockout} is a knockout.`,
      `棋盘上方的计量条显示冰块数，满 ${knockout} 个即被击倒。`,
      `棋盤上方的計量條顯示冰塊數，滿 ${knockout} 個即被擊倒。`,
    ],
    counter: [
      "Ice is coming! Attack to cancel it. Once red, it lands after your move.",
      "冰块来袭！发动攻击即可抵消；变红后，你每走一步就会落下。",
      "冰塊來襲！發動攻擊即可抵銷；變紅後，你每走一步就會落下。",
    ],
    teams: (team: string) => [
      `You play for ${team}, and win or lose together.`,
      `你是${team}的一员，胜负由全队共享。`,
      `你是${team}的一員，勝負由全隊共享。`,
    ],
  },
  playersIn: (count: number) => [`${count} still in`, `还剩 ${count} 人`, `還剩 ${count} 人`],
});
