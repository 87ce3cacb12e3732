import type { Ref } from "preact";
import { definitionOf } from "../games";
import { text } from "../i18n/lobby";
import { say } from "../i18n/phrases";
import { session } from "../net/session";
import type { Rules } from "../protocol";
import { Setting, type SettingValue } from "./Setting";
import { withRule } from "./validation";
import "./rules.css";

interface Props {
  rules: Rules;
  check: (rules: Rules) => string | null;
  set: (name: string, value: SettingValue) => void;
}

/** A control for each rule of the game, for a room or a tournament. They go in a `.more` grid. */
export function RuleSettings({ rules, check, set }: Props) {
  // The server leaves out these switches while they are off.
  const { powers = false, battle = false } = rules;
  const choices = session.welcome.value?.catalogue.games[rules.game]?.choices ?? {};
  const { descriptions, unusedSettings } = definitionOf(rules.game);
  const idle = ["game", ...unusedSettings(rules)];
  const notes: Record<string, string> = {
    powers: say(descriptions.powers),
    battle: powers ? say(descriptions.battle) : text.addsPowers(say(descriptions.battle)),
  };
  return (
    <>
      {Object.entries({ ...rules, powers, battle })
        .filter(([name]) => !idle.includes(name))
        .map(([name, value]) => (
          <Setting
            key={name}
            {...{ name, value }}
            choice={choices[name]}
            note={notes[name]}
            check={(chosen) => check(withRule(rules, name, chosen))}
            set={(chosen) => set(name, chosen)}
          />
        ))}
    </>
  );
}

interface MapBoxProps {
  drawing: string;
  isInvalid: boolean;
  type: (drawing: string) => void;
  leave: () => void;
  box?: Ref<HTMLTextAreaElement>;
}

export function MapBox({ drawing, isInvalid, type, leave, box }: MapBoxProps) {
  return (
    <label class="field">
      <span>{text.ownMap}</span>
      <textarea
        ref={box}
        rows={5}
        maxLength={2400}
        spellcheck={false}
        placeholder={".####.\n######\n.####."}
        value={drawing}
        aria-invalid={isInvalid}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={leave}
      />
    </label>
  );
}
