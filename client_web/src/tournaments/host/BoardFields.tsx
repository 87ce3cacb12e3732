import { useState } from "preact/hooks";
import { ErrorMessage, Select } from "../../components/fields";
import { areSame, Presets } from "../../components/gameFields";
import { definitionOf } from "../../games";
import { text } from "../../i18n/terms";
import { MapBox, RuleSettings } from "../../lobby/RuleSettings";
import { Setting } from "../../lobby/Setting";
import { rulesProblem, withRule } from "../../lobby/validation";
import { session } from "../../net/session";
import type { Editing } from "./TermsForm";
import { boardProblem, drawingOf } from "./validation";

/** The game, its presets, and every rule that a private room can set. */
export function BoardFields({ terms: { rules, hints = 0 }, change }: Editing) {
  const catalogue = session.welcome.value?.catalogue;
  const games = catalogue?.games ?? {};
  const presets = Object.values(games[rules.game]?.presets ?? {});
  const [isOpen, setOpen] = useState(hints > 0 || !presets.some((it) => areSame(it, rules)));
  const [isDrawing, setDrawing] = useState(false);
  const problem = isDrawing ? null : boardProblem(rules);
  const chooseGame = (game: string) => {
    const offer = games[game];
    // Every game has these two presets, so the host keeps that choice.
    const kept = rules.battle ? "battle" : rules.powers ? "powers" : null;
    change({ rules: offer?.presets[kept ?? offer.quick] ?? rules });
  };
  const setRule = (name: string, value: unknown) => change({ rules: withRule(rules, name, value) });
  const draw = (drawing: string) => {
    setDrawing(true);
    setRule("map", drawing.trim() ? drawing : "full");
  };
  return (
    <>
      <Select
        label={text.game}
        value={rules.game}
        options={Object.keys(games).map((game) => [game, definitionOf(game).title] as const)}
        set={chooseGame}
      />
      <Presets label={text.preset} rules={rules} choose={(preset) => change({ rules: preset })} />
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{text.board}</summary>
        <div class="more">
          <RuleSettings rules={rules} check={rulesProblem} set={setRule} />
          <Setting
            name="hints"
            value={hints}
            choice={catalogue?.choices.hints}
            note={undefined}
            check={() => null}
            set={(count) => change({ hints: Number(count) || undefined })}
          />
          {"map" in rules && (
            <div class="drawing">
              <MapBox
                drawing={drawingOf(rules)}
                isInvalid={problem !== null}
                type={draw}
                leave={() => setDrawing(false)}
              />
              {problem && <ErrorMessage words={problem} />}
            </div>
          )}
        </div>
      </details>
    </>
  );
}
