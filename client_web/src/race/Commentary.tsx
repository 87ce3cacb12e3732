import { useEffect, useState } from "preact/hooks";
import type { Scene, Stage } from "../board/stage";
import { useTimeout } from "../browser/timers";
import { lookOf } from "../games";
import { leaderOf } from "../model/progress";
import type { Table } from "../state/table";
import { seatName } from "../text/names";
import { text } from "../text/race";

const SHUFFLE_NOTE_MS = 2500;

/** The line under the boards, and what a screen reader hears of the race. */
export function Commentary({ table }: { table: Table }) {
  const { room, game } = table.mirror.value;
  const seat = table.seat.value;
  const wasShuffled = useWasShuffled(table.stages.value[seat ?? -1]);
  if (room.phase !== "playing" || !game) return <p class="race-note" />;
  const look = lookOf(room.settings.rules.game);
  const mistake = table.hand.value?.mistake.value;
  const score = table.racer.value?.score;
  const leader = leaderOf(game.racers);
  const leading = room.seats[leader ?? -1];
  return (
    <div class="race-note">
      <p role="status">
        {mistake ? <b>{text.reasons[mistake.reason]}</b> : wasShuffled && <i>{text.shuffled}</i>}
      </p>
      {!mistake && !wasShuffled && <p>{look.goal(room.settings.rules)}</p>}
      <p class="spoken" role="status">
        {score ? look.score(score) : null}
      </p>
      <p class="spoken" role="status">
        {leading && (leader === seat ? text.youLead : text.rivalLeads(seatName(leading)))}
      </p>
    </div>
  );
}

function useWasShuffled(stage: Stage | null | undefined): boolean {
  const [shuffled, setShuffled] = useState<Scene | null>(null);
  useEffect(
    () => stage?.scene.subscribe((scene) => scene.motion?.kind === "shuffle" && setShuffled(scene)),
    [stage],
  );
  useTimeout(shuffled && SHUFFLE_NOTE_MS, () => setShuffled(null), [shuffled]);
  return shuffled !== null;
}
