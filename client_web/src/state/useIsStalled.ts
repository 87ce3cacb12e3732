import { useState } from "preact/hooks";
import { useTimeout } from "../browser/timers";
import { session } from "../net/session";
import type { Table } from "./table";

/** A running game sends something each second, so a longer silence is an outage. */
const SILENCE_MS = 1800;

export function useIsStalled(table: Table): boolean {
  const mirror = table.mirror.value;
  const [lastBeforeSilence, noteSilence] = useState<unknown>(null);
  useTimeout(SILENCE_MS, () => noteSilence(mirror), [mirror]);
  const { phase } = mirror.room;
  const silent = phase === "playing" && lastBeforeSilence === mirror;
  const unreachable = table.cutOff.value || !session.line.open.value;
  return phase !== "finished" && (silent || unreachable || mirror.presence.paused);
}
