import { useState } from "preact/hooks";
import { Field } from "../components/fields";
import { Presets } from "../components/gameFields";
import { text } from "../i18n/lobby";
import { isLarge } from "../model/replica";
import { session } from "../net/session";
import type { Settings } from "../protocol";
import type { RoomStore } from "../state/roomStore";
import { editSettings, mayEdit } from "./editing";
import { MapDrawing } from "./MapDrawing";
import { RuleSettings } from "./RuleSettings";
import { Setting, type SettingValue } from "./Setting";
import { seatsForTeams, settingsProblem, withRule } from "./validation";

/** Built from the server's catalogue, so a new setting needs only its name translated. */
export function SettingsForm({ store }: { store: RoomStore }) {
  const { settings, seats, host } = store.replica.value.room;
  const { rules, teams = false, ...terms } = settings;
  const catalogue = session.welcome.value?.catalogue;
  if (!catalogue?.games[rules.game]) return null;
  const isHost = host === store.me;
  const check = (changes: Partial<Settings>) => {
    const changed = { ...settings, ...changes };
    const lacksSeat = isHost && store.seat.value === null && !isLarge(changed);
    return lacksSeat ? text.hostNeedsSeat : settingsProblem(changed, seats.length);
  };
  const set = (changes: Partial<Settings>) => editSettings(store, () => changes);
  const setRule = (name: string, value: SettingValue) =>
    editSettings(store, (latest) => ({ rules: withRule(latest.rules, name, value) }));
  const teamSeats = seatsForTeams(settings.seats);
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
        choose={(preset) => set({ rules: preset })}
      />
      <fieldset disabled={!mayEdit(store)}>
        <Setting
          name="teams"
          value={teams}
          note={teamSeats === settings.seats ? undefined : text.addsSeats(teamSeats)}
          check={(isOn) => check(withTeams(settings, isOn))}
          set={(isOn) => editSettings(store, (latest) => withTeams(latest, isOn))}
        />
      </fieldset>
      <details>
        <summary>{text.more}</summary>
        <fieldset class="more" disabled={!mayEdit(store)}>
          {Object.entries(terms).map(([name, value]) => (
            <Setting
              key={name}
              {...{ name, value }}
              choice={catalogue.choices[name]}
              check={(chosen) => check({ [name]: chosen })}
              set={(chosen) => set({ [name]: chosen })}
            />
          ))}
          <RuleSettings rules={rules} check={(chosen) => check({ rules: chosen })} set={setRule} />
          {isHost && <SeedField store={store} />}
          {"map" in rules && <MapDrawing map={rules.map} set={(map) => setRule("map", map)} />}
        </fieldset>
      </details>
    </section>
  );
}

function withTeams({ seats }: Settings, isOn: SettingValue): Partial<Settings> {
  return isOn ? { teams: true, seats: seatsForTeams(seats) } : { teams: false };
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
