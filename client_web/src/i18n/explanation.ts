/** Words for why a game or a match ended as it did. Every screen that shows a result uses them. */

import { definitionOf } from "../games";
import type { Explanation, Finish, GameResult, Outcome, Seat, Settings } from "../protocol";
import { seatName } from "./names";
import { phrases } from "./phrases";
import { text as race } from "./race";
import { text as result } from "./result";
import { counted, raceTime } from "./units";

const text = phrases({
  goal: (name: string, time: string) => [
    `${name} finished in ${time}.`,
    `${name} 用时 ${time} 完成。`,
    `${name} 用時 ${time} 完成。`,
  ],
  moves: ["All the moves were made.", "所有步数都已走完。", "所有步數都已走完。"],
  resigned: (names: string[]) => [
    `${names.join(", ")} resigned.`,
    `${names.join("、")} 认输了。`,
    `${names.join("、")} 認輸了。`,
  ],
  knockout: ["It ended in a knockout.", "比赛以击倒结束。", "比賽以擊倒結束。"],
  time: ["The time ran out.", "时间到。", "時間到。"],
  idle: ["Nobody moved.", "没有人走过一步。", "沒有人走過一步。"],

  faster: (upper: string, lower: string, seconds: string) => [
    `${upper} finished ${seconds} s before ${lower}.`,
    `${upper} 比 ${lower} 早 ${seconds} 秒完成。`,
    `${upper} 比 ${lower} 早 ${seconds} 秒完成。`,
  ],
  earlier: (upper: string, lower: string, seconds: string, score: string) => [
    `${upper} reached ${score} first, ${seconds} s before ${lower}.`,
    `${upper} 比 ${lower} 早 ${seconds} 秒达到 ${score}。`,
    `${upper} 比 ${lower} 早 ${seconds} 秒達到 ${score}。`,
  ],
  stayed: ["Players who resigned rank last.", "认输的玩家排在最后。", "認輸的玩家排在最後。"],
  resignedLater: (upper: string, lower: string) => [
    `${upper} resigned later than ${lower}.`,
    `${upper} 比 ${lower} 晚认输。`,
    `${upper} 比 ${lower} 晚認輸。`,
  ],
  tied: (upper: string, lower: string) => [
    `${upper} and ${lower} are level on score and on time.`,
    `${upper} 和 ${lower} 的得分和用时都相同。`,
    `${upper} 和 ${lower} 的得分和用時都相同。`,
  ],
  resignedTogether: (upper: string, lower: string) => [
    `${upper} and ${lower} resigned at the same moment.`,
    `${upper} 和 ${lower} 同时认输。`,
    `${upper} 和 ${lower} 同時認輸。`,
  ],

  twiceIdle: ["Nobody moved in two games.", "连续两局无人操作。", "連續兩局沒有人操作。"],
  threeDraws: [
    "Three games were drawn, which ends a match.",
    "已有三局平局，比赛结束。",
    "已有三局平手，比賽結束。",
  ],
  firstTo: (name: string, games: number) => [
    `${name} was the first to win ${games} games.`,
    `${name} 率先赢下 ${games} 局。`,
    `${name} 率先贏下 ${games} 局。`,
  ],
  soloGames: (won: number, games: number) => [
    `Finished ${won} of ${counted(games, "game")}.`,
    `${games} 局中完成了 ${won} 局。`,
    `${games} 局中完成了 ${won} 局。`,
  ],
  byLastGame: [
    "Equal wins are ranked by the last game.",
    "胜局数相同时，按最后一局的名次排列。",
    "勝局數相同時，依最後一局的名次排列。",
  ],
});

export type PlayedGame = Pick<GameResult, "outcome" | "scores" | "explanation">;

/** What a room and a replay both hold. */
export interface PlayedMatch {
  settings: Settings;
  seats: readonly Seat[];
  games: readonly PlayedGame[];
  wins: readonly number[];
}

/** How the game ended, and then each place that the scores alone do not explain. */
export function explainGame(match: PlayedMatch, game: PlayedGame): string[] {
  const { explanation, scores } = game;
  if (game.outcome === "void") return [text.idle];
  // A node of release 1 sends none.
  if (!explanation) return [];
  const nameOf = ({ seat }: Finish) => nameIn(match, seat);
  const tieBreaks = explanation.ranking.flatMap((upper, index) => {
    const lower = explanation.ranking[index + 1];
    if (!lower) return [];
    const names = [nameOf(upper), nameOf(lower)] as const;
    const gap = secondsIn(lower.ms - upper.ms);
    const score = definitionOf(match.settings.rules.game).score(scores[upper.seat] ?? 0);
    switch (upper.ahead_by) {
      case "faster":
        return text.faster(...names, gap);
      case "earlier":
        return text.earlier(...names, gap, score);
      case "stayed":
        return explanation.ending === "resignation" ? [] : text.stayed;
      case "resigned_later":
        return text.resignedLater(...names);
      case "tied":
        if (upper.status === "resigned") return text.resignedTogether(...names);
        return scores[upper.seat] ? text.tied(...names) : [];
      default:
        return [];
    }
  });
  return [endingOf(explanation, nameOf), ...tieBreaks];
}

/** How the match ended, and then its last game. */
export function explainMatch(
  match: PlayedMatch,
  { outcome, places }: { outcome: Outcome; places: readonly number[] },
): string[] {
  const { games, wins, settings } = match;
  const last = games[games.length - 1];
  if (outcome === "void" || !last) {
    const isIdle = games.slice(-2).filter((game) => game.outcome === "void").length === 2;
    return [isIdle ? text.twiceIdle : result.endedByServer];
  }
  const ofGame = explainGame(match, last);
  if (outcome !== "drawn" && settings.first_to === 1) return ofGame;
  const [ending, ...tieBreaks] = ofGame;
  const labelled = ending ? [race.gameWas(games.length, ending), ...tieBreaks] : [];
  if (outcome === "drawn") return [text.threeDraws, ...labelled];
  if (wins.length === 1) return [text.soloGames(wins[0] ?? 0, settings.first_to), ...labelled];
  const hasEqualWins = new Set(wins).size < wins.length;
  return [
    text.firstTo(nameIn(match, places.indexOf(1)), settings.first_to),
    ...(hasEqualWins ? [text.byLastGame] : []),
    ...labelled,
  ];
}

function endingOf({ ending, ranking }: Explanation, nameOf: (finish: Finish) => string): string {
  const [first] = ranking;
  if (ending === "goal") return first ? text.goal(nameOf(first), raceTime(first.ms)) : "";
  if (ending !== "resignation") return text[ending];
  return text.resigned(ranking.filter(({ status }) => status === "resigned").map(nameOf));
}

function nameIn({ seats }: PlayedMatch, seat: number): string {
  const taken = seats[seat];
  return taken ? seatName(taken) : "";
}

/** A gap of under a second keeps its milliseconds, so that it never reads as 0. */
function secondsIn(ms: number): string {
  return ms < 1000 ? `${ms / 1000}` : (ms / 1000).toFixed(1);
}
