/** Words for why a game or a match ended as it did. Every screen that shows a result uses them. */

import { definitionOf } from "../games";
import { isLarge } from "../model/replica";
import type { Explanation, Finish, GameResult, Outcome, Seat, Settings } from "../protocol";
import { seatName } from "./names";
import { phrases } from "./phrases";
import { text as race, teamName } from "./race";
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
  knockout: (name: string, time: string) => [
    `${name} was knocked out at ${time}.`,
    `${name} 在 ${time} 被击倒。`,
    `${name} 在 ${time} 被擊倒。`,
  ],
  lastIn: (name: string, time: string) => [
    `${name} was the last one in, after ${time}.`,
    `${name} 坚持到了最后，用时 ${time}。`,
    `${name} 堅持到了最後，用時 ${time}。`,
  ],
  time: ["The time ran out.", "时间到。", "時間到。"],
  stopped: ["The race was ended early.", "比赛提前结束了。", "比賽提前結束了。"],
  unplayed: [
    "The race ended before anyone had scored.",
    "比赛结束时还没有人得分。",
    "比賽結束時還沒有人得分。",
  ],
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

  lasted: [
    "Players who are out rank by how long they lasted.",
    "出局的玩家按坚持的时间排名。",
    "出局的玩家依堅持的時間排名。",
  ],
  outTogether: (upper: string, lower: string) => [
    `${upper} and ${lower} went out at the same moment.`,
    `${upper} 和 ${lower} 同时出局。`,
    `${upper} 和 ${lower} 同時出局。`,
  ],
  lessIce: (upper: string, lower: string, less: number, more: number) => [
    `${upper} had less ice than ${lower}: ${less} against ${more}.`,
    `${upper} 的冰块比 ${lower} 少：${less} 比 ${more}。`,
    `${upper} 的冰塊比 ${lower} 少：${less} 比 ${more}。`,
  ],
  morePlayers: (upper: string) => [
    `${upper} had more players still in.`,
    `${upper} 留在场上的人更多。`,
    `${upper} 留在場上的人更多。`,
  ],
  scoredMore: (upper: string, lower: string, more: string, less: string) => [
    `${upper} had ${more}, and ${lower} ${less}.`,
    `${upper} 共 ${more}，${lower} 共 ${less}。`,
    `${upper} 共 ${more}，${lower} 共 ${less}。`,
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

type PlayedGame = Pick<GameResult, "outcome" | "scores" | "explanation">;

/** How a seat or a team finished. */
type Side = Omit<Finish, "seat"> & { name: string; score: number };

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
  const { rules } = match.settings;
  const inWords = definitionOf(rules.game).score;
  const seats = explanation.ranking.map((it) => ({
    ...it,
    name: nameIn(match, it.seat),
    score: scores[it.seat] ?? 0,
  }));
  // A node of release 1 sends no teams.
  const teams = (explanation.teams ?? []).map((it) => ({ ...it, name: teamName(it.team) }));
  const sides: Side[] = teams.length > 0 ? teams : seats;
  // The places of a mass race have a list of their own, and would fill a page with sentences.
  const tieBreaks = (isLarge(match.settings) ? [] : sides).flatMap((upper, index) => {
    const lower = sides[index + 1];
    if (!lower) return [];
    const names = [upper.name, lower.name] as const;
    const gap = secondsIn(lower.ms - upper.ms);
    switch (upper.ahead_by) {
      case "faster":
        return text.faster(...names, gap);
      case "earlier":
        return text.earlier(...names, gap, inWords(upper.score));
      case "score":
        if (sides === seats && !rules.battle) return [];
        return text.scoredMore(...names, inWords(upper.score), inWords(lower.score));
      case "less_ice":
        return text.lessIce(...names, upper.ice, lower.ice);
      case "more_players":
        return text.morePlayers(upper.name);
      case "survived":
      case "out_later":
        return sides.length === 2 ? [] : text.lasted;
      case "stayed":
        if (explanation.ending === "resignation") return [];
        return rules.battle ? text.lasted : text.stayed;
      case "resigned_later":
        return text.resignedLater(...names);
      case "tied":
        if (upper.status === "knocked_out") return text.outTogether(...names);
        if (upper.status === "resigned") return text.resignedTogether(...names);
        return upper.score ? text.tied(...names) : [];
      default:
        return [];
    }
  });
  // In a battle, one player reaches the goal for the whole team.
  const ending = endingOf(
    explanation,
    rules.battle && explanation.ending === "goal" ? seats : sides,
  );
  return [ending, ...new Set(tieBreaks)];
}

/** How the match ended, and then its last game. */
export function explainMatch(
  match: PlayedMatch,
  { outcome, places }: { outcome: Outcome; places: readonly number[] },
): string[] {
  const { games, wins, settings } = match;
  const last = games.at(-1);
  if (isLarge(settings) && last?.outcome === "void") return [text.unplayed];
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
  const hasEqualWins = !settings.teams && new Set(wins).size < wins.length;
  const team = match.seats[places.indexOf(1)]?.team;
  const winner = typeof team === "number" ? teamName(team) : nameIn(match, places.indexOf(1));
  return [
    text.firstTo(winner, settings.first_to),
    ...(hasEqualWins ? [text.byLastGame] : []),
    ...labelled,
  ];
}

function endingOf({ ending }: Explanation, sides: readonly Side[]): string {
  const [first, second] = sides;
  if (!first) return "";
  if (ending === "goal") return text.goal(first.name, raceTime(first.ms));
  if (ending === "knockout") {
    const time = raceTime(second?.ms ?? 0);
    return sides.length > 2
      ? text.lastIn(first.name, time)
      : text.knockout(second?.name ?? "", time);
  }
  if (ending !== "resignation") return text[ending];
  return text.resigned(sides.filter(({ status }) => status === "resigned").map(({ name }) => name));
}

function nameIn({ seats }: PlayedMatch, seat: number): string {
  const taken = seats[seat];
  return taken ? seatName(taken) : "";
}

/** A gap of under a second keeps its milliseconds, so that it never reads as 0. */
function secondsIn(ms: number): string {
  return ms < 1000 ? `${ms / 1000}` : (ms / 1000).toFixed(1);
}
