import { useJson } from "../../net/useJson";
import type { Stream } from "../../protocol";
import { errors } from "../../text/errors";
import { text } from "../../text/watch";
import { Placard } from "../Placard";
import type { StreamOptions } from "./options";
import { StreamView } from "./StreamView";
import { useRunningOrder } from "./useRunningOrder";

/** It follows one player from room to room. */
export function PlayerStream({
  streamKey,
  options,
}: {
  streamKey: string;
  options: StreamOptions;
}) {
  const { data, trouble } = useJson<Stream>(`/api/streams/${streamKey}`, "polled");
  const room = useRunningOrder(data?.room ?? null);
  const isRevoked = trouble === "missing";
  const words = isRevoked ? errors.bad_key : !room && data && text.waitingForMatch;
  return (
    <StreamView
      room={isRevoked ? null : room}
      options={options}
      player={data?.player.id}
      idle={words && <Placard title={words} />}
    />
  );
}
