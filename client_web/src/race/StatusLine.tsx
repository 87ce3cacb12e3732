import { useEffect, useState } from "preact/hooks";
import type { BoardAnimator, BoardFrame } from "../board/animator";
import { useTimeout } from "../browser/hooks";
import { TournamentNote } from "../components/TournamentNote";
import { definitionOf } from "../games";
import { seatName } from "../i18n/names";
import { text } from "../i18n/race";
import { leaderOf } from "../model/progress";
import type { RoomStore } from "../state/roomStore";

const SHUFFLE_NOTE_MS = 2500;

/** The status under the boards, and the race's announcements for screen readers. */
export function StatusLine({ store }: { store: RoomStore }) {
  const { room, game } = store.replica.value;
  const seat = store.seat.value;
  const wasShuffled = useWasShuffled(store.animators.value[seat ?? -1]);
  if (room.phase !== "playing" || !game) return <p class="status-line" />;
  const definition = definitionOf(room.settings.rules.game);
  const mistake = store.controller.value?.mistake.value;
  const score = store.racer.value?.score;
  const leader = leaderOf(game.racers);
  const leading = room.seats[leader ?? -1];
  return (
    <div class="status-line">
      <p role="status">
        {mistake ? <b>{text.reasons[mistake.reason]}</b> : wasShuffled && <i>{text.shuffled}</i>}
      </p>
      {!mistake && !wasShuffled && (
        <p>
          <TournamentNote room={room.id} goal={definition.goal(room.settings.rules)} />
        </p>
      )}
      <p class="sr-only" role="status">
        {score ? definition.score(score) : null}
      </p>
      <p class="sr-only" role="status">
        {leading && (leader === seat ? text.youLead : text.rivalLeads(seatName(leading)))}
      </p>
    </div>
  );
}

function useWasShuffled(animator: BoardAnimator | null | undefined): boolean {
  const [shuffled, setShuffled] = useState<BoardFrame | null>(null);
  useEffect(
    () =>
      animator?.frame.subscribe((scene) => scene.motion?.kind === "shuffle" && setShuffled(scene)),
    [animator],
  );
  useTimeout(shuffled && SHUFFLE_NOTE_MS, () => setShuffled(null), [shuffled]);
  return shuffled !== null;
}
