import { useEffect } from "preact/hooks";
import { FLIGHT_MS } from "../battle/timing";
import { dangerOf } from "../model/battle";
import { playSound } from "../sound";
import type { RoomStore } from "../state/roomStore";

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
