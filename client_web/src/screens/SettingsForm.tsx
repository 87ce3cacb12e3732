import { useState } from "preact/hooks";
import { lookOf } from "../games";
import { Field } from "../parts/Field";
import type { Choice, Rules, SettingValue } from "../protocol";
import { session } from "../session";
import type { Table } from "../table";
import { nameOf } from "../text/settings";
import { useConfigure } from "./useConfigure";

const DRAWN = "drawn by the host";

/** Built from the server's catalogue, so a new setting needs nothing here. */
export function SettingsForm({ table }: { table: Table }) {
  const { room } = table.mirror.value;
  const { rules, ...terms } = room.settings;
  const configure = useConfigure(table);
  const catalogue = session.welcome.value?.catalogue;
  const offer = catalogue?.games[rules.game];
  if (!catalogue || !offer) return null;
  const look = lookOf(rules.game);
  const isHost = room.host === table.me;
  const setRule = (name: string, value: SettingValue) =>
    configure((latest) => ({ rules: { ...latest.rules, [name]: value } }));
  const idle = ["game", ...look.idleSettings(rules)];
  const isChosen = (preset: Rules) =>
    Object.keys(preset).every((key) => preset[key] === rules[key]);
  return (
    <section class="card settings" aria-label="Settings">
      <fieldset class="presets" disabled={!isHost}>
        {Object.entries(offer.presets).map(([name, preset]) => (
          <button
            key={name}
            type="button"
            aria-pressed={isChosen(preset)}
            onClick={() => configure(() => ({ rules: preset }))}
          >
            <b>{nameOf(name)}</b>
            <small>{look.board(preset)}</small>
            <small>{look.goal(preset)}</small>
          </button>
        ))}
      </fieldset>
      <details>
        <summary>More</summary>
        <fieldset class="more" disabled={!isHost}>
          {Object.entries(terms).map(([name, value]) => (
            <Setting
              key={name}
              {...{ name, value, choice: catalogue.choices[name] }}
              set={(chosen) => configure(() => ({ [name]: chosen }))}
            />
          ))}
          {Object.entries(rules)
            .filter(([name]) => !idle.includes(name))
            .map(([name, value]) => (
              <Setting
                key={name}
                {...{ name, value, choice: offer.choices[name] }}
                set={(chosen) => setRule(name, chosen)}
              />
            ))}
          {isHost && <SeedField table={table} />}
          {"map" in rules && (
            <MapDrawing map={String(rules.map)} set={(map) => setRule("map", map)} />
          )}
        </fieldset>
      </details>
      {!isHost && <p class="aside">The host chooses the settings.</p>}
    </section>
  );
}

interface SettingProps {
  name: string;
  value: SettingValue;
  choice: Choice | undefined;
  set: (value: SettingValue) => void;
}

function Setting({ name, value, choice, set }: SettingProps) {
  const label = nameOf(name);
  if (typeof value === "boolean") {
    return (
      <label class="check">
        <input type="checkbox" checked={value} onChange={() => set(!value)} /> {label}
      </label>
    );
  }
  if (!Array.isArray(choice)) {
    return <Field label={label} value={`${value}`} range={choice} commit={(n) => set(Number(n))} />;
  }
  const listed = choice.includes(`${value}`);
  return (
    <label class="field">
      <span>{label}</span>
      <select value={listed ? value : DRAWN} onChange={(event) => set(event.currentTarget.value)}>
        {(listed ? choice : [...choice, DRAWN]).map((option) => (
          <option key={option} value={option}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The server never sends a chosen seed back, so the box remembers it only until a reload. */
function SeedField({ table }: { table: Table }) {
  const [seed, setSeed] = useState("");
  const choose = (typed: string) => {
    setSeed(typed);
    table.send({ type: "choose_seed", seed: typed || null });
  };
  const hidden = table.mirror.value.room.chosen_seed ? "(chosen)" : "";
  return (
    <Field
      label="Seed"
      value={seed || hidden}
      placeholder="Random"
      maxLength={200}
      commit={choose}
    />
  );
}

function MapDrawing({ map, set }: { map: string; set: (map: string) => void }) {
  const [draft, setDraft] = useState<string | null>(null);
  const drawing = draft ?? (map.includes("#") ? map : "");
  return (
    <div class="drawing">
      <label class="field">
        <span>Your own map: # is a tile, . is empty</span>
        <textarea
          rows={5}
          maxLength={2400}
          spellcheck={false}
          placeholder={".####.\n######\n.####."}
          value={drawing}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
      </label>
      <button type="button" class="button small" disabled={!drawing} onClick={() => set(drawing)}>
        Use this map
      </button>
    </div>
  );
}
