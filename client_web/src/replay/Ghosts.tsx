import { useState } from "preact/hooks";
import { Button } from "../components/buttons";
import { Select } from "../components/fields";
import { ShareLink } from "../components/sharing";
import { definitionOf } from "../games";
import { seatName } from "../i18n/names";
import { text } from "../i18n/replay";
import { minutesAndSeconds } from "../i18n/units";
import { publicLink } from "../net/links";
import type { Replay } from "../protocol";
import { roomSubscription } from "../state/roomSubscription";
import { ghostResult, seatsIn } from "./replayView";

interface Challenge {
  replay: string;
  game: number;
  seat: number;
}

/** "24 pairs in 0:41", or null for a seat that made no move. */
export function ghostSummary(replay: Replay, number: number, seat: number): string | null {
  const run = ghostResult(replay, number, seat);
  const definition = definitionOf(replay.settings.rules.game);
  return run && text.scoreInTime(definition.score(run.score), minutesAndSeconds(run.ms / 1000));
}

export function RaceButton({ challenge, size = "" }: { challenge: Challenge; size?: string }) {
  return (
    <Button
      variant={`primary ${size}`}
      isDisabled={roomSubscription.isOpening.value}
      press={() => roomSubscription.openRoom({ type: "race_ghost", ...challenge })}
    >
      {text.raceGhost}
    </Button>
  );
}

/** Picks one of a game's recorded players, to race or to send as a challenge. */
export function Ghosts({ id, replay, number }: { id: string; replay: Replay; number: number }) {
  const places = replay.games[number]?.places ?? [];
  const ghosts = seatsIn(replay)
    .map((taken, seat) => ({
      seat,
      name: seatName(taken),
      summary: ghostSummary(replay, number, seat),
    }))
    .filter(({ summary }) => summary)
    .sort((a, b) => (places[a.seat] ?? 0) - (places[b.seat] ?? 0));
  const [seat, choose] = useState(ghosts[0]?.seat);
  if (replay.settings.rules.battle) return <p class="card muted">{text.noBattleGhosts}</p>;
  if (seat === undefined) return null;
  return (
    <section class="card" aria-labelledby="ghosts">
      <h2 id="ghosts">{text.ghosts}</h2>
      <p class="muted">{text.ghostsAre}</p>
      <Select
        label={replay.games.length > 1 ? text.ghostOfGame(number + 1) : text.ghost}
        value={seat}
        options={ghosts.map((ghost) => [ghost.seat, `${ghost.name} · ${ghost.summary}`] as const)}
        set={choose}
      />
      <RaceButton challenge={{ replay: id, game: number, seat }} />
      <ShareLink label={text.challengeLink} link={publicLink(`/ghost/${id}/${number}/${seat}`)} />
    </section>
  );
}
