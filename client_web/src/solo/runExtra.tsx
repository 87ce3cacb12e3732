/** What a run alone adds to the race: the restart, the best run's ghost, and a new best. */

import { useEffect } from "preact/hooks";
import { useNow, useWindowEvents } from "../browser/hooks";
import { Button, PageLink } from "../components/buttons";
import { Icon } from "../components/Icon";
import { SeatBadge } from "../components/player";
import { text } from "../i18n/solo";
import type { Room } from "../protocol";
import { shortcutOf } from "../race/Controls";
import type { RaceExtra } from "../race/extras";
import { ProgressRow } from "../race/Progress";
import { playSound } from "../sound";
import type { RoomStore } from "../state/roomStore";
import { roomSubscription } from "../state/roomSubscription";
import { beats, differenceText, runIn, runText, scoreAt, signed } from "./best";
import "./solo.css";

const FANFARE_MS = 600;

type Props = { store: RoomStore };

export const extra: RaceExtra = {
  Banner,
  Progress: GhostTrack,
  Panel: Comparison,
  Actions,
  title: (store) => (isNewBest(store.replica.value.room) ? text.newBest : undefined),
  celebrates: (store) => isNewBest(store.replica.value.room),
  hides: () => ["rematch", "standings"],
};

function isNewBest(room: Room): boolean {
  const run = runIn(room);
  return run !== null && beats(run, room.solo?.best ?? null);
}

function restart(store: RoomStore): void {
  const { settings, solo } = store.replica.peek().room;
  roomSubscription.openRoom({ type: "play_solo", game: settings.rules.game, preset: solo?.preset });
}

function Banner({ store }: Props) {
  const { room } = store.replica.value;
  const { settings, solo, phase } = room;
  const best = isNewBest(room) ? runIn(room) : solo?.best;
  useWindowEvents(["keydown"], (event) => shortcutOf(event) === "r" && restart(store));
  return (
    <div class="solo-banner" data-phase={phase}>
      <Button variant="small" press={() => restart(store)}>
        <Icon name="restart" />
        {text.restart}
        <kbd class="for-keyboards">R</kbd>
      </Button>
      <span class="muted best">
        <Icon name="ghost" />
        {best ? `${text.best} ${runText(settings.rules.game, best)}` : text.noBest}
      </span>
      {solo?.best && phase === "playing" && <Gap store={store} />}
    </div>
  );
}

/** The player's score and the ghost's, at this moment of the game. */
function useScores(store: RoomStore): [mine: number, ghost: number] {
  useNow();
  const { room, game } = store.replica.value;
  const ms = room.phase === "playing" ? store.clock() : (game?.ms ?? 0);
  return [store.racer.value?.score ?? 0, room.solo?.best ? scoreAt(room.solo.best, ms) : 0];
}

function Gap({ store }: Props) {
  const [mine, ghost] = useScores(store);
  const trend = mine > ghost ? "gain" : mine < ghost ? "loss" : "";
  return (
    <b class={`change gap ${trend}`} title={text.gap}>
      <span class="sr-only">{text.gap} </span>
      {signed(mine - ghost)}
    </b>
  );
}

/** With no goal, the track ends at the best run's score until the player passes that. */
function GhostTrack({ store }: Props) {
  const { room, game } = store.replica.value;
  const [mine, ghost] = useScores(store);
  const [seat, best] = [room.seats[0], room.solo?.best];
  const end = game?.goal_score ?? (best && Math.max(mine, best.score));
  if (!seat || !end) return null;
  return (
    <div class="progress-track to-finish" aria-hidden="true">
      <ProgressRow class="seat-0 me" progress={Math.min(1, mine / end)}>
        <SeatBadge seat={seat} leads={false} />
      </ProgressRow>
      {best && (
        <ProgressRow class="ghost" progress={Math.min(1, ghost / end)}>
          <span class="seat-badge">
            <Icon name="ghost" />
          </span>
        </ProgressRow>
      )}
    </div>
  );
}

function Comparison({ store }: Props) {
  const { room } = store.replica.value;
  const [run, best, isNew] = [runIn(room), room.solo?.best, isNewBest(room)];
  const { game } = room.settings.rules;
  useEffect(() => {
    if (isNew) playSound("streak", 0, FANFARE_MS);
  }, [isNew]);
  if (!run && !best) return null;
  return (
    <div class={isNew ? "run-result new-best" : "run-result"}>
      {run && (
        <p>
          <b>{runText(game, run)}</b>{" "}
          {best && (
            <span class={`change ${isNew ? "gain" : "loss"}`}>{differenceText(run, best)}</span>
          )}
        </p>
      )}
      <p class="muted">
        {best ? (isNew ? text.oldBest : text.yourBest)(runText(game, best)) : text.firstBest}
      </p>
    </div>
  );
}

function Actions({ store }: Props) {
  return (
    <>
      <Button variant="primary again" press={() => restart(store)}>
        {text.again}
      </Button>
      <PageLink to={`/solo?game=${store.replica.value.room.settings.rules.game}`} class="button">
        {text.allBoards}
      </PageLink>
    </>
  );
}
