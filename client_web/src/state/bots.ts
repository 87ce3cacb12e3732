import { storedSignal } from "../browser/storage";
import type { Request, RulesInput } from "../protocol";
import { roomSubscription } from "./roomSubscription";

export const botLevel = storedSignal("bot-level", [2, 1, 3, 4, 5]);

export function playBot(rules: RulesInput): void {
  const create: Request = { type: "create", settings: { rules } };
  roomSubscription.openRoom(
    create,
    { type: "add_bot", level: botLevel.value },
    { type: "ready", ready: true },
  );
}
