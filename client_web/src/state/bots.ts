import { remembered } from "../browser/preferences";
import type { Request, Rules } from "../protocol";
import { visit } from "./visit";

export const botLevel = remembered("bot-level", [2, 1, 3, 4, 5]);

export function playBot(rules: Partial<Rules>): void {
  const create: Request = { type: "create", settings: { rules } };
  visit.openRoom(
    create,
    { type: "add_bot", level: botLevel.value },
    { type: "ready", ready: true },
  );
}
