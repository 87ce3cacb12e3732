import { useLayoutEffect, useState } from "preact/hooks";
import { useTimeout } from "../../browser/hooks";
import { errors } from "../../i18n/errors";
import { text } from "../../i18n/watch";
import { useJson } from "../../net/useJson";
import type { Stream } from "../../protocol";
import { roomSubscription } from "../../state/roomSubscription";
import { StatusCard } from "../cards";
import { useIsDone } from "../hooks";
import type { StreamOptions } from "./options";
import { StreamView } from "./StreamView";

/** Streams a room and then each rematch, and stays on the last result. */
export function RoomStream({ first, options }: { first: string; options: StreamOptions }) {
  const [latest, setLatest] = useState(first);
  const room = useShownRoom(latest);
  const rematch = roomSubscription.storeFor(room)?.replica.value.room.rematch;
  useLayoutEffect(() => {
    if (rematch) setLatest(rematch);
  }, [rematch]);
  const code = roomSubscription.joinError.value;
  return (
    <StreamView room={room} options={options} idle={code && <StatusCard title={errors[code]} />} />
  );
}

/** Streams one player. The server names the room, since only it knows what spectators have seen. */
export function PlayerStream({
  streamKey,
  options,
}: {
  streamKey: string;
  options: StreamOptions;
}) {
  const { data, failure } = useJson<Stream>(`/api/streams/${streamKey}`, "polled");
  const isRevoked = failure === "missing";
  const shown = useShownRoom(data?.room ?? null);
  const room = isRevoked ? null : shown;
  const hasNoRoom = !room || roomSubscription.joinError.value !== null;
  const words = isRevoked ? errors.bad_key : hasNoRoom && data && text.waitingForMatch;
  return (
    <StreamView
      room={room}
      options={options}
      player={data?.player.id}
      idle={words && <StatusCard title={words} />}
    />
  );
}

/** A result stays for less than the next match's countdown, so that none of its play is lost. */
const RESULT_MS = 2000;
/** The route may name the next room just before the socket brings the last one's finish. */
const FINISH_MS = 1000;

/** Follows `latest`, but first lets a match that is ending show its result. */
function useShownRoom(latest: string | null): string | null {
  const [shown, show] = useState(latest);
  const store = roomSubscription.storeFor(shown);
  const phase = store?.replica.value.room.phase;
  const hasShownResult = useIsDone(store, RESULT_MS);
  const isBehind = shown !== latest;
  const mayLeave = !phase || phase === "lobby" || hasShownResult;
  useLayoutEffect(() => {
    if (mayLeave) show(latest);
  }, [mayLeave, latest]);
  useTimeout(isBehind && phase !== "finished" ? FINISH_MS : null, () => show(latest));
  return shown;
}
