import { phrases } from "./phrases";
import { counted } from "./units";

const moreMatches = (count: number) => `${count} more ${count === 1 ? "match" : "matches"}`;

export const text = phrases({
  standing: ["Your standing", "你的上榜情况", "你的上榜狀況"],
  onlyYou: ["Only you see this.", "只有你能看到。", "只有你看得到。"],
  limits: {
    same_opponent: [
      "After three wins in a row over one opponent, more wins change neither rating.",
      "连胜同一位对手三场后，再赢不会改变双方的等级分。",
      "連勝同一位對手三場後，再贏不會改變雙方的積分。",
    ],
    new_opponent: [
      "Wins over brand-new players give 200 points in all, and you have had them.",
      "战胜新玩家总共最多得 200 分，你已经拿满了。",
      "戰勝新玩家總共最多得 200 分，你已經拿滿了。",
    ],
    walkover: [
      "Wins over players who hardly moved, or are brand-new, give 200 points in all, and you have had them.",
      "战胜几乎没走的对手或新玩家，总共最多得 200 分，你已经拿满了。",
      "戰勝幾乎沒走的對手或新玩家，總共最多得 200 分，你已經拿滿了。",
    ],
    apart_from_leader: [
      "Players in their first week can lift you no higher, until you beat the leader or someone whom the leader has played.",
      "战胜第一周的新玩家已无法再加分，除非你先赢下榜首或与榜首交过手的人。",
      "戰勝第一週的新玩家已無法再加分，除非你先贏下榜首或與榜首交過手的人。",
    ],
  },
  limited: (matches: number) => [
    `${matches} of your last matches counted for less.`,
    `你最近有 ${matches} 场对局少计了分。`,
    `你最近有 ${matches} 場對局少計了分。`,
  ],
  needsGames: (games: number) => [
    `To be ranked: ${moreMatches(games)}.`,
    `再打 ${games} 场即可上榜。`,
    `再打 ${games} 場就能上榜。`,
  ],
  needsOpponents: (opponents: number) => [
    `To be ranked: ${counted(opponents, "more established opponent")}.`,
    `再与 ${opponents} 位有战绩的玩家交手即可上榜。`,
    `再與 ${opponents} 位有戰績的玩家交手就能上榜。`,
  ],
  needsBoth: (games: number, opponents: number) => [
    `To be ranked: ${moreMatches(games)}, and ${counted(opponents, "more established opponent")}.`,
    `再打 ${games} 场，并再与 ${opponents} 位有战绩的玩家交手，即可上榜。`,
    `再打 ${games} 場，並再與 ${opponents} 位有戰績的玩家交手，就能上榜。`,
  ],
  established: [
    "An established player has played two people besides you, and beaten one.",
    "“有战绩”指除你之外与两人交过手，并赢过其中一人。",
    "「有戰績」指除你之外與兩人交過手，並贏過其中一人。",
  ],
  held: [
    "One of your games was faster than we expect of a person. You are off the leaderboards until this server's operator has looked at it, and can play on meanwhile.",
    "你有一局快得不像真人。在服务器管理员查看之前，你暂时不会出现在排行榜上，但可以继续游戏。",
    "你有一局快得不像真人。在伺服器管理員查看之前，你暫時不會出現在排行榜上，但可以繼續遊戲。",
  ],
  marked: [
    "This server's operator has taken you off the leaderboards for cheating.",
    "服务器管理员因作弊已将你移出排行榜。",
    "伺服器管理員因作弊已將你移出排行榜。",
  ],
  refunded: (points: number) => [
    `You got back ${counted(points, "rating point")} that you had lost to cheating.`,
    `你因他人作弊而失去的 ${points} 分已退还。`,
    `你因他人作弊而失去的 ${points} 分已退還。`,
  ],

  report: ["Report this match", "举报这场对局", "檢舉這場對局"],
  reason: ["What was wrong?", "有什么问题？", "有什麼問題？"],
  reasons: {
    program: ["Played by a program", "疑似使用外挂", "疑似使用外掛"],
    lost_on_purpose: ["Lost on purpose", "故意输掉", "故意輸掉"],
    name: ["An offensive name", "昵称不当", "暱稱不當"],
    other: ["Something else", "其他问题", "其他問題"],
  },
  send: ["Send report", "提交举报", "送出檢舉"],
  whoSees: [
    "This server's operator sees it, with the replay. So do an event's hosts.",
    "服务器管理员会看到举报和回放，赛事对局的主办人也会看到。",
    "伺服器管理員會看到檢舉和重播，賽事對局的主辦人也會看到。",
  ],
  sent: ["Your report is sent. Thank you.", "举报已提交，谢谢。", "檢舉已送出，謝謝。"],
  failures: {
    429: [
      "Too many reports for now. Try again tomorrow.",
      "举报太多了，请明天再试。",
      "檢舉太多了，請明天再試。",
    ],
    422: [
      "This match is too long to report.",
      "这场对局太长，无法举报。",
      "這場對局太長，無法檢舉。",
    ],
    other: ["It was not sent. Try again.", "提交失败，请重试。", "送出失敗，請重試。"],
  },

  evidence: ["Fair play", "公平竞赛", "公平競賽"],
  toLookAt: (matches: number) => [
    `Fair play: ${matches} ${matches === 1 ? "match" : "matches"} to look at`,
    `公平竞赛：${matches} 场对局待查看`,
    `公平競賽：${matches} 場對局待查看`,
  ],
  noProof: [
    "These are reasons to look, and prove nothing. Entrants do not see them. Watch the replay before you correct a result.",
    "这些只是值得一看的迹象，不是证据，选手看不到。更正结果前请先看回放。",
    "這些只是值得一看的跡象，不是證據，選手看不到。更正結果前請先看重播。",
  ],
  noEvidence: [
    "No match has been reported, or shows signs of a program.",
    "没有被举报或疑似使用外挂的对局。",
    "沒有被檢舉或疑似使用外掛的對局。",
  ],
  reported: ["Reported:", "举报：", "檢舉："],
  game: (number: number) => [`Game ${number}`, `第 ${number} 局`, `第 ${number} 局`],
  moves: ["Moves", "步数", "步數"],
  usualTime: ["Each move", "每步用时", "每步用時"],
  seconds: (seconds: string) => [`${seconds} s`, `${seconds} 秒`, `${seconds} 秒`],
  spread: ["Varies by", "用时波动", "用時波動"],
  accuracy: ["Accuracy", "准确率", "準確率"],
  signs: {
    inhuman: ["Faster than a person", "快得不像真人", "快得不像真人"],
    fast: ["Very fast", "非常快", "非常快"],
    even: ["Very even timing", "节奏过于均匀", "節奏過於均勻"],
    accurate: ["Nearly perfect moves", "几乎步步最佳", "幾乎步步最佳"],
  },
});
