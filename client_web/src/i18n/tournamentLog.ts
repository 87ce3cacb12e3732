import type { LogRow } from "../protocol";
import { type Phrase, say } from "./phrases";
import { counted } from "./units";

interface Details {
  by: string;
  /** The first and the second name. */
  a: string;
  b: string;
  names: string;
  /** The match with its players. */
  match: string;
  result: string;
  words: string;
  n: number;
}

const SENTENCES: Record<string, (details: Details) => Phrase> = {
  edit: ({ by }) => [
    `${by} changed the settings.`,
    `${by} 修改了赛事设置。`,
    `${by} 修改了賽事設定。`,
  ],
  add: ({ by, names, n }) => [
    `${by} added ${counted(n, "entrant")}: ${names}`,
    `${by} 添加了 ${n} 名选手：${names}`,
    `${by} 新增了 ${n} 位選手：${names}`,
  ],
  add_bots: ({ by, n }) => [
    `${by} added ${counted(n, "bot")}.`,
    `${by} 添加了 ${n} 个机器人。`,
    `${by} 新增了 ${n} 位電腦選手。`,
  ],
  reorder: ({ by, a }) => [
    `${by} changed the seed of ${a}.`,
    `${by} 调整了 ${a} 的种子顺位。`,
    `${by} 調整了 ${a} 的種子順位。`,
  ],
  rename: ({ by, a, b }) => [
    `${by} renamed ${a} to ${b}.`,
    `${by} 把 ${a} 改名为 ${b}。`,
    `${by} 把 ${a} 改名為 ${b}。`,
  ],
  substitute: ({ by, a, b }) => [
    `${by} gave the place of ${a} to ${b}.`,
    `${by} 让 ${b} 替换了 ${a}。`,
    `${by} 讓 ${b} 替補了 ${a}。`,
  ],
  reissue: ({ by, a }) => [
    `${by} made a new link for ${a}.`,
    `${by} 为 ${a} 重新生成了链接。`,
    `${by} 為 ${a} 重新產生了連結。`,
  ],
  admit: ({ by, a }) => [
    `${by} let ${a} in late.`,
    `${by} 允许 ${a} 中途加入。`,
    `${by} 允許 ${a} 中途加入。`,
  ],
  withdraw: ({ by, a }) => [
    `${by} withdrew ${a}.`,
    `${by} 为 ${a} 办理了退赛。`,
    `${by} 為 ${a} 辦理了退賽。`,
  ],
  disqualify: ({ by, a }) => [
    `${by} disqualified ${a}.`,
    `${by} 取消了 ${a} 的参赛资格。`,
    `${by} 取消了 ${a} 的參賽資格。`,
  ],
  reinstate: ({ by, a }) => [
    `${by} reinstated ${a}.`,
    `${by} 恢复了 ${a} 的参赛。`,
    `${by} 恢復了 ${a} 的參賽。`,
  ],
  annul: ({ by, a }) => [
    `${by} annulled the results of ${a}.`,
    `${by} 作废了 ${a} 的成绩。`,
    `${by} 作廢了 ${a} 的成績。`,
  ],
  restore_results: ({ by, a }) => [
    `${by} restored the results of ${a}.`,
    `${by} 恢复了 ${a} 的成绩。`,
    `${by} 恢復了 ${a} 的成績。`,
  ],
  start: ({ by }) => [`${by} gave the start.`, `${by} 宣布开赛。`, `${by} 宣布開賽。`],
  pause: ({ by }) => [`${by} paused the event.`, `${by} 暂停了赛事。`, `${by} 暫停了賽事。`],
  resume: ({ by }) => [`${by} resumed the event.`, `${by} 恢复了赛事。`, `${by} 恢復了賽事。`],
  extend: ({ by, match, n }) => [
    `${by} extended the wait for ${match} by ${counted(n, "second")}.`,
    `${by} 把 ${match}的等待时间延长了 ${n} 秒。`,
    `${by} 把 ${match}的等待時間延長了 ${n} 秒。`,
  ],
  stop_heat: ({ by, match }) => [
    `${by} ended ${match} early.`,
    `${by} 提前结束了 ${match}。`,
    `${by} 提前結束了 ${match}。`,
  ],
  forfeit: ({ by, match, result }) => [
    `${by} decided ${match}: ${result}.`,
    `${by} 裁定 ${match}：${result}。`,
    `${by} 裁定 ${match}：${result}。`,
  ],
  correct: ({ by, match, result }) => [
    `${by} corrected ${match}: ${result}.`,
    `${by} 更正了 ${match}的结果：${result}。`,
    `${by} 更正了 ${match}的結果：${result}。`,
  ],
  replay: ({ by, match }) => [
    `${by} had ${match} played again.`,
    `${by} 安排 ${match}重赛。`,
    `${by} 安排 ${match}重賽。`,
  ],
  announce: ({ by, words }) =>
    words
      ? [`${by} announced: ${words}`, `${by} 发布公告：${words}`, `${by} 發布公告：${words}`]
      : [`${by} took the announcement down.`, `${by} 撤下了公告。`, `${by} 撤下了公告。`],
  end: ({ by }) => [`${by} ended the event.`, `${by} 提前结束了赛事。`, `${by} 提前結束了賽事。`],
  delete: ({ by }) => [`${by} deleted the event.`, `${by} 删除了赛事。`, `${by} 刪除了賽事。`],
  revoke_hosts: ({ by }) => [
    `${by} revoked the hosts’ link.`,
    `${by} 撤销了主办人链接。`,
    `${by} 撤銷了主辦人連結。`,
  ],
  started: ({ n }) => [
    `The event started with ${counted(n, "entrant")}.`,
    `赛事开始，共 ${n} 名选手。`,
    `賽事開始，共 ${n} 位選手。`,
  ],
  host_joined: ({ a }) => [`${a} became a host.`, `${a} 成为了主办人。`, `${a} 成為了主辦人。`],
  dropped_out: ({ a }) => [`${a} dropped out.`, `${a} 退出了赛事。`, `${a} 退出了賽事。`],
  operator_withdrew: ({ a }) => [
    `The server’s operator withdrew ${a}.`,
    `服务器管理员让 ${a} 退赛。`,
    `伺服器管理員讓 ${a} 退賽。`,
  ],
  no_show: ({ names, match }) => [
    `${names} did not come to ${match}, and lost it.`,
    `${names} 未出席 ${match}，判负。`,
    `${names} 未出席 ${match}，判負。`,
  ],
  voided: ({ match }) => [
    `A fault stopped ${match}. It is played again.`,
    `${match}因故障中断，将重赛。`,
    `${match}因故障中斷，將重賽。`,
  ],
  referred: ({ match }) => [
    `A fault stopped ${match} again. The host decides it.`,
    `${match}再次因故障中断，交由主办人裁定。`,
    `${match}再次因故障中斷，交由主辦人裁定。`,
  ],
  time_up: () => ["The event’s time was up.", "赛事时间到。", "賽事時間到。"],
};

export function resultInWords(result: LogRow["result"], names: readonly string[]): string {
  if (!result) return "";
  const { winner, games, forfeit } = result;
  if (winner === null) {
    return say(forfeit ? ["both lose", "双方判负", "雙方判負"] : ["a draw", "平局", "平手"]);
  }
  const [name, score] = [names[winner], `${games[winner]}–${games[1 - winner]}`];
  return forfeit
    ? say([`${name} wins by forfeit`, `对手弃权，${name} 获胜`, `對手棄權，${name} 獲勝`])
    : say([`${name} wins ${score}`, `${name} 以 ${score} 获胜`, `${name} 以 ${score} 獲勝`]);
}

export function sentenceOf(line: LogRow): string {
  // Isolates a right-to-left name, so that it does not reorder the sentence around it.
  const isolated = (name: string) => `\u2068${name}\u2069`;
  const all = line.names.map(isolated);
  const [a = "", b = a] = all;
  const n = line.amount ?? 0;
  const key = line.match ?? "";
  const isHeat = key !== "" && all.length === 0;
  const details = {
    by: line.by === "" ? say(["The club", "俱乐部", "社團"]) : isolated(line.by ?? ""),
    a,
    b,
    n,
    names: all.join(say([", ", "、", "、"])) + (n > all.length ? "…" : ""),
    match:
      line.kind === "no_show" || isHeat
        ? key
        : say([`${key} (${a} vs ${b})`, `${key}（${a} 对 ${b}）`, `${key}（${a} 對 ${b}）`]),
    result: isHeat ? say(["annulled", "成绩取消", "成績取消"]) : resultInWords(line.result, all),
    words: line.text ?? "",
  };
  const sentence = SENTENCES[line.kind];
  // A newer server may log kinds that are not listed here.
  return sentence ? say(sentence(details)) : [line.by, line.kind, ...all].join(" ");
}
