import { botLevel } from "../state/bots";
import { text } from "../text/shell";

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
