import { useLayoutEffect } from "preact/hooks";
import { imposedTheme } from "../browser/theme";
import { useTitle } from "../browser/useTitle";
import { lazyPage } from "../parts/lazyPage";
import { imposedLanguage } from "../text/language";
import { text } from "../text/watch";
import { optionsIn } from "../watch/stream/options";
import { PlayerStream } from "../watch/stream/PlayerStream";
import { RoomStream } from "../watch/stream/RoomStream";

const EventStream = lazyPage(
  async () => (await import("../events/shows/EventStream")).EventStream,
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
        <RoomStream key={id} first={id} options={options} />
      ) : key === "event" && id ? (
        <EventStream key={id} id={id} options={options} />
      ) : (
        <PlayerStream key={key} streamKey={key} options={options} />
      )}
    </main>
  );
}
