import { useState } from "preact/hooks";
import { useTimeout } from "../browser/timers";
import type { Table } from "./table";
import { isInReach } from "./visit";

/** A running game sends something each second, so a longer silence is an outage. */
const SILENCE_MS = 1800;

export function useIsStalled(table: Table): boolean {
  const mirror = table.mirror.value;
  const [lastBeforeSilence, noteSilence] = useState<unknown>(null);
  useTimeout(SILENCE_MS, () => noteSilence(mirror), [mirror]);
  const { phase } = mirror.room;
  const silent = phase === "playing" && lastBeforeSilence === mirror;
  return phase !== "finished" && (silent || !isInReach(table) || mirror.presence.paused);
}
