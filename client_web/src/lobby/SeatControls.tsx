/** What a host can do about a name that should not be on a wall. */

import { useState } from "preact/hooks";
import { Button, IconButton } from "../components/buttons";
import { Dialog } from "../components/Dialog";
import { TextBox } from "../components/fields";
import { nameProblem } from "../components/validation";
import { text } from "../i18n/lobby";
import { seatName } from "../i18n/names";
import type { Seat } from "../protocol";
import type { RoomStore } from "../state/roomStore";
import { mayEdit } from "./editing";

/** Begins the id of a seat whose player was removed after the start. */
const REMOVED = "removed-";

interface Props {
  store: RoomStore;
  seat: Seat;
}

/** For the host. A bot has no name to change, and plays on once the race has begun. */
export function SeatControls({ store, seat }: Props) {
  const { host, phase } = store.replica.value.room;
  const [isRenaming, setRenaming] = useState(false);
  const [player, name, isGuest] = [seat.player.id, seatName(seat), seat.level === null];
  if (host !== store.me || player === store.me || player.startsWith(REMOVED)) return null;
  return (
    <span class="seat-controls">
      {isGuest && (
        <IconButton
          icon="pencil"
          label={text.rename(name)}
          isDisabled={!mayEdit(store)}
          press={() => setRenaming(true)}
        />
      )}
      {(isGuest || phase === "lobby") && (
        <IconButton
          icon="cross"
          label={text.remove(name)}
          isDisabled={!mayEdit(store)}
          press={() => store.send({ type: "remove", player })}
        />
      )}
      {isRenaming && <RenameDialog store={store} seat={seat} close={() => setRenaming(false)} />}
    </span>
  );
}

/** It does not repeat the old name, which may be what the host wants off the wall. */
function RenameDialog({ store, seat, close }: Props & { close: () => void }) {
  const [name, setName] = useState("");
  const [problem, setProblem] = useState<string | null>(null);
  const submit = () => {
    setProblem(nameProblem(name));
    if (nameProblem(name)) return;
    store.send({ type: "rename_player", player: seat.player.id, name });
    close();
  };
  return (
    <Dialog title={text.renamePlayer} close={close} problem={problem}>
      <TextBox label={text.newName} value={name} set={setName} submit={submit} />
      <div class="actions">
        <Button variant="primary" press={submit}>
          {text.giveName}
        </Button>
      </div>
    </Dialog>
  );
}
