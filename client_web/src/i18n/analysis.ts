import type { CostlyPosition } from "../protocol";
import { phrases, say } from "./phrases";
import { counted } from "./units";

export function seconds(ms: number): string {
  const figure = (ms / 1000).toFixed(1);
  return say([`${figure} s`, `${figure} 秒`, `${figure} 秒`]);
}

/** A pair of `points` and `ms` entries is for a game that judges choices, and one that judges time. */
export const text = phrases({
  analysis: ["Analysis", "对局分析", "對局分析"],
  tooLong: [
    "This match is too long to analyse here",
    "这场比赛太长，无法在这里分析",
    "這場比賽太長，無法在這裡分析",
  ],
  useCommand: [
    "With tilerace installed, this analyses it on your own computer:",
    "安装 tilerace 后，可用这条命令在自己的电脑上分析：",
    "安裝 tilerace 後，可用這道指令在自己的電腦上分析：",
  ],
  noGame: [
    "No game of this match was finished, so there is nothing to analyse.",
    "这场比赛没有打完任何一局，无可分析。",
    "這場比賽沒有打完任何一局，無可分析。",
  ],

  skillAndLuck: ["Skill and luck", "实力与运气", "實力與運氣"],
  accuracyAndTime: ["Accuracy and time", "准确率与用时", "準確率與用時"],
  player: ["Player", "玩家", "玩家"],
  accuracy: ["Accuracy", "准确率", "準確率"],
  score: ["Score", "得分", "得分"],
  luck: ["Luck", "运气", "運氣"],
  overPar: ["Over par", "超出标准", "超出標準"],
  noMove: (name: string) => [
    `${name} made no move.`,
    `${name} 一步也没走。`,
    `${name} 一步也沒走。`,
  ],
  skill: (name: string, accuracy: number, best: number, all: number) => [
    `${name} got ${accuracy}% of what the best moves in sight were worth, and found the best in ${best} of ${counted(all, "move")}.`,
    `与看得见的最佳走法相比，${name} 拿到了 ${accuracy}% 的价值，${all} 步中有 ${best} 步是最佳。`,
    `與看得見的最佳走法相比，${name} 拿到了 ${accuracy}% 的價值，${all} 步中有 ${best} 步是最佳。`,
  ],
  lucky: (luck: string, earned: string) => [
    `New tiles brought ${luck} more than usual. With average luck, the same moves score ${earned}.`,
    `新落下的方块比平常多带来 ${luck}。运气一般时，同样的走法可得 ${earned}。`,
    `新落下的方塊比平常多帶來 ${luck}。運氣普通時，同樣的走法可得 ${earned}。`,
  ],
  unlucky: (luck: string, earned: string) => [
    `New tiles brought ${luck} less than usual. With average luck, the same moves score ${earned}.`,
    `新落下的方块比平常少带来 ${luck}。运气一般时，同样的走法可得 ${earned}。`,
    `新落下的方塊比平常少帶來 ${luck}。運氣普通時，同樣的走法可得 ${earned}。`,
  ],
  noLuck: [
    "New tiles brought just what they usually do.",
    "新落下的方块带来的分数与平常一样。",
    "新落下的方塊帶來的分數與平常一樣。",
  ],
  skillDecided: (name: string, lead: string) => [
    `Luck did not decide the lead: without it, ${name} is still ahead, by ${lead}.`,
    `领先不是靠运气：去掉运气，${name} 仍领先 ${lead}。`,
    `領先不是靠運氣：去掉運氣，${name} 仍領先 ${lead}。`,
  ],
  luckDecided: (name: string, lead: string) => [
    `Luck decided the lead: without it, ${name} is ahead by ${lead}.`,
    `运气左右了局面：去掉运气，${name} 反而领先 ${lead}。`,
    `運氣左右了局面：去掉運氣，${name} 反而領先 ${lead}。`,
  ],
  withinPar: (name: string, accuracy: number, all: string, lost: string) => [
    `${name} played for ${all}, and ${accuracy}% of that was at a good pace. Long searches cost the other ${lost}.`,
    `${name} 共用时 ${all}，其中 ${accuracy}% 节奏良好，另外 ${lost}耗在了过久的寻找上。`,
    `${name} 共用時 ${all}，其中 ${accuracy}% 節奏良好，另外 ${lost}耗在過久的尋找上。`,
  ],
  howMeasured: ["How this is measured", "这是怎么算的", "這是怎麼算的"],
  method: {
    points: [
      "Each swap is compared with the best one that could be seen: only the tiles on the board count, never those still to fall. It looks one move ahead, and does not judge speed. Luck is what the new tiles scored beyond what they score on average after the same swaps.",
      "每一步都与看得见的最佳走法比较：只算棋盘上的方块，不算还没落下的。分析只看一步，也不评判速度。运气是指新落下的方块比同样走法下的平均值多得了多少分。",
      "每一步都與看得見的最佳走法比較：只算棋盤上的方塊，不算還沒落下的。分析只看一步，也不評判速度。運氣是指新落下的方塊比同樣走法下的平均值多得了多少分。",
    ],
    ms: [
      "Each pair has a par time: 3 seconds if it was the only pair on the board, and nearer to 1 second the more there were. Accuracy is the share of a player’s time that was within par. Which pair was taken makes no difference.",
      "每一对都有标准用时：棋盘上只有一对可消时为 3 秒，可消的越多就越接近 1 秒。准确率是标准用时以内的时间所占的比例，与消的是哪一对无关。",
      "每一對都有標準用時：棋盤上只有一對可消時為 3 秒，可消的越多就越接近 1 秒。準確率是標準用時以內的時間所占的比例，與消的是哪一對無關。",
    ],
  },

  lead: ["The lead", "领先走势", "領先走勢"],
  marksAre: {
    points: [
      "The numbers mark the costliest moves.",
      "数字标出了损失最大的几步。",
      "數字標出了損失最大的幾步。",
    ],
    ms: [
      "The numbers mark where the longest searches ended.",
      "数字标出了最久的几次寻找结束的时刻。",
      "數字標出了最久的幾次尋找結束的時刻。",
    ],
  },
  whereTimeWent: ["Where the time went", "时间花在哪里", "時間花在哪裡"],
  moveTimes: (longest: string) => [
    `The time of each move, up to ${longest}`,
    `每一步的用时，最长 ${longest}`,
    `每一步的用時，最長 ${longest}`,
  ],
  withinParKey: ["Within par", "标准以内", "標準以內"],
  typicalMove: (typical: string, longest: string) => [
    `A typical move took ${typical}, and the longest search ${longest}.`,
    `一般每步用时 ${typical}，最久的一次找了 ${longest}。`,
    `一般每步用時 ${typical}，最久的一次找了 ${longest}。`,
  ],
  shareOfSearches: (share: number) => [
    `The searches below make up ${share}% of the time over par.`,
    `下面几次寻找占了超出时间的 ${share}%。`,
    `下面幾次尋找占了超出時間的 ${share}%。`,
  ],
  splits: ["Splits", "分段用时", "分段用時"],
  gap: ["Gap", "差距", "差距"],

  costliest: {
    points: (name: string) => [
      `${name}: the costliest moves`,
      `${name}：损失最大的几步`,
      `${name}：損失最大的幾步`,
    ],
    ms: (name: string) => [
      `${name}: the longest searches`,
      `${name}：找得最久的几步`,
      `${name}：找得最久的幾步`,
    ],
  },
  nothingLost: {
    points: ["Every move was the best in sight.", "每一步都是最佳走法。", "每一步都是最佳走法。"],
    ms: [
      "Every pair was found within par.",
      "每一对都在标准用时内找到。",
      "每一對都在標準用時內找到。",
    ],
  },
  positionTitle: ({ number, played }: CostlyPosition) =>
    played
      ? [`Move ${number + 1}`, `第 ${number + 1} 步`, `第 ${number + 1} 步`]
      : ["At the end", "结束时", "結束時"],
  played: ["Played", "实战走法", "實戰走法"],
  playedFor: (points: string) => [
    `Played: ${points} in sight`,
    `实战：可见 ${points}`,
    `實戰：可見 ${points}`,
  ],
  bestFor: (points: string) => [
    `Best: ${points} in sight`,
    `最佳：可见 ${points}`,
    `最佳：可見 ${points}`,
  ],
  powersCount: [
    "The loss also counts powers made or used up, and ice cleared.",
    "损失也计入了生成或用掉的道具，以及消除的冰块。",
    "損失也計入了產生或用掉的道具，以及消除的冰塊。",
  ],
  pairsThere: (count: number) => [
    `The board had ${counted(count, "pair")} to find.`,
    `当时有 ${count} 对可以消除。`,
    `當時有 ${count} 對可以消除。`,
  ],
  pairsDrawn: (drawn: number, all: number) =>
    drawn === all
      ? ["Not taken", "没消的", "沒消的"]
      : [
          `Not taken: the nearest ${drawn}`,
          `没消的：最近的 ${drawn} 对`,
          `沒消的：最近的 ${drawn} 對`,
        ],
  cell: (row: number, column: number) => [
    `row ${row}, column ${column}`,
    `第 ${row} 行第 ${column} 列`,
    `第 ${row} 列第 ${column} 欄`,
  ],
  moveBetween: (cells: string[]) => [
    `${cells.join(" with ")}.`,
    `${cells.join("与")}。`,
    `${cells.join("與")}。`,
  ],
  show: {
    points: ["Show best", "显示最佳", "顯示最佳"],
    ms: ["Show pairs", "显示可消的", "顯示可消的"],
  },
  hide: ["Hide", "隐藏", "隱藏"],

  tryPosition: ["Try this position", "试试这个局面", "試試這個局面"],
  task: {
    points: [
      "The dashed move was played. Find the best one.",
      "虚线是实战的走法。请找出最佳的一步。",
      "虛線是實戰的走法。請找出最佳的一步。",
    ],
    ms: ["Find a pair, as fast as you can.", "尽快找出一对。", "盡快找出一對。"],
  },
  keys: [
    "Arrows move, Enter or Space picks, Escape lets go and then closes.",
    "方向键移动，回车或空格选中，Esc 取消，再按则关闭。",
    "方向鍵移動，Enter 或空白鍵選取，Esc 取消，再按則關閉。",
  ],
  verdicts: {
    best: (points: string) => [
      `That is the best move: ${points} in sight.`,
      `这就是最佳走法：可见 ${points}。`,
      `這就是最佳走法：可見 ${points}。`,
    ],
    better: (points: string) => [
      `Better than in the game, with ${points} in sight. There is a better one still.`,
      `比实战好，可见 ${points}。不过还有更好的。`,
      `比實戰好，可見 ${points}。不過還有更好的。`,
    ],
    same: (points: string) => [
      `That is the move from the game: ${points} in sight. Try another.`,
      `这就是实战的走法：可见 ${points}。换一步试试。`,
      `這就是實戰的走法：可見 ${points}。換一步試試。`,
    ],
    noBetter: (points: string) => [
      `No better than in the game, with ${points} in sight. Try another.`,
      `不比实战好，可见 ${points}。换一步试试。`,
      `不比實戰好，可見 ${points}。換一步試試。`,
    ],
  },
  found: (now: string, then: string) => [
    `Found in ${now}. The search in the game lasted ${then}.`,
    `用 ${now}就找到了。实战中找了 ${then}。`,
    `用 ${now}就找到了。實戰中找了 ${then}。`,
  ],
  shown: {
    points: [
      "The best move is framed. Play it to see what it does.",
      "框出的是最佳走法。走一下看看效果。",
      "框出的是最佳走法。走一下看看效果。",
    ],
    ms: ["Each framed pair can be linked.", "框出的每一对都能消除。", "框出的每一對都能消除。"],
  },
  showMe: ["Show me", "看答案", "看答案"],
  again: ["Try again", "再试一次", "再試一次"],
  next: ["Next position", "下一个局面", "下一個局面"],
  done: ["Done", "完成", "完成"],
});
