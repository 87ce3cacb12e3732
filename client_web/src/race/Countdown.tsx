import { useEffect, useLayoutEffect } from "preact/hooks";
import { useNow } from "../browser/hooks";
import { Reasons } from "../components/Reasons";
import { TeamName } from "../components/team";
import { definitionOf } from "../games";
import { explainGame } from "../i18n/explanation";
import { outcomeText, text } from "../i18n/race";
import type { Room } from "../protocol";
import { playMatchReady, playSound } from "../sound";
import type { RoomStore } from "../state/roomStore";
import { Standings } from "./Standings";

const SEAL_DIGITS = 8;

export function Countdown({ store }: { store: RoomStore }) {
  const seconds = useCountdown(store);
  const { room } = store.replica.value;
  const { rules } = room.settings;
  const definition = definitionOf(rules.game);
  const last = room.games.at(-1);
  const team = store.ownSeat.value?.team;
  // A layout effect, because an ordinary one waits for a frame that a hidden tab does not draw.
  useLayoutEffect(() => {
    if (document.hidden) playMatchReady();
  }, []);
  useEffect(() => {
    playSound("tick");
  }, [seconds]);
  return (
    <div class="countdown">
      {last && (
        <div class="card">
          <h2>
            {text.gameWas(room.games.length, outcomeText(last, room.seats, store.seat.value))}
          </h2>
          <Reasons of={explainGame(room, last)} />
          {last.outcome !== "void" && <Standings store={store} places={last.places} />}
        </div>
      )}
      <div key={seconds} class="count" role="timer">
        {seconds}
      </div>
      {typeof team === "number" && (
        <div class="own-team">
          {text.yourTeam} <TeamName team={team} />
        </div>
      )}
      <h1>{definition.goal(rules, room.settings.seats === 1)}</h1>
      {room.settings.teams && <p>{definition.teamGoal(rules)}</p>}
      <p class="muted for-keyboards">{text.keys(room.settings.hints > 0)}</p>
      <Commitment room={room} />
    </div>
  );
}

/** The seconds until the game starts. It stays at 1 if the start is late. */
export function useCountdown(store: RoomStore): number {
  const now = useNow();
  const { room, roomAt } = store.replica.value;
  return Math.max(1, Math.ceil(((room.countdown_ms ?? 0) - (now - roomAt)) / 1000));
}

/** The commitment to the coming game's seed. */
export function Commitment({ room }: { room: Room }) {
  if (!room.commitment) return null;
  return (
    <p class="muted commitment">
      {text.committedAs}{" "}
      <code title={room.commitment}>{room.commitment.slice(0, SEAL_DIGITS)}…</code>
    </p>
  );
}
