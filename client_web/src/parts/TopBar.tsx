import { session } from "../session";
import { visit } from "../visit";
import { Brand } from "./Brand";
import { Field } from "./Field";

export function TopBar() {
  const player = session.welcome.value?.player;
  return (
    <header class="top-bar">
      <Brand />
      {player && (
        <Field
          label="Your name"
          value={player.name}
          maxLength={24}
          commit={(name) => {
            session.send({ type: "rename", name });
            visit.again();
          }}
        />
      )}
    </header>
  );
}
