import { useTitle } from "../../browser/hooks";
import { router } from "../../browser/router";
import { themeOverride } from "../../browser/theme";
import { PageLink } from "../../components/buttons";
import { text as common } from "../../i18n/common";
import { errors } from "../../i18n/errors";
import { languageOverride } from "../../i18n/language";
import { text } from "../../i18n/sharing";
import { session } from "../../net/session";
import { optionsIn } from "../../watch/stream/options";
import { TournamentContext, useSubscription } from "../context";
import { Heading } from "../Heading";
import { TournamentTabs } from "../TournamentTabs";
import { Podium } from "../views/Podium";
import "../styles/page.css";
import "../styles/embed.css";

const { theme, lang } = optionsIn(location.search);
if (new URLSearchParams(location.search).has("theme")) themeOverride.value = theme;
if (lang !== "auto") languageOverride.value = lang;

/** /event/ID/embed: a tournament's heading and tabs, for a frame in another site. */
export function EmbedPage() {
  const [id = "-", ...tabPath] = router.route.value.parts;
  const subscription = useSubscription(id);
  const isGone = subscription?.isGone.value;
  const tournament = isGone ? null : subscription?.tournament.value;
  const isReconnecting = session.socket.state.value === "reconnecting";
  useTitle(tournament?.terms.name ?? common.loading);
  return (
    <div class="embed">
      <main class="column tournament">
        {subscription && tournament ? (
          <TournamentContext.Provider value={{ subscription, tournament, you: null }}>
            <Heading />
            {tournament.phase === "finished" && <Podium leaders={tournament.leaders} />}
            <TournamentTabs tabPath={tabPath} />
          </TournamentContext.Provider>
        ) : (
          <p class="empty muted">{isGone ? errors.no_such_event : common.loading}</p>
        )}
      </main>
      <footer class="spread">
        <PageLink to={isGone ? "/events" : `/event/${id}`}>
          <img src="/icon.svg" alt="" width="20" height="20" />
          {text.open}
        </PageLink>
        <small class="muted" role="status">
          {isReconnecting && common.reconnecting}
        </small>
      </footer>
    </div>
  );
}
