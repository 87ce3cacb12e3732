import { lookOf } from "../games";
import { useJson } from "../net/useJson";
import { Frame } from "../parts/Frame";
import { HowTo } from "../parts/HowTo";
import { Icon } from "../parts/Icon";
import { NameField } from "../parts/NameField";
import type { Replay } from "../protocol";
import { seatName } from "../text/names";
import { text } from "../text/replay";
import { featOf, RaceButton } from "./Ghosts";
import { NoReplay } from "./NoReplay";
import { seatsIn } from "./record";
import "./replay.css";

/** /ghost/ID/GAME/SEAT. It shows no board and links to no replay: that would be a head start. */
export function GhostPage({ parts: [id = "-", ...numbers] }: { parts: string[] }) {
  const fetched = useJson<Replay>(`/api/replays/${id}`);
  const replay = fetched.data;
  if (!replay) return <NoReplay {...fetched} />;
  const [game = -1, seat = -1] = numbers.map((part) => Number.parseInt(part, 10));
  const [ghost, feat] = [seatsIn(replay)[seat], featOf(replay, game, seat)];
  if (!ghost || !feat) return <NoReplay trouble="missing" retry={fetched.retry} />;
  const { rules } = replay.settings;
  const look = lookOf(rules.game);
  const title = text.beat(seatName(ghost));
  return (
    <Frame title={title} class="challenge">
      <section class="card">
        <div class="challenge-head">
          <Icon name="ghost" />
          <h1>{title}</h1>
          <b>{feat}</b>
        </div>
        <p>
          <b>{look.title}</b> · {look.goal(rules)}
        </p>
        <RaceButton challenge={{ replay: id, game, seat }} size="large" />
        <p class="aside">{text.challengeIs}</p>
        {replay.room !== id && <p class="warning">{text.fromFile}</p>}
        <NameField />
      </section>
      <div class="card">
        <HowTo game={rules.game} />
      </div>
    </Frame>
  );
}
