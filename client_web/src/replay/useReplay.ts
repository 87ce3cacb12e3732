import { type Fetched, useJson } from "../net/useJson";
import type { MatchAnalysis, Replay, ReplayPlayback } from "../protocol";

/** A replay is missing until this viewer may know the result, so it is asked for again. */
const isMissing = ({ failure }: Pick<Fetched<unknown>, "failure">) => failure === "missing";

export function useReplay(id: string): Fetched<Replay> {
  return useJson<Replay>(`/api/replays/${id}`, isMissing);
}

export function usePlayback(id: string | undefined): Fetched<ReplayPlayback> {
  return useJson<ReplayPlayback>(id ? `/api/replays/${id}/playback` : null, isMissing);
}

export function useAnalysis(id: string): Fetched<MatchAnalysis> {
  return useJson<MatchAnalysis>(`/api/replays/${id}/analysis`, isMissing);
}
