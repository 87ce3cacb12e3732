import { useEffect, useState } from "preact/hooks";
import type { BoardAnimator, BoardFrame } from "../board/animator";
import { useTimeout } from "../browser/hooks";
import { TournamentNote } from "../components/TournamentNote";
import { definitionOf } from "../games";
import { text as battle } from "../i18n/battle";
import { reasonText, text } from "../i18n/race";
import type { RoomStore } from "../state/roomStore";
import { newsOf } from "../state/tournamentMatch";
import { Announcements } from "./Announcements";
import { isLeftOut } from "./SeatPanels";
import { useTip } from "./useTip";
import "./tip.css";

const SHUFFLE_NOTE_MS = 2500;
const GROWTH_NOTE_MS = 4000;

/** The status under the boards, and the race's announcements for screen readers. */
export function StatusLine({ store }: { store: RoomStore }) {
  const { room, game } = store.replica.value;
  const { rules, teams } = room.settings;
  const wasShuffled = useWasShuffled(store.animators.value[store.seat.value ?? -1]);
  const className = rules.powers || teams ? "status-line tall" : "status-line";
  const isPlaying = room.phase === "playing" && game !== null;
  const mistake = store.controller.value?.mistake.value;
  const grownMs = (game?.ms ?? 0) - (game?.ice_limits?.grows_from_ms ?? Infinity);
  const news =
    (isLeftOut(store) && battle.youAreOut) ||
    (wasShuffled && text.shuffled) ||
    (grownMs >= 0 && grownMs < GROWTH_NOTE_MS && battle.attacksGrow);
  const tip = useTip(store, !isPlaying || !!mistake || !!news || !!newsOf(room.id)?.title);
  if (!isPlaying) return <p class={className} />;
  const definition = definitionOf(rules.game);
  const goal = teams
    ? definition.teamGoal(rules)
    : definition.goal(rules, room.settings.seats === 1);
  return (
    <div class={className}>
      <p role="status">
        {mistake ? <b>{reasonText(mistake.reason, rules)}</b> : news && <i>{news}</i>}
        {tip && (
          <span key={tip.id} class="tip">
            {tip.picture}
            {tip.words}
          </span>
        )}
      </p>
      {!mistake && !news && !tip && (
        <p>
          <TournamentNote room={room.id} goal={goal} />
        </p>
      )}
      <Announcements store={store} />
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
