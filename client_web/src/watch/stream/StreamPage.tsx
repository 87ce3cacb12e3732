import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { imposedTheme } from "../../browser/theme";
import { useTitle } from "../../browser/useTitle";
import { lazyPage } from "../../parts/lazyPage";
import type { Stream } from "../../protocol";
import { visit } from "../../state/visit";
import { errors } from "../../text/errors";
import { imposedLanguage } from "../../text/language";
import { text } from "../../text/watch";
import { Placard } from "../Placard";
import { usePolled } from "../usePolled";
import { optionsIn, type StreamOptions } from "./options";
import { StreamView } from "./StreamView";
import { useRunningOrder } from "./useRunningOrder";

const OfEvent = lazyPage(
  async () => (await import("../../events/shows/EventStream")).EventStream,
  "bare",
);

/** /stream/KEY, /stream/room/ROOM or /stream/event/ID */
export function StreamPage({ parts: [key = "-", id] }: { parts: string[] }) {
  const options = optionsIn(location.search);
  useTitle(text.streamView);
  useLayoutEffect(() => {
    imposedTheme.value = options.theme;
    imposedLanguage.value = options.lang === "auto" ? null : options.lang;
    return () => {
      imposedTheme.value = imposedLanguage.value = null;
    };
  }, [options.theme, options.lang]);
  return (
    <main class="stream-page">
      <h1 class="spoken">{text.streamView}</h1>
      {key === "room" && id ? (
        <OfRoom key={id} first={id} options={options} />
      ) : key === "event" && id ? (
        <OfEvent key={id} id={id} options={options} />
      ) : (
        <OfPlayer key={key} streamKey={key} options={options} />
      )}
    </main>
  );
}

function OfPlayer({ streamKey, options }: { streamKey: string; options: StreamOptions }) {
  const { data, trouble } = usePolled<Stream>(`/api/streams/${streamKey}`);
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

const RESULT_MS = 4000;

/** It goes on to each rematch, and stays on the last result. */
function OfRoom({ first, options }: { first: string; options: StreamOptions }) {
  const [room, setRoom] = useState(first);
  const rematch = visit.table.value?.mirror.value.room.rematch;
  useEffect(() => {
    if (!rematch) return;
    const timer = setTimeout(() => setRoom(rematch), RESULT_MS);
    return () => clearTimeout(timer);
  }, [rematch]);
  const code = visit.shutOut.value;
  return (
    <StreamView room={room} options={options} idle={code && <Placard title={errors[code]} />} />
  );
}
