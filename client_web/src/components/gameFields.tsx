import { definitionOf } from "../games";
import { text } from "../i18n/common";
import { type Phrase, say } from "../i18n/phrases";
import { nameOf } from "../i18n/settings";
import { session } from "../net/session";
import type { Rules } from "../protocol";
import { BOT_LEVELS, botLevel } from "../state/bots";
import { Select } from "./fields";
import "./presets.css";

interface PresetsProps {
  label?: string;
  rules: Rules;
  choose: (preset: Rules) => void;
  disabled?: boolean;
  /** Why a preset cannot be chosen, if it cannot. */
  check?: (preset: Rules) => string | null;
}

/** A switch that is off may be left out. */
export function areSame(one: Rules, other: Rules): boolean {
  const [ones, others] = [new Map(Object.entries(one)), new Map(Object.entries(other))];
  return [...ones.keys(), ...others.keys()].every(
    (key) => (ones.get(key) ?? false) === (others.get(key) ?? false),
  );
}

/** The server's presets for the game of these rules. */
export function Presets({ label, rules, choose, disabled, check }: PresetsProps) {
  const presets = session.welcome.value?.catalogue.games[rules.game]?.presets ?? {};
  const definition = definitionOf(rules.game);
  const descriptions: Record<string, Phrase> = definition.descriptions;
  return (
    <fieldset class="presets" aria-label={label} disabled={disabled}>
      {Object.entries(presets).map(([name, preset]) => {
        const [description, problem] = [descriptions[name], check?.(preset)];
        return (
          <button
            key={name}
            type="button"
            aria-pressed={areSame(preset, rules)}
            aria-disabled={Boolean(problem)}
            onClick={() => problem || choose(preset)}
          >
            <span>
              <b>{nameOf(name)}</b> {description && <small>{say(description)}</small>}
            </span>
            <small>{definition.board(preset)}</small>
            <small>{problem ?? definition.goal(preset)}</small>
          </button>
        );
      })}
    </fieldset>
  );
}

export function LevelPicker() {
  return (
    <Select
      inline
      label={text.botLevel}
      value={botLevel.value}
      options={BOT_LEVELS.map((level) => [level, `${level} · ${text.levels[level]}`] as const)}
      set={(level) => {
        botLevel.value = level;
      }}
    />
  );
}
