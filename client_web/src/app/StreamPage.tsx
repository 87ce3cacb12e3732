import { useLayoutEffect } from "preact/hooks";
import { useTitle } from "../browser/hooks";
import { themeOverride } from "../browser/theme";
import { PageLink } from "../components/buttons";
import { Icon } from "../components/Icon";
import { lazyPage } from "../components/loading";
import { text as common } from "../i18n/common";
import { languageOverride } from "../i18n/language";
import { text } from "../i18n/watch";
import { optionsIn } from "../watch/stream/options";
import { PlayerStream, RoomStream } from "../watch/stream/streams";

const TournamentStream = lazyPage(
  async () => (await import("../tournaments/display/TournamentStream")).TournamentStream,
  "bare",
);

/** /stream/KEY, /stream/room/ROOM or /stream/event/ID */
export function StreamPage({ parts: [key = "-", id] }: { parts: string[] }) {
  const options = optionsIn(location.search);
  useTitle(text.streamView);
  useLayoutEffect(() => {
    themeOverride.value = options.theme;
    languageOverride.value = options.lang === "auto" ? null : options.lang;
    return () => {
      themeOverride.value = languageOverride.value = null;
    };
  }, [options.theme, options.lang]);
  return (
    <main class="stream-page">
      <h1 class="sr-only">{text.streamView}</h1>
      {key === "room" && id ? (
        <RoomStream key={id} first={id} options={options} />
      ) : key === "event" && id ? (
        <TournamentStream key={id} id={id} options={options} />
      ) : (
        <PlayerStream key={key} streamKey={key} options={options} />
      )}
      <PageLink to="/" class="icon-button leave-stream" title={common.home}>
        <Icon name="cross" />
      </PageLink>
    </main>
  );
}
