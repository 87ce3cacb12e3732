import { session } from "../net/session";
import { guest } from "../state/guest";
import { text } from "../text/shell";
import { Avatar } from "./Avatar";
import { Field } from "./Field";
import { nameProblem } from "./typed";

export function NameField() {
  const player = session.welcome.value?.player;
  const name = guest.newName.value ?? player?.name ?? "";
  return (
    <div class="name-field">
      <Avatar player={{ id: player?.id ?? "", name }} />
      <Field
        label={text.yourName}
        value={name}
        disabled={!player}
        check={nameProblem}
        commit={(typed) => guest.rename(typed)}
      />
    </div>
  );
}
