import { type Fetched, useJson } from "../net/useJson";
import type { MatchAnalysis, Replay, ReplayPlayback } from "../protocol";

/** A replay is missing until this viewer may know the result, so it is asked for again. */
const isMissing = ({ failure }: Pick<Fetched<unknown>, "failure">) => failure === "missing";

export function useReplay(id: string): Fetched<Replay> {
  return useJson<Replay>(`/api/replays/${id}`, isMissing);
}

/** A small room's replay comes whole. Of a large room's, one seat is enough to learn who played. */
const queryFor = (picked: Picked) => `?seats=${picked ?? 0}`;

type Picked = readonly number[] | null;

export function usePlayback(
  id: string | undefined,
  picked: Picked = null,
): Fetched<ReplayPlayback> {
  const path = id ? `/api/replays/${id}/playback${queryFor(picked)}` : null;
  return useJson<ReplayPlayback>(path, isMissing);
}

export function useAnalysis(id: string, picked: Picked): Fetched<MatchAnalysis> {
  return useJson<MatchAnalysis>(`/api/replays/${id}/analysis${queryFor(picked)}`, isMissing);
}
