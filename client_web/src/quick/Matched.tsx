import { session } from "../net/session";
import { Frame } from "../parts/Frame";
import type { Room } from "../protocol";
import { text } from "../text/quick";
import { Cancel } from "./Cancel";
import { useSeekingAgain } from "./useQueue";
import { Versus } from "./Versus";

/** The moment between a pairing and its countdown. */
export function Matched({ room }: { room: Room }) {
  useSeekingAgain(room.rated ? room.settings.rules.game : null);
  const me = session.welcome.value?.player.id;
  const seats = room.seats[1]?.player.id === me ? [...room.seats].reverse() : room.seats;
  return (
    <Frame title={text.found} class="seek">
      <div class="card">
        <header>
          <h1>{text.found}</h1>
          <p class="aside">{text.starting}</p>
        </header>
        <Versus sides={[seats[0] ?? null, seats[1] ?? null]} />
        {!room.event && <Cancel />}
      </div>
    </Frame>
  );
}
