import { lookOf } from "../games";
import { session } from "../net/session";
import type { Rules } from "../protocol";
import { nameOf } from "../text/settings";

import "./presets.css";

interface Props {
  label?: string;
  rules: Rules;
  choose: (preset: Rules) => void;
  disabled?: boolean;
}

/** The server's presets for the game of these rules. */
export function Presets({ label, rules, choose, disabled }: Props) {
  const presets = session.welcome.value?.catalogue.games[rules.game]?.presets ?? {};
  const look = lookOf(rules.game);
  return (
    <fieldset class="presets" aria-label={label} disabled={disabled}>
      {Object.entries(presets).map(([name, preset]) => (
        <button
          key={name}
          type="button"
          aria-pressed={Object.keys(preset).every((key) => preset[key] === rules[key])}
          onClick={() => choose(preset)}
        >
          <b>{nameOf(name)}</b>
          <small>{look.board(preset)}</small>
          <small>{look.goal(preset)}</small>
        </button>
      ))}
    </fieldset>
  );
}
