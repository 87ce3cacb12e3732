import { publicLink } from "../net/links";
import { Field } from "../parts/Field";
import { ShareLink } from "../parts/ShareLink";
import { Switch } from "../parts/Switch";
import type { Table } from "../state/table";
import { text } from "../text/lobby";
import { mayAmend, useAmending } from "./useAmending";

const DELAYS = { min: 0, max: 120 };

export function AccessForm({ table }: { table: Table }) {
  const { room, presence } = table.mirror.value;
  const { access } = room;
  const amend = useAmending(access, (access) => table.send({ type: "set_access", access }));
  return (
    <section class="card" aria-label={text.access}>
      <header class="spread">
        <h2>{text.access}</h2>
        {presence.watchers > 0 && <span class="aside">{text.spectators(presence.watchers)}</span>}
      </header>
      <ShareLink label={text.watchLink} link={publicLink(`/room/${room.id}`)} />
      <fieldset class="access" disabled={!mayAmend(table)}>
        <Switch
          label={text.locked}
          isOn={access.locked}
          set={(locked) => amend(() => ({ locked }))}
        />
        <Switch
          label={text.public}
          isOn={access.public}
          set={(isOn) => amend(() => ({ public: isOn }))}
        />
        <Field
          label={text.delay}
          value={`${access.delay_s}`}
          range={DELAYS}
          commit={(typed) => amend(() => ({ delay_s: Number(typed) }))}
        />
      </fieldset>
    </section>
  );
}
