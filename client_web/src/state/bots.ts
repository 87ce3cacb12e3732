import { router } from "../browser/router";
import { storedSignal } from "../browser/storage";
import { abortAfter } from "../net/timeout";
import { fetchJson } from "../net/useJson";
import type { RulesInput, SoloProgress } from "../protocol";
import { roomSubscription } from "./roomSubscription";

export const BOT_LEVELS = [1, 2, 3, 4, 5] as const;
type BotLevel = (typeof BOT_LEVELS)[number];

/** For the bots that a host adds to a room or a tournament. */
export const botLevel = storedSignal("bot-level", [2, 1, 3, 4, 5]);

const LADDER_WAIT_MS = 3000;
let isAsking = false;

/** The level above the highest that was beaten. At the top of the ladder it stays the last. */
export function nextLevel(beaten: readonly number[] = []): BotLevel {
  return BOT_LEVELS[Math.max(0, ...beaten)] ?? 5;
}

/** Starts a race against a bot of this level, or else against the ladder's next. */
export async function playBot(rules: RulesInput, chosen?: BotLevel): Promise<void> {
  if (isAsking) return;
  const page = router.navigations.peek();
  const level = chosen ?? (await askForNextLevel(rules.game));
  if (page !== router.navigations.peek()) return;
  roomSubscription.openRoom(
    { type: "create", settings: { rules } },
    { type: "add_bot", level },
    { type: "ready", ready: true },
  );
}

/** With no answer it is the first level: the game matters more than the ladder. */
async function askForNextLevel(game: string): Promise<BotLevel> {
  isAsking = true;
  const { data } = await fetchJson<SoloProgress>("/api/solo", abortAfter(LADDER_WAIT_MS));
  isAsking = false;
  return nextLevel(data?.games[game]?.beaten);
}
