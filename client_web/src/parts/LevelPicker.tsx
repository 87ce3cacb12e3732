import { botLevel } from "../state/bots";
import { text } from "../text/shell";
import { Select } from "./Select";

const LEVELS = [1, 2, 3, 4, 5] as const;

export function LevelPicker() {
  return (
    <Select
      inline
      label={text.botLevel}
      value={botLevel.value}
      options={LEVELS.map((level) => [level, `${level} · ${text.levels[level]}`] as const)}
      set={(level) => {
        botLevel.value = level;
      }}
    />
  );
}
