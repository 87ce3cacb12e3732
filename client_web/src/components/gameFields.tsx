import { definitionOf } from "../games";
import { text } from "../i18n/common";
import { nameOf } from "../i18n/settings";
import { session } from "../net/session";
import type { Rules } from "../protocol";
import { botLevel } from "../state/bots";
import { Select } from "./fields";
import "./presets.css";

interface PresetsProps {
  label?: string;
  rules: Rules;
  choose: (preset: Rules) => void;
  disabled?: boolean;
}

/** The server's presets for the game of these rules. */
export function Presets({ label, rules, choose, disabled }: PresetsProps) {
  const presets = session.welcome.value?.catalogue.games[rules.game]?.presets ?? {};
  const definition = definitionOf(rules.game);
  const chosen = new Map(Object.entries(rules));
  return (
    <fieldset class="presets" aria-label={label} disabled={disabled}>
      {Object.entries(presets).map(([name, preset]) => (
        <button
          key={name}
          type="button"
          aria-pressed={Object.entries(preset).every(([key, value]) => chosen.get(key) === value)}
          onClick={() => choose(preset)}
        >
          <b>{nameOf(name)}</b>
          <small>{definition.board(preset)}</small>
          <small>{definition.goal(preset)}</small>
        </button>
      ))}
    </fieldset>
  );
}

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
