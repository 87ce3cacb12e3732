import { useState } from "preact/hooks";
import { useTimeout } from "../../browser/timers";
import { visit } from "../../state/visit";
import { errors } from "../../text/errors";
import { Placard } from "../Placard";
import type { StreamOptions } from "./options";
import { StreamView } from "./StreamView";

const RESULT_MS = 4000;

/** It goes on to each rematch, and stays on the last result. */
export function RoomStream({ first, options }: { first: string; options: StreamOptions }) {
  const [room, setRoom] = useState(first);
  const rematch = visit.table.value?.mirror.value.room.rematch;
  useTimeout(rematch ? RESULT_MS : null, () => setRoom(rematch ?? room), [rematch]);
  const code = visit.shutOut.value;
  return (
    <StreamView room={room} options={options} idle={code && <Placard title={errors[code]} />} />
  );
}
