import { useState } from "preact/hooks";
import { readStorage, writeStorage } from "../browser/storage";
import { Button } from "../components/buttons";
import { Emotes } from "../components/Emotes";
import { ErrorMessage, TextBox } from "../components/fields";
import { HowTo } from "../components/HowTo";
import { PageLayout } from "../components/PageLayout";
import { Avatar } from "../components/player";
import { nameProblem } from "../components/validation";
import { definitionOf } from "../games";
import { text as common } from "../i18n/common";
import { text } from "../i18n/mass";
import { LeaveRoom, useFit } from "../lobby/ownSeat";
import type { Player } from "../protocol";
import { guest } from "../state/guest";
import type { RoomStore } from "../state/roomStore";
import "./lobby.css";

/** The storage key for the guest who has answered, and is not asked for a name again. */
const NAMED = "named";

/** A player's page before the start. They have their seat while they think of a name. */
export function Waiting({ store, player }: { store: RoomStore; player: Player }) {
  const { room } = store.replica.value;
  const { rules } = room.settings;
  const [isAsking, setAsking] = useState(readStorage(NAMED) !== player.id);
  const mayRename = !room.event && !room.access.generated_names;
  useFit(store);
  const answer = (name: string) => {
    if (name) guest.rename(name);
    writeStorage(NAMED, player.id);
    setAsking(false);
  };
  if (isAsking && mayRename) return <NameStep current={player.name} answer={answer} />;
  return (
    <PageLayout title={text.youAreIn} class="mass-waiting">
      <section class="card you-are-in">
        <h1>{text.youAreIn}</h1>
        <p class="own-name">
          <Avatar player={player} />
          <bdi>{player.name}</bdi>
        </p>
        <p>
          {common.players(room.seats.length)} · {room.host ? text.hostStarts : text.startsSoon}
        </p>
      </section>
      <section class="card">
        <HowTo key={rules.game} game={rules.game} />
        <p class="muted">{definitionOf(rules.game).goal(rules)}</p>
        <Emotes store={store} spread />
      </section>
      {!room.event && (
        <div class="actions">
          {mayRename && (
            <Button variant="small" press={() => setAsking(true)}>
              {text.changeName}
            </Button>
          )}
          <LeaveRoom />
        </div>
      )}
    </PageLayout>
  );
}

/** An empty box keeps the current name. */
function NameStep({ current, answer }: { current: string; answer: (name: string) => void }) {
  const [typed, setTyped] = useState("");
  const problem = typed ? nameProblem(typed) : null;
  const submit = () => problem || answer(typed);
  return (
    <PageLayout title={text.askName} class="mass-waiting">
      <section class="card">
        <h1>{text.askName}</h1>
        <TextBox
          label={common.yourName}
          value={typed}
          placeholder={current}
          set={setTyped}
          submit={submit}
          isInvalid={Boolean(problem)}
        />
        {problem && <ErrorMessage words={problem} />}
        <Button variant="large primary" press={submit}>
          {text.thatsMe}
        </Button>
      </section>
    </PageLayout>
  );
}
