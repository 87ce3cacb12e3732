import { useNow } from "../browser/timers";
import type { Table } from "../state/table";

/** The seconds until the game starts. It stays at 1 if the start is late. */
export function useCountdown(table: Table): number {
  const now = useNow();
  const { room, roomAt } = table.mirror.value;
  return Math.max(1, Math.ceil(((room.countdown_ms ?? 0) - (now - roomAt)) / 1000));
}
