import { useState } from "preact/hooks";
import { tell } from "../browser/notice";
import { lookOf } from "../games";
import { session } from "../net/session";
import { Field } from "../parts/Field";
import { Presets } from "../parts/Presets";
import { Switch } from "../parts/Switch";
import type { Choice, Settings, SettingValue } from "../protocol";
import type { Table } from "../state/table";
import { text } from "../text/lobby";
import { nameOf } from "../text/settings";
import { MapDrawing } from "./MapDrawing";
import { settingsProblem } from "./problems";
import { mayAmend, useAmending } from "./useAmending";

type Change = (value: SettingValue) => (latest: Settings) => Partial<Settings>;

const term =
  (name: string): Change =>
  (value) =>
  () => ({ [name]: value });
const rule =
  (name: string): Change =>
  (value) =>
  (latest) => ({ rules: { ...latest.rules, [name]: value } });

/** Built from the server's catalogue, so a new setting needs only its name translated. */
export function SettingsForm({ table }: { table: Table }) {
  const { settings, seats, host } = table.mirror.value.room;
  const { rules, ...terms } = settings;
  const amend = useAmending(settings, (settings) => table.send({ type: "configure", settings }));
  const catalogue = session.welcome.value?.catalogue;
  const offer = catalogue?.games[rules.game];
  if (!catalogue || !offer) return null;
  const look = lookOf(rules.game);
  const isHost = host === table.me;
  const idle = ["game", ...look.idleSettings(rules)];
  const setting = (
    name: string,
    value: SettingValue,
    choice: Choice | undefined,
    change: Change,
  ) => (
    <Setting
      key={name}
      {...{ name, value, choice }}
      check={(chosen) =>
        settingsProblem({ ...settings, ...change(chosen)(settings) }, seats.length)
      }
      set={(chosen) => amend(change(chosen))}
    />
  );
  return (
    <section class="card" aria-label={text.settings}>
      <header class="spread">
        <h2>{text.settings}</h2>
        {!isHost && <span class="aside">{text.hostChooses}</span>}
      </header>
      <Presets
        rules={rules}
        disabled={!mayAmend(table)}
        choose={(preset) => amend(() => ({ rules: preset }))}
      />
      <details>
        <summary>{text.more}</summary>
        <fieldset class="more" disabled={!mayAmend(table)}>
          {Object.entries(terms).map(([name, value]) =>
            setting(name, value, catalogue.choices[name], term(name)),
          )}
          {Object.entries(rules)
            .filter(([name]) => !idle.includes(name))
            .map(([name, value]) => setting(name, value, offer.choices[name], rule(name)))}
          {isHost && <SeedField table={table} />}
          {"map" in rules && (
            <MapDrawing map={String(rules.map)} set={(map) => amend(rule("map")(map))} />
          )}
        </fieldset>
      </details>
    </section>
  );
}

interface SettingProps {
  name: string;
  value: SettingValue;
  choice: Choice | undefined;
  check: (value: SettingValue) => string | null;
  set: (value: SettingValue) => void;
}

function Setting({ name, value, choice, check, set }: SettingProps) {
  const label = nameOf(name);
  if (typeof value === "boolean") return <Switch label={label} isOn={value} set={set} />;
  if (!Array.isArray(choice)) {
    return (
      <Field
        label={label}
        value={`${value}`}
        range={choice}
        check={(typed) => check(Number(typed))}
        commit={(typed) => set(Number(typed))}
      />
    );
  }
  const isListed = choice.includes(`${value}`);
  const choose = (select: HTMLSelectElement) => {
    const problem = check(select.value);
    if (!problem) return set(select.value);
    tell(problem);
    select.value = isListed ? `${value}` : "";
  };
  return (
    <label class="field">
      <span>{label}</span>
      <select value={isListed ? value : ""} onChange={(event) => choose(event.currentTarget)}>
        {choice.map((option) => (
          <option key={option} value={option}>
            {nameOf(option)}
          </option>
        ))}
        {!isListed && (
          <option value="" disabled>
            {text.drawn}
          </option>
        )}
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
  const hidden = table.mirror.value.room.chosen_seed ? text.chosen : "";
  return (
    <Field
      label={text.seed}
      value={seed || hidden}
      placeholder={text.random}
      maxLength={200}
      commit={choose}
    />
  );
}
