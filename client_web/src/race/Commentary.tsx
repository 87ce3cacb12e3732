import { useEffect, useState } from "preact/hooks";
import type { Stage } from "../board/stage";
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
  const score = game.racers[seat ?? -1]?.score;
  const leader = room.seats.length > 1 ? leaderOf(game.racers) : null;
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
  const [wasShuffled, setShuffled] = useState(false);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    return stage?.scene.subscribe(({ motion }) => {
      if (motion?.kind !== "shuffle") return;
      setShuffled(true);
      clearTimeout(timer);
      timer = setTimeout(() => setShuffled(false), SHUFFLE_NOTE_MS);
    });
  }, [stage]);
  return wasShuffled;
}
