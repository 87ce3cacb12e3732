import { Field, Switch } from "../components/fields";
import { ShareLink } from "../components/sharing";
import { text } from "../i18n/lobby";
import { publicLink } from "../net/links";
import type { RoomStore } from "../state/roomStore";
import { editAccess, mayEdit } from "./editing";

const DELAYS = { min: 0, max: 120 };

export function AccessForm({ store }: { store: RoomStore }) {
  const { room, presence } = store.replica.value;
  const { access } = room;
  const edit = (changes: Partial<typeof access>) => editAccess(store, () => changes);
  return (
    <section class="card" aria-label={text.access}>
      <header class="spread">
        <h2>{text.access}</h2>
        {presence.watchers > 0 && <span class="muted">{text.spectators(presence.watchers)}</span>}
      </header>
      <ShareLink label={text.watchLink} link={publicLink(`/room/${room.id}`)} />
      <fieldset class="access" disabled={!mayEdit(store)}>
        <Switch label={text.locked} isOn={access.locked} set={(locked) => edit({ locked })} />
        <Switch label={text.public} isOn={access.public} set={(isOn) => edit({ public: isOn })} />
        <Switch
          label={text.generatedNames}
          note={text.nobodyTypes}
          isOn={access.generated_names ?? false}
          set={(isOn) => edit({ generated_names: isOn })}
        />
        <Field
          label={text.delay}
          value={`${access.delay_s}`}
          range={DELAYS}
          commit={(typed) => edit({ delay_s: Number(typed) })}
        />
      </fieldset>
    </section>
  );
}
