import { remembered } from "../preferences";
import type { Request, Rules } from "../protocol";
import { text } from "../text/shell";
import { visit } from "../visit";

export const botLevel = remembered("bot-level", [2, 1, 3, 4, 5]);

export function playBot(rules: Partial<Rules>): void {
  const create: Request = { type: "create", settings: { rules } };
  visit.openRoom(
    create,
    { type: "add_bot", level: botLevel.value },
    { type: "ready", ready: true },
  );
}

export function LevelPicker() {
  return (
    <label class="field inline">
      <span>{text.botLevel}</span>
      <select
        value={botLevel.value}
        onChange={(event) => {
          botLevel.value = Number(event.currentTarget.value) as typeof botLevel.value;
        }}
      >
        {Object.entries(text.levels).map(([level, name]) => (
          <option key={level} value={level}>
            {level} · {name}
          </option>
        ))}
      </select>
    </label>
  );
}
