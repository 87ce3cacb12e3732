import { useState } from "preact/hooks";
import { Field } from "../components/fields";
import { Presets } from "../components/gameFields";
import { text } from "../i18n/lobby";
import { isLarge } from "../model/replica";
import { session } from "../net/session";
import type { Choice, Settings } from "../protocol";
import type { RoomStore } from "../state/roomStore";
import { mayEdit, useEditing } from "./editing";
import { MapDrawing } from "./MapDrawing";
import { RuleSettings } from "./RuleSettings";
import { Setting, type SettingValue } from "./Setting";
import { seatsForTeams, settingsProblem, withRule } from "./validation";

type Change = (value: SettingValue) => (latest: Settings) => Partial<Settings>;

const term =
  (name: string): Change =>
  (value) =>
  () => ({ [name]: value });
const rule =
  (name: string): Change =>
  (value) =>
  (latest) => ({ rules: withRule(latest.rules, name, value) });
const teaming: Change = (isOn) => (latest) =>
  isOn ? { teams: true, seats: seatsForTeams(latest.seats) } : { teams: false };

/** Built from the server's catalogue, so a new setting needs only its name translated. */
export function SettingsForm({ store }: { store: RoomStore }) {
  const { settings, seats, host } = store.replica.value.room;
  const { rules, teams = false, ...terms } = settings;
  const edit = useEditing(settings, (settings) => store.send({ type: "configure", settings }));
  const catalogue = session.welcome.value?.catalogue;
  if (!catalogue?.games[rules.game]) return null;
  const isHost = host === store.me;
  const notes = notesOn(settings);
  const check = (changes: Partial<Settings>) => {
    const changed = { ...settings, ...changes };
    const lacksSeat = isHost && store.seat.value === null && !isLarge(changed);
    return lacksSeat ? text.hostNeedsSeat : settingsProblem(changed, seats.length);
  };
  const setting = (
    name: string,
    value: SettingValue,
    choice: Choice | undefined,
    change: Change,
  ) => (
    <Setting
      key={name}
      {...{ name, value, choice }}
      note={notes[name]}
      check={(chosen) => check(change(chosen)(settings))}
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
        check={(preset) => check({ rules: preset })}
        choose={(preset) => edit(() => ({ rules: preset }))}
      />
      <fieldset disabled={!mayEdit(store)}>{setting("teams", teams, undefined, teaming)}</fieldset>
      <details>
        <summary>{text.more}</summary>
        <fieldset class="more" disabled={!mayEdit(store)}>
          {Object.entries(terms).map(([name, value]) =>
            setting(name, value, catalogue.choices[name], term(name)),
          )}
          <RuleSettings
            rules={rules}
            check={(chosen) => check({ rules: chosen })}
            set={(name, value) => edit(rule(name)(value))}
          />
          {isHost && <SeedField store={store} />}
          {"map" in rules && <MapDrawing map={rules.map} set={(map) => edit(rule("map")(map))} />}
        </fieldset>
      </details>
    </section>
  );
}

/** What else a switch would change. */
function notesOn({ seats }: Settings): Record<string, string | undefined> {
  return {
    teams: seats === seatsForTeams(seats) ? undefined : text.addsSeats(seatsForTeams(seats)),
  };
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
