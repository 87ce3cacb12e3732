import { useState } from "preact/hooks";
import { lookOf } from "../games";
import { publicLink } from "../net/links";
import { Button } from "../parts/Button";
import { Select } from "../parts/Select";
import { ShareLink } from "../parts/ShareLink";
import type { Replay } from "../protocol";
import { visit } from "../state/visit";
import { seatName } from "../text/names";
import { text } from "../text/replay";
import { minutesAndSeconds } from "../text/units";
import { runOf, seatsIn } from "./record";

interface Challenge {
  replay: string;
  game: number;
  seat: number;
}

/** "24 pairs in 0:41", or null for a seat that made no move. */
export function featOf(replay: Replay, number: number, seat: number): string | null {
  const run = runOf(replay, number, seat);
  const look = lookOf(replay.settings.rules.game);
  return run && text.feat(look.score(run.score), minutesAndSeconds(run.ms / 1000));
}

export function RaceButton({ challenge, size = "" }: { challenge: Challenge; size?: string }) {
  return (
    <Button
      look={`primary ${size}`}
      isOff={visit.isOpening.value}
      press={() => visit.openRoom({ type: "race_ghost", ...challenge })}
    >
      {text.raceGhost}
    </Button>
  );
}

/** Picks one of a game's recorded players, to race or to send as a challenge. */
export function Ghosts({ id, replay, number }: { id: string; replay: Replay; number: number }) {
  const places = replay.games[number]?.places ?? [];
  const ghosts = seatsIn(replay)
    .map((taken, seat) => ({ seat, name: seatName(taken), feat: featOf(replay, number, seat) }))
    .filter(({ feat }) => feat)
    .sort((a, b) => (places[a.seat] ?? 0) - (places[b.seat] ?? 0));
  const [seat, choose] = useState(ghosts[0]?.seat);
  if (seat === undefined) return null;
  return (
    <section class="card" aria-labelledby="ghosts">
      <h2 id="ghosts">{text.ghosts}</h2>
      <p class="aside">{text.ghostsAre}</p>
      <Select
        label={replay.games.length > 1 ? text.ghostOfGame(number + 1) : text.ghost}
        value={seat}
        options={ghosts.map((ghost) => [ghost.seat, `${ghost.name} · ${ghost.feat}`] as const)}
        set={choose}
      />
      <RaceButton challenge={{ replay: id, game: number, seat }} />
      <ShareLink label={text.challengeLink} link={publicLink(`/ghost/${id}/${number}/${seat}`)} />
    </section>
  );
}
