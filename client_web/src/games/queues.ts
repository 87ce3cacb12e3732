import type { GameName } from "../protocol";
import { GAMES } from ".";

/** A kind of quick match. Each has its own rating and leaderboard. */
export interface Queue {
  game: GameName;
  battle?: boolean;
}

export const QUEUES: readonly Queue[] = GAMES.flatMap((game) => [{ game }, { game, battle: true }]);

/** The key of the queue's rating, which also names it in an address. */
export function keyOf({ game, battle }: Queue): string {
  return battle ? `${game}-battle` : game;
}

/** The queue with this key, or the default. The key comes from an address, so may be anything. */
export function queueNamed(asked: string | undefined): Queue {
  return QUEUES.find((queue) => keyOf(queue) === asked) ?? { game: "link" };
}

export function seekPath(queue: Queue): string {
  return `/seek/${keyOf(queue)}`;
}
