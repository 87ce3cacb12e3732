import { useState } from "preact/hooks";
import { showNotice } from "../browser/notice";
import { Field, Switch } from "../components/fields";
import { Presets } from "../components/gameFields";
import { definitionOf } from "../games";
import { text } from "../i18n/lobby";
import { nameOf } from "../i18n/settings";
import { session } from "../net/session";
import type { Choice, Settings } from "../protocol";
import type { RoomStore } from "../state/roomStore";
import { mayEdit, useEditing } from "./editing";
import { MapDrawing } from "./MapDrawing";
import { settingsProblem, withRule } from "./validation";

type SettingValue = string | number | boolean;
type Change = (value: SettingValue) => (latest: Settings) => Partial<Settings>;

const term =
  (name: string): Change =>
  (value) =>
  () => ({ [name]: value });
const rule =
  (name: string): Change =>
  (value) =>
  (latest) => ({ rules: withRule(latest.rules, name, value) });

/** Built from the server's catalogue, so a new setting needs only its name translated. */
export function SettingsForm({ store }: { store: RoomStore }) {
  const { settings, seats, host } = store.replica.value.room;
  const { rules, ...terms } = settings;
  const edit = useEditing(settings, (settings) => store.send({ type: "configure", settings }));
  const catalogue = session.welcome.value?.catalogue;
  const offer = catalogue?.games[rules.game];
  if (!catalogue || !offer) return null;
  const definition = definitionOf(rules.game);
  const isHost = host === store.me;
  const idle = ["game", ...definition.unusedSettings(rules)];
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
      set={(chosen) => edit(change(chosen))}
    />
  );
  return (
    <section class="card" aria-label={text.settings}>
      <header class="spread">
        <h2>{text.settings}</h2>
        {!isHost && <span class="muted">{text.hostChooses}</span>}
      </header>
      <Presets
        rules={rules}
        disabled={!mayEdit(store)}
        choose={(preset) => edit(() => ({ rules: preset }))}
      />
      <details>
        <summary>{text.more}</summary>
        <fieldset class="more" disabled={!mayEdit(store)}>
          {Object.entries(terms).map(([name, value]) =>
            setting(name, value, catalogue.choices[name], term(name)),
          )}
          {Object.entries(rules)
            .filter(([name]) => !idle.includes(name))
            .map(([name, value]) => setting(name, value, offer.choices[name], rule(name)))}
          {isHost && <SeedField store={store} />}
          {"map" in rules && <MapDrawing map={rules.map} set={(map) => edit(rule("map")(map))} />}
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
    showNotice(problem);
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
function SeedField({ store }: { store: RoomStore }) {
  const [seed, setSeed] = useState("");
  const choose = (typed: string) => {
    setSeed(typed);
    store.send({ type: "choose_seed", seed: typed || null });
  };
  const hidden = store.replica.value.room.chosen_seed ? text.chosen : "";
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
