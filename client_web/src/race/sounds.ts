import type { ReadonlySignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { FLIGHT_MS } from "../battle/timing";
import { dangerOf } from "../model/battle";
import { isWonBy } from "../model/progress";
import { playSound, playStepSound } from "../sound";
import type { RoomStore } from "../state/roomStore";
import { STREAK_MILESTONE } from "./SeatPanel";

/** Plays sounds for the player's own board and the match's phases. A spectator gets none. */
export function useRaceSounds(store: RoomStore, resultDelayMs: number): void {
  const { phase, result } = store.replica.value.room;
  const seat = store.seat.value;
  const [controller, animator] = [store.controller.value, store.animators.value[seat ?? -1]];

  const lastPhase = useRef(phase);
  useEffect(() => {
    if (seat === null || phase === lastPhase.current) return;
    lastPhase.current = phase;
    if (phase === "playing") playSound("go");
    if (phase === "finished") playSound(isWonBy(result, seat) ? "win" : "end", 0, resultDelayMs);
  }, [phase, seat]);

  useEffect(() => {
    if (!controller || !animator) return;
    animator.onStep = (animation) =>
      playStepSound(animation, Math.floor(controller.streak.peek() / 2));
    const stops = [
      onChange(
        controller.selected,
        (id) => id !== null && !controller.mistake.peek() && playSound("pick"),
      ),
      onChange(controller.mistake, (mistake) => mistake && playSound("mistake")),
      onChange(controller.hinted, (tiles) => tiles.length > 0 && playSound("hint")),
      onChange(
        controller.streak,
        (n) => n > 0 && n % STREAK_MILESTONE === 0 && playSound("streak"),
      ),
    ];
    return () => {
      animator.onStep = undefined;
      for (const stop of stops) stop();
    };
  }, [controller, animator]);
}

function onChange<T>(source: ReadonlySignal<T>, changed: (value: T) => unknown): () => void {
  let isFirst = true;
  return source.subscribe((value) => {
    if (!isFirst) changed(value);
    isFirst = false;
  });
}

const HEARTBEAT_MS = 1600;

/** Sounds for the ice that this player sends or gets, for their danger, and for any knockout. */
export function useBattleSounds(store: RoomStore): void {
  useEffect(
    () =>
      store.exchanges.listen(({ cancelled, blocked, sent, target, meters }, mover) => {
        const me = store.seat.peek();
        if (mover === me && cancelled) playSound("counter");
        if (mover === me && target !== null) playSound("attack", Math.floor(sent / 3));
        if (target === me && sent) playSound("incoming");
        if (blocked && (mover === me || target === me)) playSound("blocked", 0, FLIGHT_MS);
        if (meters.some(({ out }) => out)) playSound("knockout", 0, FLIGHT_MS);
      }),
    [store],
  );

  const { room, game } = store.replica.value;
  const racer = room.phase === "playing" ? store.racer.value : undefined;
  const [meter, limits] = [racer?.racing && racer.meter, game?.ice_limits];
  const isInDanger = !!meter && !!limits && dangerOf(meter, limits) === "critical";
  useEffect(() => {
    if (!isInDanger) return;
    playSound("danger", 0, FLIGHT_MS);
    const timer = setInterval(() => playSound("danger", 0, FLIGHT_MS), HEARTBEAT_MS);
    return () => clearInterval(timer);
  }, [isInDanger]);
}
