const LEVELS = ["Beginner", "Casual", "Steady", "Sharp", "Ruthless"];

export function LevelPicker({ level, choose }: { level: number; choose: (level: number) => void }) {
  return (
    <label class="field inline">
      <span>Bot level</span>
      <select value={level} onChange={(event) => choose(Number(event.currentTarget.value))}>
        {LEVELS.map((name, index) => (
          <option key={name} value={index + 1}>
            {index + 1}: {name}
          </option>
        ))}
      </select>
    </label>
  );
}
