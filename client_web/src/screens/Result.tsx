import { roomLike, stances } from "../model/rematch";
import { PageLink } from "../parts/Brand";
import type { Table } from "../table";
import { visit } from "../visit";
import { Standings, verdict } from "./Standings";

export function Result({ table }: { table: Table }) {
  const { room } = table.mirror.value;
  if (!room.result) return null;
  const replay = `${location.origin}/api/replays/${room.id}`;
  const idle = room.games[room.games.length - 1]?.outcome === "void";
  return (
    <div class="result">
      <section class="card" aria-label="Result">
        <div role="alert">
          <h1>{verdict(room.result, table)}</h1>
        </div>
        {room.result.outcome === "void" ? (
          <p>
            {idle
              ? "Nobody moved in two games."
              : "The server ended the match before it was decided."}
          </p>
        ) : (
          <Standings table={table} places={room.result.places} />
        )}
        <RematchNews table={table} />
        <div class="actions">
          <Again table={table} />
          <PageLink to="/" class="button">
            Home
          </PageLink>
        </div>
        <details>
          <summary>Check that it was fair</summary>
          {room.games.map((game) => (
            <p key={game.commitment}>
              Sealed as <code>{game.commitment}</code>, with the seed <code>{game.seed}</code>
            </p>
          ))}
          <p>
            Play <a href={replay}>the replay</a> again offline:{" "}
            <code>tilerace verify {replay}</code>
          </p>
        </details>
      </section>
    </div>
  );
}

const NEWS = { wants: "wants a rematch", left: "has left", away: "is away", undecided: null };

function RematchNews({ table }: { table: Table }) {
  const { room, presence } = table.mirror.value;
  const news = stances(room.seats, presence).flatMap((stance, seat) =>
    NEWS[stance] && seat !== table.seat.value
      ? `${room.seats[seat]?.player.name} ${NEWS[stance]}.`
      : [],
  );
  return (
    <p class="aside" role="status">
      {!room.closed && news.join(" ")}
    </p>
  );
}

function Again({ table }: { table: Table }) {
  const { room, presence } = table.mirror.value;
  const mine = room.seats[table.seat.value ?? -1];
  if (room.rematch) {
    return (
      <PageLink to={`/room/${room.rematch}`} class="button primary">
        Go to the rematch
      </PageLink>
    );
  }
  if (!mine) return null;
  const waiting = mine.rematch === true;
  if (room.closed || (waiting && stances(room.seats, presence).includes("away"))) {
    const moveOn = () => {
      // Or a rival who comes back would get a rematch against an empty chair.
      if (!room.closed) table.send({ type: "rematch", want: false });
      visit.openRoom(...roomLike(room));
    };
    return (
      <button type="button" class="button primary" onClick={moveOn}>
        New room
      </button>
    );
  }
  return (
    <button
      type="button"
      class="button primary"
      disabled={waiting}
      onClick={() => table.send({ type: "rematch", want: true })}
    >
      {waiting ? "Waiting for the others…" : "Rematch"}
    </button>
  );
}
